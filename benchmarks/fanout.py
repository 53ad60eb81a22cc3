"""Times a duel's roll from its request to the last spectator, against peers that relay the same frames."""

from argparse import Namespace
from collections import defaultdict
from contextlib import ExitStack

from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.dojo import NAMED, Dojo, named_spectators
from benchmarks.harness.peer_servers import start_peers
from benchmarks.harness.processes import Failure
from benchmarks.harness.report import Line, Report, ratio, timing
from benchmarks.harness.server import Bearpit
from benchmarks.harness.sockets import SocketPool
from benchmarks.harness.stats import Figures, Sample, summary, unmeasured
from vtt.server.bootstrap import say

PEERS = ("channels", "python-socketio", "socket.io", "floor")
# The most that our time may be, as a multiple of a peer's.
TARGETS: dict[int, dict[str, float]] = {
    1000: {"channels": 0.2, "python-socketio": 1.25},
    5000: {"python-socketio": 1, "socket.io": 4},
}


def measure(options: Namespace, stack: ExitStack) -> Report:
    count, server, pool = options.sockets, Bearpit(stack), SocketPool(stack)
    peers, missing = start_peers(stack, options.peers)
    dojo = Dojo(server, pool)
    named = named_spectators(server, count * options.named // 100)

    frames = dojo.warm_up()
    for relay in peers.values():
        with relay.watched_by(pool, 2) as spectators:
            relay.replay(frames, spectators)
    empty = {name: relay.kilobytes for name, relay in peers.items()} | {"bearpit": server.process.kilobytes}

    samples: dict[str, list[Sample]] = defaultdict(list)
    full: dict[str, float] = {}
    # Only the contender that is being timed has sockets, so no other's heartbeats get in its way.
    for number in range(1, options.rounds + 1):
        with dojo.duel() as duel, duel.watched_by(count, named) as spectators:
            say(f"  round {number} of {options.rounds}: bearpit")
            rolls = duel.rolls(spectators, options.rolls)
            full.setdefault("bearpit", server.process.kilobytes)
        samples["bearpit"] += rolls
        frames = [one.frame for one in rolls if one.frame]
        for name, relay in list(peers.items()):
            say(f"  round {number} of {options.rounds}: {name}")
            try:
                with relay.watched_by(pool, count) as spectators:
                    samples[name] += relay.replay(frames, spectators)
                    full.setdefault(name, relay.kilobytes)
            except Failure as failure:
                missing[name] = str(failure)
                del peers[name]

    results: dict[str, Figures] = {
        name: summary(samples[name]) | {"kb_per_socket": round((full[name] - empty[name]) / count, 1)}
        for name in ("bearpit", *peers)
    } | {name: unmeasured(reason) for name, reason in missing.items()}
    lines = _lines(results, count)
    floor = results.pop("floor", None)
    figures = {"sockets": count, "named": len(named), "results": results, "floor": floor}
    return Report(f"A roll to the last of {count:,} spectators", figures, lines, count in TARGETS)


def _lines(results: dict[str, Figures], count: int) -> list[Line]:
    lines = []
    for name, it in results.items():
        lines.append(timing(name, it))
        if "missing" not in it:
            parts = f"{it['to_publish_ms']:.1f} + {it['publish_to_last_ms']:.1f} ms"
            costs = f"{it['kb_per_socket']:.0f} KB a socket, generator busy {it['generator_ms']:.1f} ms"
            lines.append(Line("  to the first socket + the rest", parts, costs))
    if size := results["bearpit"].get("frame_bytes"):
        lines.append(Line("frame", f"{size:,.0f} bytes"))
    targets = TARGETS[5000 if count >= 5000 else 1000]
    return lines + [ratio(results, "bearpit", name, most) for name, most in targets.items()]


SIZES = {
    "sockets": Size(1000, 50, "spectators"),
    "named": NAMED,
    "rounds": Size(4, 1, "turns that each contender has, with a new crowd and a new duel"),
    "rolls": Size(8, 3, "the most that are timed in one duel"),
}
BENCHMARK = Benchmark("fanout", __doc__, measure, SIZES, PEERS)
main = BENCHMARK.main
