"""Whole fights at a table of six, with dodges, wounds and a map: the server's processor time for a move.

A GM and five players fight three bears in the bar's cellar, a map with line of sight. The bears ambush, each
player moves a token, and everybody attacks, dodges and spreads wounds until one side is out or nobody can
hit. Each fight is at a new table, so no cache has seen it, and every contender has the same dice. The report
counts each kind of move.
"""

import random
from argparse import Namespace
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field

from benchmarks.harness.cluster import ONE, TWO, Cluster, joining, on_postgres, processor_seconds, settle
from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.processes import Failure
from benchmarks.harness.report import Line, Report, ratio, timing
from benchmarks.harness.server import OTHER, OURS, start_versions
from benchmarks.harness.sockets import SocketPool
from benchmarks.harness.stats import Figures, Sample, summary, unmeasured
from benchmarks.harness.table import Table
from vtt.server.bootstrap import say

MOST_BYTES = 2000


@dataclass
class Tally:
    samples: list[Sample] = field(default_factory=list)
    moves: Counter[str] = field(default_factory=Counter)
    seconds: float = 0
    bytes: float = 0  # sent to the average page

    def figures(self) -> Figures:
        count = len(self.samples)
        costs = {"cpu_ms": round(1000 * self.seconds / count, 2), "bytes": self.bytes // count}
        return summary(self.samples) | costs | {"moves": dict(self.moves.most_common())}


def measure(options: Namespace, stack: ExitStack) -> Report:
    pool, results = SocketPool(stack), {}
    clusters: dict[str, Cluster] = {name: [it] for name, it in start_versions(stack, options.against).items()}
    if "postgres" in options.peers:
        try:
            alone, first = on_postgres(stack, ONE), on_postgres(stack, TWO)
            clusters |= {ONE: [alone], TWO: [first, joining(stack, first)]}
        except Failure as failure:
            results[TWO] = unmeasured(str(failure))

    tallies = {name: Tally() for name in clusters}
    for number in range(options.fights + 1):
        say(f"  fight {number} of {options.fights}" if number else "  warming up")
        for name, cluster in clusters.items():
            _fight(cluster, pool, number, tallies[name] if number else Tally())

    results = {name: tally.figures() for name, tally in tallies.items()} | results
    lines = []
    for name, it in results.items():
        lines.append(timing(name, it))
        if "missing" not in it:
            sent = f"{it['bytes']:,.0f} bytes a page"
            lines.append(Line("  processor time for a move", f"{it['cpu_ms']:.1f} ms", sent))
            lines.append(Line("  moves", "", ", ".join(f"{n} {move}" for move, n in it["moves"].items())))
    lines += [ratio(results, OURS, OTHER, 1 / 3, of="cpu_ms"), ratio(results, TWO, ONE, 1.5, of="cpu_ms")]
    sent = results[OURS]["bytes"]
    lines.append(Line("bytes to a page", f"{sent:,.0f}", "", f"at most {MOST_BYTES:,}", sent <= MOST_BYTES))
    return Report(
        "A move in a whole fight at a table of six", {"results": results}, lines, options.fights > 2
    )


def _fight(cluster: Cluster, pool: SocketPool, seed: int, tally: Tally) -> None:
    """At a new table, so that a cache can't gain by seeing the same fight again."""
    table = Table(cluster)
    tokens = table.open_the_cellar()
    cluster[0].seed_dice(seed)
    with pool.connected(table.endpoints) as pages:
        settle(cluster)
        pages.collect()  # the frames that told of the others' arrival
        before = processor_seconds(cluster)
        for who, press in table.whole_fight(pages, tokens, random.Random(seed)):
            delivery = table.timed(who, press, pages)
            if delivery.lost:
                raise Failure(f"{delivery.lost} pages were never told of `{press.action}`.")
            cluster[0].process.settle()
            frames = [*delivery.frames, *pages.collect().frames]
            tally.samples.append(Sample.of(who.sent_at, delivery))
            tally.moves[press.action] += 1
            tally.bytes += sum(len(frame.encode()) for page in frames for frame in page) / len(table.people)
        settle(cluster)
        tally.seconds += processor_seconds(cluster) - before


SIZES = {"fights": Size(4, 1, "timed on each contender, after one to warm up", most=100)}
BENCHMARK = Benchmark("fight", __doc__, measure, SIZES, ("postgres",), compares=True)
main = BENCHMARK.main
