"""Times the import of a cave of 2,000 wall segments, and of one of 20,000."""

import json
import math
from argparse import Namespace
from contextlib import ExitStack

from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.processes import scratch_folder
from benchmarks.harness.report import Line, Report
from benchmarks.harness.stats import processor_seconds
from vtt.maps import limits
from vtt.maps.importer.uvtt_picture import unpack

SIDE = 40


def measure(options: Namespace, stack: ExitStack) -> Report:
    """The files have no picture, whose fixed cost would flatter the ratio."""
    counts = limits.WALLS // 10, limits.WALLS
    files = [scratch_folder(stack) / "cave.uvtt" for _ in counts]
    for file, count in zip(files, counts, strict=True):
        file.write_text(_cave(count))
    runs = [[1000 * processor_seconds(unpack, file) for file in files] for _ in range(options.repeats)]
    few, many = map(min, zip(*runs, strict=True))
    best = dict(zip(counts, (few, many), strict=True))
    lines = [Line(f"{count:,} segments", f"{ms:.1f} ms") for count, ms in best.items()]
    return Report(
        f"Reading a file and finding its way in, in processor time, best of {options.repeats}",
        {"milliseconds": best},
        [*lines, Line("ten times the walls", f"{many / few:.1f} times")],
        full_size=True,
    )


def _cave(segments: int) -> str:
    def point(angle: float) -> dict[str, float]:
        radius = SIDE * (0.35 + 0.1 * math.sin(9 * angle) + 0.02 * math.sin(97 * angle))
        return {"x": SIDE / 2 + radius * math.cos(angle), "y": SIDE / 2 + radius * math.sin(angle)}

    outline = [point(math.tau * step / segments) for step in range(segments + 1)]
    return json.dumps({"resolution": {"map_size": {"x": SIDE, "y": SIDE}}, "line_of_sight": [outline]})


BENCHMARK = Benchmark("walls", __doc__, measure, {"repeats": Size(9, 3, "readings of each")})
main = BENCHMARK.main
