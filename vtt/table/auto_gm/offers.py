"""Where a refereed scene has got to, and what the players can do to move it on."""

import re
import zlib
from dataclasses import dataclass, replace

from django.utils.functional import cached_property

from rules.bears.game import Call
from rules.bears.gear import Item, Use, item_called
from rules.bears.rolls import Odds
from rules.bears.sheet import Character, Side
from rules.bears.triggers import as_earned, open_choices
from rules.bears.ways import all_ways, is_usual_test, is_wasteful
from vtt.table.auto_gm.state import Memory
from vtt.table.plot import Fight, Loot, Test
from vtt.table.snapshot import TableSnapshot


@dataclass(frozen=True)
class Evening:
    """A refereed table at one version."""

    snapshot: TableSnapshot

    @property
    def memory(self) -> Memory:
        """With what was about another scene forgotten."""
        kept, play = self.snapshot.auto_gm or Memory(), self.snapshot.state.play
        scene = f"{play.mission_id}.{play.scene_id}"
        return kept if kept.scene == scene else replace(kept, scene=scene, passed_over=(), searched=())

    @property
    def ready(self) -> dict[str, str]:
        return dict(self.memory.ready) if self.memory.moment == self.moment else {}

    @cached_property
    def moment(self) -> str:
        """The prompt of going on. It holds nothing secret, since a change in it reaches the players."""
        state = self.snapshot.state
        game, waited_for = state.game, [(one.id, one.now.moves) for one in self.waited_for]
        what = [one.key for one in self.tests], self.choices, bool(game.encounter)
        return f"{zlib.crc32(repr((self.memory.scene, game.encounters, waited_for, what)).encode()):08x}"

    def is_played(self, character: Character) -> bool:
        """By a person who is here."""
        player = self.snapshot.state.player_of(character)
        return player is not None and player.viewer_id not in self.memory.away

    @property
    def agents(self) -> list[Character]:
        return [one for one in self.snapshot.state.game.standing(Side.AGENTS) if one.kind is None]

    @property
    def waited_for(self) -> list[Character]:
        """The people without whom the game can't go on."""
        game = self.snapshot.state.game
        called = [game[id] for call in game.calls for id in call.waiting]
        due = [game[game.pending.who]] if game.pending else [*called, *game.yet_to_act()]
        return [one for one in due if self.is_played(one)]

    @property
    def is_calm(self) -> bool:
        game = self.snapshot.state.game
        return not (game.encounter or game.pending or game.calls)

    @property
    def fights(self) -> list[Fight]:
        return self.snapshot.plot.script.fights_to_come(self.snapshot.state.game)

    @cached_property
    def tests(self) -> list[Test]:
        """Those that somebody could try. Each is tried once."""
        if not self.is_calm:
            return []
        game = self.snapshot.state.game
        due = self.snapshot.plot.script.tests_to_come(game)
        tests = (
            replace(one, call=as_earned(game, one.call))
            for one in due
            if one.key not in self.memory.passed_over
        )
        return [test for test in tests if any(self.best_way(one, test.call) for one in self.agents)]

    @cached_property
    def choices(self) -> list[str]:
        offered = open_choices(self.snapshot.state.game) if self.is_calm and not self.tests else []
        return [one.source for one in offered]

    @property
    def loot(self) -> list[Loot]:
        """It is found when all else in the scene is done."""
        is_over = self.is_calm and not (self.tests or self.choices or self.fights)
        return [one for one in self.snapshot.plot.script.loot if is_over and not one.used]

    @property
    def has_ended(self) -> bool:
        is_last = self.snapshot.plot.script.next_scene(self.snapshot.state.game) is None
        return is_last and self.is_calm and not (self.tests or self.choices or self.fights)

    def best_way(self, agent: Character, call: Call) -> Odds | None:
        """The likeliest that nobody would question. None if they lack the item that it needs."""
        rules = self.snapshot.state.game.rules

        def is_fair(way: Odds) -> bool:
            if call.needs:
                return serves(agent.item(way.claim.item or ""), call.needs)
            return is_usual_test(agent, way.claim)

        ways = all_ways(rules, agent, call.stat, call=call)
        fair = (way for way in ways if not is_wasteful(rules, agent, way.claim) and is_fair(way))
        return max(fair, key=lambda way: way.target, default=None)


def serves(item: Item, needs: str) -> bool:
    """By a word that they share, or by names that mean the same sort of thing, as van and car do."""
    words = [set(re.findall(r"\w{3,}", text.casefold())) - {"the"} for text in (item.name, needs)]
    return bool(words[0] & words[1]) or item_called(item.name).use is item_called(needs).use is not Use.CLOSE
