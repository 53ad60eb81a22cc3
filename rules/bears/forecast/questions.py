"""What a forecast is asked."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules import limits
from rules.bears.actions import Start
from rules.bears.effects import ALWAYS, Condition, Effect, Trigger, What, When
from rules.bears.encounter import start
from rules.bears.game import Game, HouseRules, Script
from rules.bears.sheet import Character, Side
from rules.bears.triggers import PlannedFight, is_named
from rules.refusal import Refusal

NO_SCRIPT = Script()
_IN_A_FIGHT = (When.ROUND, When.HALF, When.OUT, When.WON, When.LOST)
_ONLY_TOLD = (What.TELL, What.HANDOUT, What.TEST_MODIFIER)

Wings = Mapping[str, tuple[Character, ...]]  # those whom an arrival brings on, by its target


@dataclass(frozen=True, slots=True)
class Opposition:
    """An encounter that is yet to start."""

    bears: tuple[Character, ...]  # and any allies who come with it
    ambush: bool = False
    after_rest: bool = False  # the GM has restored every agent
    id: str = ""
    title: str = ""
    late: tuple[Character, ...] = ()
    script: Script = NO_SCRIPT
    condition: Condition = ALWAYS
    before: tuple[Trigger, ...] = ()  # what scenes and choices have set off since the last one

    @property
    def planned(self) -> PlannedFight:
        return PlannedFight(self.id, self.bears, self.ambush, self.late)

    @property
    def foes(self) -> list[Character]:
        return [one for one in self.bears if one.side is Side.BEARS]


@dataclass(frozen=True, slots=True)
class Question:
    """The game as it stands, with or without bears in it, and the encounters still to come."""

    game: Game
    ahead: tuple[Opposition, ...] = ()
    wings: Wings = field(default_factory=dict)

    @classmethod
    def about(cls, rules: HouseRules, party: Sequence[Character], *ahead: Opposition) -> "Question":
        return cls(Game(tuple(party), rules), ahead)

    @property
    def party(self) -> list[Character]:
        """Without their allies."""
        return [one for one in self.game.cast if one.kind is None]

    @property
    def fighting_now(self) -> bool:
        return bool(self.game.encounter or self.game.standing(Side.BEARS))

    @property
    def switched(self) -> "Question":
        """The same, under the other reading of "under"."""
        rules = replace(self.game.rules, equal_succeeds=not self.game.rules.equal_succeeds)
        return replace(self, game=replace(self.game, rules=rules))

    def check(self) -> None:
        """Refuses, as the referee would, an encounter that couldn't start."""
        if not self.game.encounter and (self.fighting_now or not self.ahead):
            start(replace(self.game, pending=None), Start())
        for opposition in self.ahead:
            cast = (*self.game.side(Side.AGENTS), *opposition.bears)
            start(Game(cast), Start())
            if len(cast) > limits.CAST_SIZE:
                raise Refusal(
                    "table_full", "A table holds %(most)s characters at most.", most=limits.CAST_SIZE
                )


def script_of(fight: str, whole: Script) -> Script:
    """The part of a campaign's script that can change a fight in which nobody tests or cues."""
    triggers = (
        one
        for one in whole.triggers
        if one.when is When.FULL or (one.when in _IN_A_FIGHT and one.source == fight)
    )
    return Script(that_matter(triggers), whole.counters)


def that_matter(triggers: Iterable[Trigger]) -> tuple[Trigger, ...]:
    return tuple(one for one in triggers if one.effect.what not in _ONLY_TOLD)


def arrivals(effects: Iterable[Effect]) -> list[str]:
    return sorted({one.target for one in effects if one.what is What.ARRIVE})


def wings_of(targets: Iterable[str], named: Sequence[Character], fights: Sequence[Opposition]) -> Wings:
    foes = {one.id: one.bears for one in fights}
    pool = [*named, *(foe for one in fights for foe in (*one.bears, *one.late) if foe.part)]
    return {
        target: foes.get(target, tuple(one for one in pool if is_named(one, target))) for target in targets
    }
