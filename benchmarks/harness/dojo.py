"""Two fighters who play duels over HTTP, by pressing what their pages offer."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from benchmarks.harness.command import Size
from benchmarks.harness.http_client import Press, Visitor, find, offered
from benchmarks.harness.messages import Endpoint
from benchmarks.harness.processes import Failure
from benchmarks.harness.server import Bearpit
from benchmarks.harness.sockets import TIMEOUT_SECONDS, SocketPool, Sockets
from benchmarks.harness.stats import Sample

HALL = "/dojo/"
HEAD_COUNT_SECONDS = 1.1  # a crowd that has arrived is counted within this, in one more frame
NAMED = Size(0, 0, "the percentage of them who have bowed in", least=0, most=100)


def bow_in(server: Bearpit, name: str) -> Visitor:
    visitor = Visitor(server.port)
    visitor.post(HALL, {"name": name, "species": "rabbit"})
    return visitor


def named_spectators(server: Bearpit, count: int) -> list[Visitor]:
    return [bow_in(server, f"Spectator {number}") for number in range(count)]


def start_duel(challenger: Visitor, opponent: Visitor) -> tuple[str, str]:
    """Returns its room and its page, at which both have arrived."""
    challenger.post("/rooms/hall/do/challenge/")
    challenge = find(r'id="accept-(\w+)"', opponent.get(HALL))
    page = opponent.post("/rooms/hall/do/accept/", {"challenge": challenge}).go_to
    for fighter in (challenger, opponent):
        fighter.get(page)
    return page.strip("/").rpartition("/")[2], page


class Dojo:
    def __init__(self, server: Bearpit, pool: SocketPool) -> None:
        self.server, self.pool = server, pool
        self.fighters = [bow_in(server, name) for name in ("Ivory", "Markus")]
        for fighter in self.fighters:
            fighter.post("/rooms/hall/do/roll-sharpness/")

    def warm_up(self) -> list[str]:
        """So that neither a time nor the memory includes the loading of code. Returns the rolls' frames."""
        with self.duel() as duel, duel.watched_by(2) as spectators:
            return [one.frame for one in duel.rolls(spectators, 3)]

    @contextmanager
    def duel(self) -> Iterator["Duel"]:
        """With both fighters' pages open. If it isn't over by the end, one of them yields."""
        room, page = start_duel(*self.fighters)
        endpoints = [self.server.endpoint(room, fighter, keeps=True) for fighter in self.fighters]
        with self.pool.connected(endpoints, reconnects=True) as corners:
            duel = Duel(self, room, page, corners)
            yield duel
            if not duel.over:
                self.fighters[0].post(f"/rooms/{room}/do/yield/")
        self.server.process.settle()


class Duel:
    def __init__(self, dojo: Dojo, room: str, page: str, corners: Sockets) -> None:
        self._dojo, self._server = dojo, dojo.server
        self.room, self.page, self.corners = room, page, corners
        self.place = 0
        self._move: tuple[Visitor, Press] | None = None
        self._look()

    @property
    def over(self) -> bool:
        return self._move is None

    def endpoints(self, count: int, named: Sequence[Visitor] = ()) -> list[Endpoint]:
        """The last keeps its frames, for the peers to relay."""
        visitors = [*named, *[None] * (count - len(named))]
        return [
            self._server.endpoint(self.room, one, keeps=at == count - 1) for at, one in enumerate(visitors)
        ]

    @contextmanager
    def watched_by(self, count: int, named: Sequence[Visitor] = ()) -> Iterator[Sockets]:
        with self._dojo.pool.connected(self.endpoints(count, named)) as spectators:
            time.sleep(HEAD_COUNT_SECONDS)
            self._server.process.settle()
            yield spectators

    def rolls(self, watchers: Sockets, most: int) -> list[Sample]:
        samples: list[Sample] = []
        while len(samples) < most and not self.over:
            samples.append(self.roll(watchers))
            self._server.process.settle()
        return samples

    def roll(self, watchers: Sockets) -> Sample:
        assert self._move, "The duel is over."
        return self._timed(*self._move, watchers)

    def talk(self, watchers: Sockets) -> Sample:
        """A fighter's chat line, which is an entry in the duel's log as a roll is."""
        line = Press(f"/rooms/{self.room}/do/say/", {"text": "Is that all you have?"})
        return self._timed(self._dojo.fighters[0], line, watchers)

    def _timed(self, fighter: Visitor, press: Press, watchers: Sockets) -> Sample:
        for sockets in {watchers, self.corners}:
            sockets.expect_news()
        fighter.post(press.path, press.fields)
        delivery = watchers.collect()
        self._look()
        if delivery.lowest_place < self.place and not delivery.lost:  # that was only a part of the news
            watchers.expect_place(self.place)
            delivery = watchers.collect()
        return Sample.of(fighter.sent_at, delivery)

    def _look(self) -> None:
        """Wait until a fighter's page offers a roll, or says that the duel is over."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            self.place = self.corners.collect().lowest_place
            for endpoint, fighter in enumerate(self._dojo.fighters):
                moves = self.corners.panels[endpoint].get("moves", "")
                press = offered(moves, "roll")
                self._move = (fighter, press) if press else None
                if press or 'id="afterwards"' in moves:
                    return
            time.sleep(0.05)
        raise Failure("The duel isn't over, but neither fighter is offered a roll.")
