"""Times the opening of a table with a long log and a short one, and watches a page's DOM as a log grows.

From asking for a player's page to its socket's first frame. The entries are chat lines. Chromium then counts
the page's elements after 220 more lines, and after another 220.
"""

import sys
import time
from argparse import Namespace
from contextlib import ExitStack

from benchmarks.harness.browser import chromium, go_live, new_window
from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.processes import Failure, Process
from benchmarks.harness.report import Line, Report, ratio, timing
from benchmarks.harness.server import Bearpit
from benchmarks.harness.sockets import SocketPool
from benchmarks.harness.stats import spread
from benchmarks.harness.table import Table
from vtt.server.bootstrap import say

SHORT = 100
WARM_UP = 2


def measure(options: Namespace, stack: ExitStack) -> Report:
    server, pool = Bearpit(stack), SocketPool(stack)
    say(f"  writing {options.entries:,} entries")
    short, long = Table([server]), Table([server])
    for table, entries in ((short, SHORT), (long, options.entries)):
        command = [sys.executable, "-m", "benchmarks.harness.long_log", table.room, str(entries)]
        Process(stack, "writing the log", command, server.variables).finish()
    say("  opening")
    turns = [
        [_open(server, pool, table) for table in (short, long)] for _ in range(WARM_UP + options.repeats)
    ]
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


def _open(server: Bearpit, pool: SocketPool, table: Table) -> float:
    """Milliseconds from asking for a player's page to the first frame on its socket."""
    server.process.settle()
    began = time.monotonic()
    page = pool.connect([server.endpoint(table.room, table.players[0], page=table.page)])
    delivery = page.collect()
    page.leave()
    if delivery.lost or delivery.retries:
        raise Failure("A table's page didn't open.")
    return 1000 * (delivery.times[0] - began)


def _elements(stack: ExitStack, server: Bearpit, table: Table, lines: int) -> list[int]:
    say("  filling a page")
    page = new_window(chromium(stack), server, table.players[0])
    go_live(page, table.page)
    counts = []
    for half in ("First", "Second"):
        for number in range(1, lines + 1):
            table.players[1].post(f"/rooms/{table.room}/do/say/", {"text": f"{half} half, line {number}."})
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
