"""Runs every benchmark that has a target, each with new servers, and ends with one table."""

import json
import sys
import time

from benchmarks import (
    arrivals,
    attack,
    board,
    chatter,
    editor,
    fanout,
    fight,
    hall,
    history,
    scaling,
    soak,
    stage,
    strangers,
    tables,
    weight,
)
from benchmarks.harness.command import AGAINST, Parser
from benchmarks.harness.processes import Failure
from benchmarks.harness.report import Line, Report, hardware, table
from vtt.server.bootstrap import say

LARGE_CROWD = ["--sockets=5000", "--rounds=3", "--only", "python-socketio", "socket.io", "floor"]
RUNS = {
    "fanout": (fanout.BENCHMARK, []),
    "fanout-5000": (fanout.BENCHMARK, LARGE_CROWD),
    **{
        module.BENCHMARK.name: (module.BENCHMARK, [])
        for module in (
            chatter,
            scaling,
            arrivals,
            attack,
            fight,
            tables,
            strangers,
            hall,
            board,
            stage,
            history,
            editor,
            weight,
            soak,
        )
    },
}


def main(arguments: list[str]) -> None:
    parser = Parser("python -m benchmarks everything", description=__doc__)
    names = ", ".join(RUNS)
    parser.add_argument("--skip", nargs="+", choices=RUNS, default=[], metavar="NAME", help=f"of {names}")
    parser.add_argument("--against", metavar="COMMIT", help=AGAINST)
    parser.add_argument("--quick", action="store_true", help="small sizes, to see that it works")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    options = parser.parse_args(arguments)
    skipped = {*options.skip, "fanout-5000"} if options.quick else options.skip
    chosen = [name for name in RUNS if name not in skipped]

    reports: dict[str, Report] = {}
    for number, name in enumerate(chosen, 1):
        benchmark, sizes = RUNS[name]
        say(f"[{number}/{len(chosen)}]")
        began = time.monotonic()
        against = [f"--against={options.against}"] if options.against and benchmark.compares else []
        try:
            reports[name] = benchmark.run(
                benchmark.parse(against + (["--quick"] if options.quick else sizes))
            )
        except Failure as failure:
            say(f"  {failure}")
            line = Line("could not be measured", "", str(failure).splitlines()[0][:80])
            reports[name] = Report(name, {"failure": str(failure)}, [line], full_size=False)
        say(f"  took {time.monotonic() - began:.0f} s")

    figures = {name: report.figures for name, report in reports.items()}
    print(json.dumps(figures | {"hardware": hardware()}) if options.json else table(list(reports.values())))
    if any("failure" in one for one in figures.values()):
        sys.exit(1)
