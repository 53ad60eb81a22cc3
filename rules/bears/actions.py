"""Everything that can be asked of the referee. Characters are named by id."""

from dataclasses import dataclass

from rules.bears.game import Call
from rules.bears.gear import Item
from rules.bears.sheet import Character, Ruling
from rules.bears.stats import Points, Stat


@dataclass(frozen=True, slots=True)
class Claim:
    """The stat that a test uses, and what the player says is relevant."""

    stat: Stat
    skill: bool = False
    item: str | None = None

    def names(self, character: Character) -> list[str]:
        """What is claimed, in the player's own words."""
        return [name for name in (self.skill and character.skills[self.stat], self.item) if name]


# What a character does.


@dataclass(frozen=True, slots=True)
class Attack:
    by: str
    claim: Claim
    target: str


@dataclass(frozen=True, slots=True)
class Dodge:
    by: str
    claim: Claim


@dataclass(frozen=True, slots=True)
class Watch:
    by: str
    claim: Claim
    target: str | None = None  # None watches the shadows


@dataclass(frozen=True, slots=True)
class Boost:
    by: str
    claim: Claim
    target: str


@dataclass(frozen=True, slots=True)
class Heal:
    by: str
    claim: Claim
    target: str


@dataclass(frozen=True, slots=True)
class Try:
    """A test of the player's own, or the answer to a call."""

    by: str
    claim: Claim
    call: str | None = None
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Search:
    by: str
    claim: Claim
    prize: Item


@dataclass(frozen=True, slots=True)
class Decline:
    by: str
    call: str


@dataclass(frozen=True, slots=True)
class Spread:
    by: str
    points: Points


@dataclass(frozen=True, slots=True)
class Pass:
    by: str


@dataclass(frozen=True, slots=True)
class HandOver:
    by: str
    item: str
    target: str


@dataclass(frozen=True, slots=True)
class Drop:
    by: str
    item: str


# What the GM does.


@dataclass(frozen=True, slots=True)
class Start:
    ambush: bool = False


@dataclass(frozen=True, slots=True)
class End:
    pass


@dataclass(frozen=True, slots=True)
class Enter:
    character: Character


@dataclass(frozen=True, slots=True)
class Leave:
    """Off the table. For a bear in an encounter, this is fleeing."""

    who: str


@dataclass(frozen=True, slots=True)
class TakeOver:
    """A player goes on with `character` in place of `former`. Either may be off the table."""

    former: str
    character: Character


@dataclass(frozen=True, slots=True)
class Hide:
    who: str


@dataclass(frozen=True, slots=True)
class Reveal:
    who: str


@dataclass(frozen=True, slots=True)
class CallFor:
    call: Call


@dataclass(frozen=True, slots=True)
class CallOff:
    call: str


@dataclass(frozen=True, slots=True)
class Give:
    who: str
    item: Item


@dataclass(frozen=True, slots=True)
class Rule:
    who: str
    ruling: Ruling


@dataclass(frozen=True, slots=True)
class Correct:
    who: str
    stats: Points


@dataclass(frozen=True, slots=True)
class Restore:
    who: str


@dataclass(frozen=True, slots=True)
class Rest:
    """Restores every agent, and no bear."""


@dataclass(frozen=True, slots=True)
class NewMission:
    pass


Roll = Attack | Dodge | Watch | Boost | Heal | Try | Search
Move = Roll | Decline | Spread | Pass | HandOver | Drop
Direction = (
    Start
    | End
    | Enter
    | Leave
    | TakeOver
    | Hide
    | Reveal
    | CallFor
    | CallOff
    | Give
    | Rule
    | Correct
    | Restore
    | Rest
    | NewMission
)
Action = Move | Direction
