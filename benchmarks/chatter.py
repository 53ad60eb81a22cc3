"""Times a chat line from each of many spectators at once, until every spectator has been sent them all.

Every line has to reach every socket, within 10 seconds of the last answer. socket.io sends only each line's
name and text.
"""

import json
import time
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from itertools import count
from urllib.parse import urlencode

from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.dojo import Dojo, named_spectators
from benchmarks.harness.http_client import Visitor
from benchmarks.harness.peer_servers import start_peers
from benchmarks.harness.processes import Failure
from benchmarks.harness.protocols import chat_line
from benchmarks.harness.report import Report, ratio, timing
from benchmarks.harness.server import Bearpit
from benchmarks.harness.sockets import SocketPool, Sockets
from benchmarks.harness.stats import Sample, summary, unmeasured
from vtt.server.bootstrap import say

PAUSE_SECONDS = 1.0  # so that no burst is held back for following another
TIMEOUT_SECONDS = 10.0


def measure(options: Namespace, stack: ExitStack) -> Report:
    if options.talkers > options.sockets:
        raise Failure("The talkers are among the spectators, so --talkers can't be more than --sockets.")
    server, pool = Bearpit(stack), SocketPool(stack)
    peers, missing = start_peers(stack, options.peers)
    dojo, talkers = Dojo(server, pool), named_spectators(server, options.talkers)
    firsts = count(0, options.talkers)

    def bursts(people: list[Visitor], path: str, body: Callable[[str], str], to: Sockets) -> list[Sample]:
        timed = [_burst(people, path, body, to, next(firsts)) for _ in range(options.bursts + 1)]
        return timed[1:]  # the first warms up

    samples: dict[str, list[Sample]] = defaultdict(list)
    for number in range(1, options.rounds + 1):
        say(f"  round {number} of {options.rounds}")
        with dojo.duel() as duel, duel.watched_by(options.sockets, talkers) as spectators:
            samples["bearpit"] += bursts(talkers, f"/rooms/{duel.room}/do/remark/", _as_form, spectators)
        for name, peer in peers.items():
            with peer.watched_by(pool, options.sockets) as spectators:
                publishers = [Visitor(peer.endpoint.port) for _ in talkers]
                samples[name] += bursts(publishers, "/publish", _as_json, spectators)

    results = {name: summary(timed) for name, timed in samples.items()}
    results |= {name: unmeasured(reason) for name, reason in missing.items()}
    return Report(
        f"A chat line from each of {options.talkers} at once, until {options.sockets:,} have them all",
        {"sockets": options.sockets, "talkers": options.talkers, "results": results},
        [*(timing(name, it) for name, it in results.items()), ratio(results, "bearpit", "socket.io", 1)],
        (options.sockets, options.talkers) == (1000, 50),
    )


def _burst(people: list[Visitor], path: str, body: Callable[[str], str], to: Sockets, first: int) -> Sample:
    numbers = range(first, first + len(people))
    time.sleep(PAUSE_SECONDS)
    for person in people:
        person.connect()
    to.expect_lines(numbers)
    for person, number in zip(people, numbers, strict=True):
        person.send(path, body(chat_line(number)))
    for person in people:
        person.answer()
    return Sample.of(people[0].sent_at, to.collect(TIMEOUT_SECONDS))


def _as_form(line: str) -> str:
    return urlencode({"text": line})


def _as_json(line: str) -> str:
    return json.dumps({"name": "Spectator", "text": line})


SIZES = {
    "sockets": Size(1000, 50, "spectators"),
    "talkers": Size(50, 5, "how many of them speak at once", most=200),
    "rounds": Size(2, 1, "turns that each contender has, with a new crowd"),
    "bursts": Size(3, 1, "timed in each turn"),
}
BENCHMARK = Benchmark("chatter", __doc__, measure, SIZES, ("socket.io", "floor"))
main = BENCHMARK.main
