"""Times an attack at a table of six, against a bare Django view that saves a row and pushes our frame.

A GM and five players repeat a short bar fight: it starts, each agent attacks, it ends, and everyone is
restored. Only the attacks are timed.
"""

from argparse import Namespace
from collections import defaultdict
from contextlib import ExitStack

from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.peer_servers import start_peers
from benchmarks.harness.report import Report, ratio, timing
from benchmarks.harness.server import OURS, start_versions
from benchmarks.harness.sockets import SocketPool
from benchmarks.harness.stats import Sample, summary, unmeasured
from benchmarks.harness.table import Table
from vtt.server.bootstrap import say

WARM_UP = 5


def measure(options: Namespace, stack: ExitStack) -> Report:
    servers, pool = start_versions(stack, options.against), SocketPool(stack)
    peers, missing = start_peers(stack, options.peers)
    tables = {name: Table([server]) for name, server in servers.items()}
    pages = {name: stack.enter_context(pool.connected(table.endpoints)) for name, table in tables.items()}
    pages |= {name: stack.enter_context(peer.watched_by(pool, 6)) for name, peer in peers.items()}

    def next_attack(name: str) -> Sample:
        while True:
            action, sample = tables[name].play(pages[name])
            servers[name].process.settle()
            if action == "attack":
                return sample

    samples: dict[str, list[Sample]] = defaultdict(list)
    for done in range(WARM_UP + options.attacks):
        for name in servers:
            samples[name].append(next_attack(name))
        for name, peer in peers.items():
            samples[name] += peer.replay([samples[OURS][-1].frame], pages[name])
        if done % 20 == WARM_UP:
            say(f"  {done - WARM_UP} of {options.attacks}")

    results = {name: summary(timed[WARM_UP:]) for name, timed in samples.items()}
    results |= {name: unmeasured(reason) for name, reason in missing.items()}
    return Report(
        "An attack at a table of six, to the last socket",
        {"results": results},
        [*(timing(name, it) for name, it in results.items()), ratio(results, OURS, "bare-django", 2.5)],
        full_size=options.attacks >= 40,
    )


SIZES = {"attacks": Size(40, 5, "timed")}
BENCHMARK = Benchmark("attack", __doc__, measure, SIZES, ("bare-django",), compares=True)
main = BENCHMARK.main
