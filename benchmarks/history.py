"""Times the opening of a table with a long log and a short one, and watches a page's DOM as a log grows."""

import time
from argparse import Namespace
from contextlib import ExitStack

from benchmarks.rig.bars import Bar, open_bars
from benchmarks.rig.bearpit import Bearpit
from benchmarks.rig.browser import chromium, go_live, new_window
from benchmarks.rig.command import Benchmark, Size
from benchmarks.rig.crowd import Crowd
from benchmarks.rig.figures import spread
from benchmarks.rig.processes import Failure
from benchmarks.rig.report import Line, Report, ratio, timing
from vtt.server.bootstrap import say

SHORT = 100
WARM_UP = 2


def measure(options: Namespace, stack: ExitStack) -> Report:
    server, crowd = Bearpit(stack), Crowd(stack)
    say(f"  writing {options.entries:,} entries")
    short, long = open_bars(stack, server, [SHORT, options.entries])
    say("  opening")
    turns = [[_open(server, crowd, bar) for bar in (short, long)] for _ in range(WARM_UP + options.repeats)]
    results = dict(zip(("short", "long"), map(spread, zip(*turns[WARM_UP:], strict=True)), strict=True))
    lines = [*(timing(name, it) for name, it in results.items()), ratio(results, "long", "short", 1.2)]

    what, target, elements = f"elements after {2 * options.lines} more lines", "no growth", None
    try:
        halfway, at_last = elements = _elements(stack, server, long, options.lines)
        lines.append(Line(what, f"{at_last:,}", f"{halfway:,} halfway", target, at_last <= halfway))
    except Failure as failure:
        lines.append(Line(what, "no figure", str(failure), target))
    return Report(
        f"Opening a table with {options.entries:,} entries, and one with {SHORT}",
        {"entries": options.entries, "results": results, "elements": elements},
        lines,
        options.entries >= 100_000,
    )


def _open(server: Bearpit, crowd: Crowd, bar: Bar) -> float:
    """Milliseconds from asking for a player's page to the first frame on its socket."""
    server.process.settle()
    began = time.monotonic()
    page = crowd.summon([server.seat(bar.room, bar.players[0], page=bar.page)])
    delivery = page.collect()
    page.leave()
    if delivery.lost or delivery.retries:
        raise Failure("A table's page didn't open.")
    return 1000 * (delivery.times[0] - began)


def _elements(stack: ExitStack, server: Bearpit, bar: Bar, lines: int) -> list[int]:
    say("  filling a page")
    page = new_window(chromium(stack), server, bar.players[0])
    go_live(page, bar.page)
    counts = []
    for half in ("First", "Second"):
        for number in range(1, lines + 1):
            bar.players[1].post(f"/rooms/{bar.room}/do/say/", {"text": f"{half} half, line {number}."})
        page.locator("#log").get_by_text(f"{half} half, line {lines}.").wait_for()
        counts.append(page.locator("*").count())
    return counts


SIZES = {
    "entries": Size(100_000, 1000, "in the long log", least=SHORT),
    "repeats": Size(20, 3, "openings of each"),
    "lines": Size(220, 10, "said in each half of the browser's visit; a page keeps 200"),
}
BENCHMARK = Benchmark("history", __doc__, measure, SIZES)
main = BENCHMARK.main
