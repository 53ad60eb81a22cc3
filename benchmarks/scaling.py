"""Times a duel's roll to a crowd, and to a tenth of that crowd."""

from argparse import Namespace
from contextlib import ExitStack

from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.dojo import NAMED, Dojo, named_spectators
from benchmarks.harness.report import Report, ratio, timing
from benchmarks.harness.server import Bearpit
from benchmarks.harness.sockets import SocketPool
from benchmarks.harness.stats import Sample, summary
from vtt.server.bootstrap import say


def measure(options: Namespace, stack: ExitStack) -> Report:
    server = Bearpit(stack)
    dojo = Dojo(server, SocketPool(stack))
    named = named_spectators(server, options.sockets * options.named // 100)
    dojo.warm_up()
    samples: dict[int, list[Sample]] = {options.sockets // 10: [], options.sockets: []}
    for number in range(1, options.rounds + 1):
        for count, timed in samples.items():
            say(f"  round {number} of {options.rounds}: {count:,}")
            with dojo.duel() as duel, duel.watched_by(count, named[: count * options.named // 100]) as pool:
                timed += duel.rolls(pool, options.rolls)

    results = {str(count): summary(timed) for count, timed in samples.items()}
    few, many = results
    return Report(
        "A roll to ten times the spectators",
        {"sockets": options.sockets, "results": results},
        [*(timing(name, it) for name, it in results.items()), ratio(results, many, few, 12)],
        options.sockets >= 1000,
    )


SIZES = {
    "sockets": Size(5000, 100, "spectators in the larger crowd", least=10),
    "named": NAMED,
    "rounds": Size(2, 1, "duels for each crowd"),
    "rolls": Size(10, 3, "the most that are timed in one duel"),
}
BENCHMARK = Benchmark("scaling", __doc__, measure, SIZES)
main = BENCHMARK.main
