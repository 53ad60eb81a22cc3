"""Sends a crowd to a duel all at once, then restarts the server under it. The fighters play throughout.

Each spectator loads the page, without its static files, and then opens its socket. One that fails tries again
as a page does, after half a second to 4 seconds. The fighters move once a second, and a move is timed to
their own sockets. After the restart the clock starts when the server listens.
"""

import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import replace

from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.dojo import NAMED, Dojo, Duel, named_spectators
from benchmarks.harness.processes import Failure
from benchmarks.harness.report import Line, Report
from benchmarks.harness.server import Bearpit
from benchmarks.harness.sockets import SocketPool, Sockets
from benchmarks.harness.stats import Figures, Sample, summary
from vtt.server.bootstrap import say

TIMEOUT_SECONDS = 120.0
SECONDS_BETWEEN_MOVES = 1.0
SLOWEST_MOVE_MS = 5000  # a quarter of the time that a fighter has to move


def measure(options: Namespace, stack: ExitStack) -> Report:
    count, server, pool = options.sockets, Bearpit(stack), SocketPool(stack)
    dojo = Dojo(server, pool)
    named = named_spectators(server, count * options.named // 100)
    dojo.warm_up()
    with dojo.duel() as duel:
        say("  arriving")
        endpoints = [replace(endpoint, page=duel.page) for endpoint in duel.endpoints(count, named)]
        began = time.monotonic()
        spectators = pool.connect(endpoints, at_once=count, reconnects=True)
        arriving = _play_through(duel, spectators, began)
        say("  restarting")
        server.process.stop()
        server.start()
        began = time.monotonic()
        spectators.expect_place(duel.place)
        returning = _play_through(duel, spectators, began)
        spectators.leave()
    return Report(
        f"{count:,} spectators at once",
        {"sockets": count, "results": {"arriving": arriving, "returning": returning}},
        [*_lines("arriving", arriving), *_lines("after a restart", returning)],
        count >= 2000,
    )


def _play_through(duel: Duel, spectators: Sockets, began: float) -> Figures:
    """A move a second, and one at least, until the crowd is in."""
    moves: list[Sample] = []
    failed = 0
    waiter = ThreadPoolExecutor(1)
    everyone_in = waiter.submit(spectators.collect, TIMEOUT_SECONDS)
    waiter.shutdown(wait=False)
    wait([everyone_in], SECONDS_BETWEEN_MOVES / 2)
    while not ((moves or failed) and everyone_in.done()):
        try:
            moves.append(duel.talk(duel.corners) if duel.over else duel.roll(duel.corners))
        except Failure as failure:
            say(f"  {failure}")
            failed += 1
        wait([everyone_in], SECONDS_BETWEEN_MOVES)
    arrival = everyone_in.result()
    spectators.expect_place(duel.place)
    return {
        "seconds": None if arrival.lost else round(arrival.times[-1] - began, 2),
        "behind": spectators.collect().lost,
        "retries": arrival.retries,
        "page_errors": arrival.page_errors,
        "generator_seconds": round(arrival.busy_seconds, 2),
        "fighters": summary(moves) | {"failed": failed + sum(bool(move.lost) for move in moves)},
    }


def _lines(when: str, it: Figures) -> list[Line]:
    fighters = it["fighters"]
    took = f"over {TIMEOUT_SECONDS:.0f} s" if it["seconds"] is None else f"{it['seconds']:.1f} s"
    troubles = f"{it['behind']} behind, {it['retries']} retries, {it['page_errors']} page errors"
    crowd = Line(f"{when}: the last is in", took, troubles, "all caught up", not it["behind"])
    what, target = f"{when}: a fighter's slowest move", f"at most {SLOWEST_MOVE_MS}"
    if "missing" in fighters:
        return [crowd, Line(what, "none was shown", f"{fighters['failed']} failed", target, False)]
    moves = f"median {fighters['p50_ms']:.0f}, n={fighters['samples']}, {fighters['failed']} failed"
    playable = not fighters["failed"] and fighters["max_ms"] <= SLOWEST_MOVE_MS
    return [crowd, Line(what, f"{fighters['max_ms']:.0f} ms", moves, target, playable)]


SIZES = {
    "sockets": Size(2000, 50, "spectators"),
    "named": NAMED,
}
BENCHMARK = Benchmark("arrivals", __doc__, measure, SIZES)
main = BENCHMARK.main
