"""Many tables of six that play at once, against one alone; and the most tables that each set-up holds.

Each table repeats the fight of `attack`, and every action is timed. The single table plays first, without the
5-second wait. A table that falls behind has the delay added to its next action. Once one is 5 seconds behind,
all stop, and the actions not played count as lost. The search for the most tables starts from a guess and
makes `--tries` tries, so it gives a number that held and one that didn't.
"""

import random
import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

from benchmarks.harness.cluster import ONE, TWO, Cluster, joining, on_postgres, processor_seconds, settle
from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.processes import Failure
from benchmarks.harness.report import Line, Report, ratio, timing
from benchmarks.harness.server import OTHER, OURS, Bearpit, checkouts
from benchmarks.harness.sockets import SocketPool, Sockets
from benchmarks.harness.stats import Figures, Sample, summary, unmeasured
from benchmarks.harness.table import Table
from vtt.server.bootstrap import say

SECONDS_BETWEEN_ACTIONS = 5.0
WARM_UP = 8
MOST_SLOWDOWN = 5  # of the p99, against one table's


def measure(options: Namespace, stack: ExitStack) -> Report:
    pool = SocketPool(stack)
    results: dict[str, Figures] = {}
    for name, checkout in checkouts(stack, options.against).items():
        with ExitStack() as running:  # one at a time, since a jammed server would slow the next
            load = Load(options, pool, [Bearpit(running, name, checkout)], [])
            results |= load.measure(name, options.tables, 0 if name == OTHER else options.tries)
    if "postgres" in options.peers and options.tries:
        try:
            first = on_postgres(stack, ONE)
        except Failure as failure:
            results[TWO] = unmeasured(str(failure))
        else:
            tables: list[Table] = []
            results |= Load(options, pool, [first], tables).measure(ONE, 0, options.tries)
            results |= Load(options, pool, [first, joining(stack, first)], tables).measure(
                TWO, 0, options.tries
            )

    lines = []
    for name, it in results.items():
        if "holds" in it:
            bound = f"but not {it['fails']}" if it["fails"] else "and no more were tried"
            lines.append(Line(name, str(it["holds"]), bound))
            continue
        lines.append(timing(name, it))
        if "busy" in it:
            lines.append(Line("  share of a core", f"{it['busy']:.0%}", it["stopped"][:60]))
    many = f"{OURS}, {options.tables} at once"
    lines.append(ratio(results, many, f"{OURS}, alone", MOST_SLOWDOWN, of="p99_ms"))
    title = f"Tables of six, with an action every {SECONDS_BETWEEN_ACTIONS:.0f} s at each"
    return Report(title, {"tables": options.tables, "results": results}, lines, options.tables >= 200)


class Load:
    def __init__(self, options: Namespace, pool: SocketPool, cluster: Cluster, tables: list[Table]) -> None:
        self._options, self._pool, self._cluster, self._tables = options, pool, cluster, tables
        for table in tables:
            table.spread_over(cluster)

    def measure(self, name: str, count: int, tries: int) -> dict[str, Figures]:
        """One table, then `count` of them if that isn't 0, then a search for the most that it holds."""
        alone = self._alone()
        tried = {count: self._at_once(count, self._options.actions)} if count else {}

        def bounds() -> tuple[int, int]:
            limit = MOST_SLOWDOWN * alone["p99_ms"]
            fails = min((n for n, it in tried.items() if it["lost"] or it["p99_ms"] > limit), default=0)
            return max((n for n in tried if not fails or n < fails), default=0), fails

        # The first guess keeps each process busy for 60% of the time.
        guess = 0.6 * len(self._cluster) * SECONDS_BETWEEN_ACTIONS * 1000 / max(alone["cpu_ms"], 1)
        for _ in range(tries):
            holds, fails = bounds()
            if not holds < guess < (fails or guess + 1):
                guess = (holds + fails) / 2 if fails else 1.4 * holds
            if (next_count := max(1, min(round(guess), self._options.most))) in tried:
                break
            tried[next_count] = self._at_once(next_count, max(1, self._options.actions // 2))
            guess = 0
        results = {f"{name}, alone": alone} | {f"{name}, {n} at once": it for n, it in sorted(tried.items())}
        if tries:
            results[f"{name}, most tables"] = dict(zip(("holds", "fails"), bounds(), strict=True))
        return results

    def _first(self, count: int) -> list[Table]:
        say(f"  {count} at once")
        self._tables += [Table(self._cluster) for _ in range(count - len(self._tables))]
        return self._tables[:count]

    def _alone(self) -> Figures:
        [table], samples = self._first(1), []
        with self._pool.connected(table.endpoints) as pages:
            for _ in range(WARM_UP):
                table.play(pages)
            before = processor_seconds(self._cluster)
            for _ in range(self._options.alone):
                settle(self._cluster)
                samples.append(table.play(pages)[1])
            seconds = processor_seconds(self._cluster) - before
        if any(one.lost for one in samples):
            raise Failure("A page was never told of an action, with one table playing.")
        return summary(samples) | {"cpu_ms": round(1000 * seconds / len(samples), 2)}

    def _at_once(self, count: int, actions: int) -> Figures:
        tables = self._first(count)
        with ExitStack() as sockets:
            pages = [sockets.enter_context(self._pool.connected(table.endpoints)) for table in tables]
            settle(self._cluster)
            began, before = time.monotonic(), processor_seconds(self._cluster)
            samples, failures = _all_play(tables, pages, actions)
            busy = (processor_seconds(self._cluster) - before) / (time.monotonic() - began)
        settle(self._cluster)
        lost = sum(one.lost for one in samples) + count * actions - len(samples)
        return summary(samples) | {"lost": lost, "busy": round(busy, 2), "stopped": next(iter(failures), "")}


def _all_play(tables: list[Table], pages: list[Sockets], actions: int) -> tuple[list[Sample], list[str]]:
    samples: list[Sample] = []
    failures: list[str] = []
    chance, stopping, began = random.Random(1), Event(), time.monotonic() + 1

    def play(table: Table, sockets: Sockets, offset: float) -> None:
        for number in range(actions):
            due = began + offset + number * SECONDS_BETWEEN_ACTIONS
            # Waiting for the last action to show is part of this one's time, or a jam would hide itself.
            late = max(0, time.monotonic() - due)
            if stopping.wait(due - time.monotonic()):
                return
            try:
                samples.append(table.play(sockets)[1].later_by(1000 * late))
                if time.monotonic() - due > SECONDS_BETWEEN_ACTIONS:
                    raise Failure("Stopped early: a table fell a whole action behind.")
            except Failure as failure:
                failures.append(str(failure))
                stopping.set()

    offsets = [chance.uniform(0, SECONDS_BETWEEN_ACTIONS) for _ in tables]
    threads = ThreadPoolExecutor(len(tables))
    try:
        list(threads.map(play, tables, pages, offsets))
    finally:
        stopping.set()
        threads.shutdown(wait=False)
    return samples, failures


SIZES = {
    "tables": Size(200, 3, "at once", most=2000),
    "actions": Size(8, 1, "at each; eight is one fight. A try of the search has half as many"),
    "alone": Size(104, 8, "actions timed at one table alone"),
    "tries": Size(3, 1, "in the search for the most tables, for each set-up; 0 for none", least=0, most=20),
    "most": Size(500, 4, "tables that the search may make", most=2000),
}
BENCHMARK = Benchmark("tables", __doc__, measure, SIZES, ("postgres",), compares=True)
main = BENCHMARK.main
