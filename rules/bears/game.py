"""Everything that the referee knows about one table."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from rules.bears.effects import ALWAYS, Condition, Counter, Story, Trigger
from rules.bears.gear import Item
from rules.bears.sheet import Character, Side
from rules.bears.stats import Stat
from rules.events import Event
from rules.refusal import Refusal

# The arguments of an event from which a character's stats or items could be worked out.
_TELLTALE = ("base", "base_from_gm", "bonuses", "target", "changes")


@dataclass(frozen=True, slots=True)
class HouseRules:
    equal_succeeds: bool = False
    bonuses_stack: bool = False
    heckling: bool = False
    ruthless: bool = True  # bears pick the best target, where drunk ones go for whoever last hurt them


class Result(StrEnum):
    """Of a fight, for the agents."""

    WON = "won"
    LOST = "lost"
    TRUCE = "truce"

    @property
    def winner(self) -> Side | None:
        return {Result.WON: Side.AGENTS, Result.LOST: Side.BEARS}.get(self)


@dataclass(frozen=True, slots=True)
class Encounter:
    first: Side
    side: Side
    round: int = 1
    acted: frozenset[str] = frozenset()  # in this round
    heckled: frozenset[str] = frozenset()  # likewise
    planned: str = ""
    objective_shown: bool = True


@dataclass(frozen=True, slots=True)
class Blow:
    """A hit that `who` has yet to dodge."""

    who: str
    attacker: str
    damage: int


@dataclass(frozen=True, slots=True)
class Share:
    """Damage or healing that `who` has yet to spread among their stats."""

    who: str
    points: int
    healing: bool = False


@dataclass(frozen=True, slots=True)
class Call:
    """A test that the GM has asked for."""

    id: str
    waiting: tuple[str, ...]
    stat: Stat
    reason: str = ""
    modifier: int = 0
    target: int | None = None
    needs: str = ""  # the kind of item without which it can't be tried
    prize: Item | None = None  # makes it a search
    planned: str = ""  # the id of the planned test, whose triggers it sets off


@dataclass(frozen=True, slots=True)
class Attempt:
    """A stunt or test that has just been rolled, and to which the GM may want to add an effect."""

    by: str
    success: bool
    in_a_fight: bool
    target: str = ""
    planned: str = ""


@dataclass(frozen=True, slots=True)
class Objective:
    """A planned test that any agent may spend a turn on, during one fight."""

    test: Call
    fight: str
    condition: Condition = ALWAYS


@dataclass(frozen=True, slots=True)
class Script:
    """What the GM has prepared that the referee plays by itself. No action changes it."""

    triggers: tuple[Trigger, ...] = ()
    counters: tuple[Counter, ...] = ()
    objectives: tuple[Objective, ...] = ()


@dataclass(frozen=True, slots=True)
class Game:
    cast: tuple[Character, ...] = ()
    rules: HouseRules = HouseRules()
    encounter: Encounter | None = None
    encounters: int = 0  # how many have started
    pending: Blow | Share | None = None
    calls: tuple[Call, ...] = ()
    queued: tuple[Share, ...] = ()  # each is pending in its turn
    lying: tuple[Item, ...] = ()  # dropped in this scene
    result: Result | None = None  # of the fight that has just ended
    attempt: Attempt | None = None
    story: Story = field(default_factory=Story)
    script: Script = Script()

    @property
    def victors(self) -> Side | None:
        return self.result.winner if self.result else None

    def find(self, id: str) -> Character | None:
        return next((character for character in self.cast if character.id == id), None)

    def __getitem__(self, id: str) -> Character:
        character = self.find(id)
        if character is None:
            raise Refusal("nobody", "That character isn't at the table.")
        return character

    def side(self, side: Side) -> list[Character]:
        return [character for character in self.cast if character.side is side]

    def standing(self, side: Side) -> list[Character]:
        return [character for character in self.side(side) if character.active]

    def yet_to_act(self) -> list[Character]:
        if self.encounter is None:
            return []
        return [one for one in self.standing(self.encounter.side) if one.id not in self.encounter.acted]

    def call(self, id: str) -> Call:
        call = next((call for call in self.calls if call.id == id), None)
        if call is None:
            raise Refusal("no_call", "That test is no longer called for.")
        return call

    def having(self, changed: Character) -> Self:
        return replace(self, cast=tuple(changed if one.id == changed.id else one for one in self.cast))

    def readied(self, id: str, **changes: Any) -> Self:
        character = self[id]
        return self.having(replace(character, now=replace(character.now, **changes)))

    def in_story(self, **changes: Any) -> Self:
        return replace(self, story=replace(self.story, **changes))


Outcome = tuple[Game, list[Event]]


def event(code: str, who: Character, other: Character | None = None, /, **args: object) -> Event:
    """An event about one character or two. It is secret if either is hidden."""
    names = {"name": who.name, "side": who.side.value} | ({"other": other.name} if other else {})
    if who.masked:
        args = {key: value for key, value in args.items() if key not in _TELLTALE}
    secret = who.hidden or bool(other and other.hidden)
    return Event(f"bears.{code}", names | args, secret, (who.id, other.id) if other else (who.id,))
