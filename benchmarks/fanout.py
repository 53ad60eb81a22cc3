"""Times a duel's roll from its request to the last spectator, against peers that relay the same frames.

Each time is split at the first spectator's frame, the nearest to the moment of publishing that can be seen
from outside. A duel lasts only a few dice, so each round has a new duel and seats a new crowd, untimed. Only
the contender being timed has a crowd, so no other's heartbeats disturb it.
"""

from argparse import Namespace
from collections import defaultdict
from contextlib import ExitStack

from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.dojo import NAMED, Dojo, named_spectators
from benchmarks.harness.peer_servers import start_peers
from benchmarks.harness.processes import Failure
from benchmarks.harness.report import Line, Report, ratio, timing
from benchmarks.harness.server import OTHER, OURS, start_versions
from benchmarks.harness.sockets import SocketPool
from benchmarks.harness.stats import Figures, Sample, summary, unmeasured
from vtt.server.bootstrap import say

PEERS = ("channels", "python-socketio", "socket.io", "floor")
# The most that our time may be, as a multiple of a peer's.
TARGETS: dict[int, dict[str, float]] = {
    1000: {"channels": 0.2, "python-socketio": 1.25, "socket.io": 2},
    5000: {"python-socketio": 1, "socket.io": 4, OTHER: 1},
}


def measure(options: Namespace, stack: ExitStack) -> Report:
    count, servers, pool = options.sockets, start_versions(stack, options.against), SocketPool(stack)
    peers, missing = start_peers(stack, options.peers)
    dojos = {name: Dojo(server, pool) for name, server in servers.items()}
    named = {name: named_spectators(it, count * options.named // 100) for name, it in servers.items()}

    frames = {name: dojo.warm_up() for name, dojo in dojos.items()}[OURS]
    for peer in peers.values():
        with peer.watched_by(pool, 2) as spectators:
            peer.replay(frames, spectators)
    empty = {name: peer.kilobytes for name, peer in peers.items()}
    empty |= {name: server.process.kilobytes for name, server in servers.items()}

    samples: dict[str, list[Sample]] = defaultdict(list)
    full: dict[str, float] = {}
    # Only the contender that is being timed has sockets, so no other's heartbeats get in its way.
    for number in range(1, options.rounds + 1):
        earlier = len(samples[OURS])
        for name, dojo in dojos.items():
            say(f"  round {number} of {options.rounds}: {name}")
            with dojo.duel() as duel, duel.watched_by(count, named[name]) as spectators:
                samples[name] += duel.rolls(spectators, options.rolls)
                full.setdefault(name, dojo.server.process.kilobytes)
        frames = [one.frame for one in samples[OURS][earlier:] if one.frame]
        for name, peer in list(peers.items()):
            say(f"  round {number} of {options.rounds}: {name}")
            try:
                with peer.watched_by(pool, count) as spectators:
                    samples[name] += peer.replay(frames, spectators)
                    full.setdefault(name, peer.kilobytes)
            except Failure as failure:
                missing[name] = str(failure)
                del peers[name]

    results: dict[str, Figures] = {
        name: summary(samples[name]) | {"kb_per_socket": round((full[name] - empty[name]) / count, 1)}
        for name in (*servers, *peers)
    } | {name: unmeasured(reason) for name, reason in missing.items()}
    lines = _lines(results, count)
    floor = results.pop("floor", None)
    figures = {"sockets": count, "named": len(named[OURS]), "results": results, "floor": floor}
    return Report(f"A roll to the last of {count:,} spectators", figures, lines, count in TARGETS)


def _lines(results: dict[str, Figures], count: int) -> list[Line]:
    lines = []
    for name, it in results.items():
        lines.append(timing(name, it))
        if "missing" not in it:
            parts = f"{it['to_publish_ms']:.1f} + {it['publish_to_last_ms']:.1f} ms"
            costs = f"{it['kb_per_socket']:.0f} KB a socket, generator busy {it['generator_ms']:.1f} ms"
            lines.append(Line("  to the first socket + the rest", parts, costs))
    if size := results[OURS].get("frame_bytes"):
        lines.append(Line("frame", f"{size:,.0f} bytes"))
    targets = TARGETS[5000 if count >= 5000 else 1000]
    return lines + [ratio(results, OURS, name, most) for name, most in targets.items()]


SIZES = {
    "sockets": Size(1000, 50, "spectators"),
    "named": NAMED,
    "rounds": Size(4, 1, "turns that each contender has, with a new crowd and a new duel"),
    "rolls": Size(8, 3, "the most that are timed in one duel"),
}
BENCHMARK = Benchmark("fanout", __doc__, measure, SIZES, PEERS, compares=True)
main = BENCHMARK.main
