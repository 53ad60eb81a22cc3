"""A move at a GM's table of six, while strangers play games that the referee runs, against one with none.

The GM's table moves about twice a second. Each stranger has a page open, and presses its usual button every 3
to 5 seconds. They are spread over the five adventures, and start up to 20 presses apart. Half of the moves
without them come before, and half after.
"""

import random
import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle
from threading import Event
from uuid import uuid4

from benchmarks.harness.cluster import processor_seconds, settle
from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.http_client import Visitor, find, usual
from benchmarks.harness.processes import Failure
from benchmarks.harness.report import Line, Report, ratio, timing
from benchmarks.harness.server import Bearpit
from benchmarks.harness.sockets import SocketPool, Sockets
from benchmarks.harness.stats import Sample, summary
from benchmarks.harness.table import Table

ADVENTURES = ("bar", "van", "sewers", "deal", "stronghold")
SECONDS_BETWEEN_PRESSES = (3, 5)
SECONDS_BETWEEN_MOVES = (0.3, 0.7)  # at the GM's table
WARM_UP = 8
MOST_SLOWDOWN = 2
ALONE, AMONG = "a GM's move, alone", "a GM's move, among strangers"


class Stranger:
    """One person, with their game's page open."""

    def __init__(self, stack: ExitStack, server: Bearpit, pool: SocketPool, adventure: str) -> None:
        self._browser = Visitor(server.port)
        table = self._browser.post(f"/play/{adventure}/", {"name": "Olga", "once": uuid4().hex}).go_to
        endpoint = server.endpoint(find(r"/table/([\w-]+)/", table), self._browser, keeps=True)
        self._page = stack.enter_context(pool.connected([endpoint]))
        self.presses = 0

    def press(self) -> None:
        self._page.expect_place(0)  # so that collecting takes the frames that have come, without waiting
        if self._page.collect().lost:
            raise Failure("A stranger's page lost its socket.")
        if press := usual(self._page.panels[0]["turn"]):
            try:
                self._browser.post(press.path, press.fields)
                self.presses += 1
            except Failure as failure:
                if "moved on" not in str(failure):  # the referee may have got there first
                    raise

    def play(self, chance: random.Random, stopping: Event) -> None:
        self.presses, wait = 0, chance.uniform(0, max(SECONDS_BETWEEN_PRESSES))
        while not stopping.wait(wait):
            self.press()
            wait = chance.uniform(*SECONDS_BETWEEN_PRESSES)


def measure(options: Namespace, stack: ExitStack) -> Report:
    server = Bearpit(stack, variables={"BEARPIT_STRANGERS_GAMES": str(options.games)})
    pool, table, chance = SocketPool(stack), Table([server]), random.Random(1)
    pages = stack.enter_context(pool.connected(table.endpoints))
    for _ in range(WARM_UP):
        table.play(pages)
    # Half before and half after, since a machine's speed drifts.
    alone = _moves(table, pages, options.moves // 2, chance)
    with ExitStack() as games:
        adventures = cycle(ADVENTURES)
        strangers = [Stranger(games, server, pool, next(adventures)) for _ in range(options.games)]
        for lap in range(options.ahead):  # so that they aren't all in their first scene
            for stranger in strangers[: len(strangers) * (options.ahead - lap) // options.ahead]:
                stranger.press()
        threads, stopping = games.enter_context(ThreadPoolExecutor(len(strangers))), Event()
        games.callback(stopping.set)
        began, before = time.monotonic(), processor_seconds([server])
        playing = [threads.submit(one.play, random.Random(n), stopping) for n, one in enumerate(strangers)]
        time.sleep(max(SECONDS_BETWEEN_PRESSES))  # by when they have all begun
        among = _moves(table, pages, options.moves, chance)
        seconds, busy = time.monotonic() - began, processor_seconds([server]) - before
        stopping.set()
        for one in playing:
            one.result()
    settle([server])
    alone += _moves(table, pages, options.moves - len(alone), chance)

    presses = sum(one.presses for one in strangers)
    results = {ALONE: summary(alone), AMONG: summary(among)}
    lines = [
        *(timing(name, figures) for name, figures in results.items()),
        Line("strangers' presses a second", f"{presses / seconds:.1f}", f"on {busy / seconds:.0%} of a core"),
        ratio(results, AMONG, ALONE, MOST_SLOWDOWN),
    ]
    figures = {"games": options.games, "presses": presses, "seconds": round(seconds, 1), "results": results}
    return Report(
        f"A GM's table, beside {options.games} games with no GM", figures, lines, options.games >= 50
    )


def _moves(table: Table, pages: Sockets, count: int, chance: random.Random) -> list[Sample]:
    samples = []
    for _ in range(count):
        time.sleep(chance.uniform(*SECONDS_BETWEEN_MOVES))
        samples.append(table.play(pages)[1])
    return samples


SIZES = {
    "games": Size(50, 2, "at once, each with one person", most=500),
    "moves": Size(104, 2, "timed at the GM's table, with the games and again without"),
    "ahead": Size(20, 4, "presses by which the first game is ahead of the last", least=0, most=100),
}
BENCHMARK = Benchmark("strangers", __doc__, measure, SIZES)
main = BENCHMARK.main
