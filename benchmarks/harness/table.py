"""A table that is set up and played over HTTP alone, so that any version can be measured."""

import random
from collections.abc import Iterator
from itertools import cycle, permutations
from uuid import uuid4

from benchmarks.harness.cluster import Cluster
from benchmarks.harness.http_client import Press, Visitor, find, offered
from benchmarks.harness.messages import Delivery
from benchmarks.harness.processes import Failure
from benchmarks.harness.sockets import Sockets
from benchmarks.harness.stats import Sample

STATS = ("power", "speed", "charm", "dbk")
STAT_VALUES = list(permutations("4321"))[::3]
MOST_MOVES = 300

Token = dict[str, str]  # the fields that name one in a form


class Table:
    """A GM and players at the shipped bar fight, or at the campaign in an archive."""

    def __init__(self, cluster: Cluster, players: int = 5, archive: bytes | None = None) -> None:
        port = cluster[0].port
        self.gm = Visitor(port, cluster[0].host_session)
        if archive:
            page = self.gm.get(self.gm.upload("/campaigns/import/", archive).go_to)
        else:
            page = self.gm.post("/campaigns/adventures/bar/copy/", {"play": "on"}).go_to
        self.room = find(r"/table/([\w-]+)/", page)
        self.page = f"/table/{self.room}/"
        invitation = find(r"(/join/[\w-]+/)", self.gm.get(f"{self.page}links/"))
        self.players = [Visitor(port) for _ in range(players)]
        for number, player in enumerate(self.players):
            agent = {"name": f"Player {number}", "take": "built", "once": uuid4().hex, "picks": "sabre"}
            player.post(invitation, agent | dict(zip(STATS, STAT_VALUES[number], strict=True)))
        self.people = [self.gm, *self.players]
        self._fought = False
        self.spread_over(cluster)

    def spread_over(self, cluster: Cluster) -> None:
        """Sockets are shared out among the processes, and requests go to each in turn."""
        self._ports = cycle(server.port for server in cluster)
        self.endpoints = [
            server.endpoint(self.room, one, keeps=True)
            for one, server in zip(self.people, cycle(cluster), strict=False)
        ]

    def action(self, name: str, **fields: str) -> Press:
        return Press(f"/rooms/{self.room}/do/{name}/", fields)

    def token_of(self, player: Visitor) -> Token:
        page = player.get(self.page)
        agent = find(r'id="mine"[^>]*>(\w+)<', page)
        token = find(rf'id="token-(\w+)"[^>]* data-who="{agent}"', page)
        return {"map": find(r'data-map="(\w+)"', page), "token": token}

    def timed(self, who: Visitor, press: Press, pages: Sockets) -> Delivery:
        """Returns when every page has the news. A token's move isn't logged, so its frame is looked for."""
        if token := press.fields.get("token"):
            pages.expect_text(f"token-{token}")
        else:
            pages.expect_news()
        who.use_port(next(self._ports))
        who.post(press.path, press.fields)
        return pages.collect()

    def play(self, pages: Sockets) -> tuple[str, Sample]:
        """The next action of a short fight: it starts, each agent attacks, it ends, everyone is restored."""
        who, press = self._offer(pages, "attack", first=1) or self._offer(pages, "end") or self._again(pages)
        delivery = self.timed(who, press, pages)
        self._fought = press.action != "new-mission"
        return press.action, Sample.of(who.sent_at, delivery)

    def open_the_cellar(self) -> list[Token]:
        """The scene whose map has walls, doors and line of sight. Returns the players' tokens."""
        scene = find(r'name="scene" value="(\w+)" title="The cellar"', self.gm.get(self.page))
        self.gm.post(self.action("open-scene").path, {"scene": scene})
        return [self.token_of(player) for player in self.players]

    def whole_fight(
        self, pages: Sockets, tokens: list[Token], chance: random.Random
    ) -> Iterator[tuple[Visitor, Press]]:
        """Each move until one side is out. The caller makes it before asking for the next."""
        gm, start = self._again(pages)
        yield gm, Press(start.path, start.fields | {"ambush": "on"})
        squares = [f"{x}.5 {y}.5" for x in (13, 14) for y in range(6, 11)]  # away from where they come in
        for player, token, square in zip(self.players, tokens, chance.sample(squares, 5), strict=True):
            yield player, self.action("move-token", **token, points=square)
        for _ in range(MOST_MOVES):
            if not (end := self._offer(pages, "end")):
                return
            offers = (self._offer(pages, name) for name in ("spread", "dodge", "attack", "pass"))
            is_stalemate = "Nobody is fit" in pages.panels[0]["turn"]
            yield end if is_stalemate else next(filter(None, offers), end)
        raise Failure(f"A fight wasn't over after {MOST_MOVES} moves.")

    def _again(self, pages: Sockets) -> tuple[Visitor, Press]:
        if self._fought:
            return self.gm, self.action("new-mission")
        if start := self._offer(pages, "start"):
            return start
        raise Failure("The GM is offered no fight to start.")

    def _offer(self, pages: Sockets, action: str, first: int = 0) -> tuple[Visitor, Press] | None:
        for number, person in enumerate(self.people[first:], first):
            panels = pages.panels[number]
            script = panels["scene"] if action in ("start", "end") else ""
            if press := offered(panels["turn"] + script, action):
                return person, press
        return None
