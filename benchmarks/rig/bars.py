"""Tables of six, whose people play the bar fight over HTTP by pressing what their pages offer."""

from collections.abc import Sequence
from contextlib import ExitStack

from benchmarks.rig.bearpit import Bearpit
from benchmarks.rig.crowd import Sockets
from benchmarks.rig.figures import Sample
from benchmarks.rig.furnishing import furnish
from benchmarks.rig.processes import Failure
from benchmarks.rig.visitors import Press, Visitor, offered


class Bar:
    def __init__(self, server: Bearpit, room: str, gm: str, seats: list[str]) -> None:
        self.room, self.page = room, f"/table/{room}/"
        self.gm, self.players = Visitor(server.port, gm), [server.player(token) for token in seats]
        self.seats = [server.seat(room, one, keeps=True) for one in (self.gm, *self.players)]
        self._fought = False

    def play(self, pages: Sockets) -> tuple[str, Sample]:
        """The next action: a fight starts, each agent attacks, it ends, everyone is restored."""
        action, who, press = self._next(pages)
        pages.expect_news()
        who.post(press.path, press.fields)
        self._fought = action != "new-mission"
        return action, Sample.of(who.sent_at, pages.collect())

    def _next(self, pages: Sockets) -> tuple[str, Visitor, Press]:
        for seat, player in enumerate(self.players, 1):
            if press := offered(pages.panels[seat]["turn"], "attack"):
                return "attack", player, press
        if press := offered(pages.panels[0]["turn"], "end"):
            return "end", self.gm, press
        if self._fought:
            return "new-mission", self.gm, Press(f"/rooms/{self.room}/do/new-mission/", {})
        if press := offered(pages.panels[0]["turn"], "start"):
            return "start", self.gm, press
        raise Failure("The GM is offered no fight to start.")


def open_bars(stack: ExitStack, server: Bearpit, entries: Sequence[int]) -> list[Bar]:
    """A table for each length of log."""
    return [Bar(server, **one) for one in furnish(stack, server, "bar_fights", *entries)]
