"""Everything that the referee knows about one table."""

from dataclasses import dataclass, replace
from typing import Any, Self

from rules.bears.gear import Item
from rules.bears.sheet import Character, Side
from rules.bears.stats import Stat
from rules.events import Event
from rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class HouseRules:
    equal_succeeds: bool = False
    bonuses_stack: bool = False


@dataclass(frozen=True, slots=True)
class Encounter:
    first: Side
    side: Side
    round: int = 1
    acted: frozenset[str] = frozenset()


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


@dataclass(frozen=True, slots=True)
class Game:
    cast: tuple[Character, ...] = ()
    rules: HouseRules = HouseRules()
    encounter: Encounter | None = None
    encounters: int = 0  # how many have started
    pending: Blow | Share | None = None
    calls: tuple[Call, ...] = ()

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
        return [character for character in self.side(side) if not character.out]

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


Outcome = tuple[Game, list[Event]]


def event(code: str, who: Character, other: Character | None = None, /, **args: object) -> Event:
    """An event about one character or two. It is secret if either is hidden."""
    names = {"name": who.name, "side": who.side.value} | ({"other": other.name} if other else {})
    secret = who.hidden or bool(other and other.hidden)
    return Event(f"bears.{code}", names | args, secret, (who.id, other.id) if other else (who.id,))
