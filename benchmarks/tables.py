"""Times the actions at many tables of six that all play at once, against those at one table alone."""

import random
import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.processes import Failure
from benchmarks.harness.report import Line, Report, ratio, timing
from benchmarks.harness.server import Bearpit
from benchmarks.harness.sockets import SocketPool, Sockets
from benchmarks.harness.stats import Sample, summary
from benchmarks.harness.table import Table
from vtt.server.bootstrap import say

SECONDS_BETWEEN_ACTIONS = 5.0
WARM_UP = 8


def measure(options: Namespace, stack: ExitStack) -> Report:
    server, pool = Bearpit(stack), SocketPool(stack)
    say(f"  making {options.tables} tables")
    bars = [Table([server]) for _ in range(options.tables)]
    first = stack.enter_context(pool.connected(bars[0].endpoints))

    def alone(count: int) -> list[Sample]:
        say("  one table")
        samples = []
        for _ in range(count):
            server.process.settle()
            samples.append(bars[0].play(first)[1])
        return samples

    # Half before the others come and half after they have gone, so that a drift in the machine tells on both.
    one = alone(WARM_UP + options.alone // 2)[WARM_UP:]
    with ExitStack() as seating:
        say(f"  {options.tables} tables")
        pages = [first, *(seating.enter_context(pool.connected(bar.endpoints)) for bar in bars[1:])]
        server.process.settle()
        began, busy_before = time.monotonic(), server.process.processor_seconds
        many, failures = _all_play(bars, pages, options.actions)
        busy = (server.process.processor_seconds - busy_before) / (time.monotonic() - began)
    one += alone(options.alone - len(one))

    results = {"one": summary(one), "many": summary(many)}
    results["many"] |= {"lost": results["many"]["lost"] + len(failures), "busy": round(busy, 2)}
    lines = [timing(name, it) for name, it in results.items()]
    lines.append(Line("the server's share of a core", f"{busy:.0%}"))
    if failures:
        lines.append(Line("tables that had to stop", str(len(failures)), failures[0][:60]))
    return Report(
        f"{options.tables} tables of six, with an action every {SECONDS_BETWEEN_ACTIONS:.0f} s at each",
        {"tables": options.tables, "results": results, "failures": failures},
        [*lines, ratio(results, "many", "one", 5, of="p99_ms")],
        options.tables >= 200,
    )


def _all_play(bars: list[Table], pages: list[Sockets], actions: int) -> tuple[list[Sample], list[str]]:
    samples: list[Sample] = []
    failures: list[str] = []
    chance, stopping, began = random.Random(1), Event(), time.monotonic() + 1

    def play(bar: Table, sockets: Sockets, offset: float) -> None:
        for number in range(actions):
            due = began + offset + number * SECONDS_BETWEEN_ACTIONS
            # Waiting for the last action to show is part of this one's time, or a jam would hide itself.
            late = max(0, time.monotonic() - due)
            if stopping.wait(due - time.monotonic()):
                return
            try:
                samples.append(bar.play(sockets)[1].later_by(1000 * late))
            except Failure as failure:
                failures.append(str(failure))
                return

    offsets = [chance.uniform(0, SECONDS_BETWEEN_ACTIONS) for _ in bars]
    threads = ThreadPoolExecutor(len(bars))
    try:
        list(threads.map(play, bars, pages, offsets))
    finally:
        stopping.set()
        threads.shutdown(wait=False)
    return samples, failures


SIZES = {
    "tables": Size(200, 4, "at once", most=2000),
    "actions": Size(8, 2, "at each; eight is one fight"),
    "alone": Size(104, 8, "actions timed at one table alone"),
}
BENCHMARK = Benchmark("tables", __doc__, measure, SIZES)
main = BENCHMARK.main
