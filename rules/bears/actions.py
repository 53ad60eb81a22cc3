"""Everything that can be asked of the referee. Characters are named by id."""

from dataclasses import dataclass
from enum import StrEnum

from rules.bears.effects import Effect
from rules.bears.game import Call, Result
from rules.bears.gear import Item
from rules.bears.sheet import Character, Claim, Ruling
from rules.bears.stats import Points


class Aim(StrEnum):
    """What a stunt is for."""

    HELP = "help"
    DISTRACT = "distract"
    TALK_DOWN = "talk_down"
    FLEE = "flee"
    OTHER = "other"


# What a character does.


@dataclass(frozen=True, slots=True)
class Attack:
    by: str
    claim: Claim
    target: str
    words: str = ""  # how the player tells it


@dataclass(frozen=True, slots=True)
class Stunt:
    by: str
    claim: Claim
    aim: Aim
    target: str | None = None
    words: str = ""


@dataclass(frozen=True, slots=True)
class Heckle:
    by: str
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
    """A test of the player's own, or the answer to a call, or a try at an objective."""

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
class AskToSearch:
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


@dataclass(frozen=True, slots=True)
class PickUp:
    by: str
    item: str


# What the GM does.


@dataclass(frozen=True, slots=True)
class Start:
    ambush: bool = False
    planned: str = ""  # the id of the prepared fight, whose triggers then apply
    objective_shown: bool = True


@dataclass(frozen=True, slots=True)
class End:
    result: Result | None = None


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
    """Restores everybody. With `forget`, the story starts afresh too."""

    forget: bool = False


@dataclass(frozen=True, slots=True)
class DenySearch:
    who: str


@dataclass(frozen=True, slots=True)
class OpenScene:
    scene: str


@dataclass(frozen=True, slots=True)
class Cue:
    """The GM says that it happens, or that the party has chosen it."""

    words: str


@dataclass(frozen=True, slots=True)
class ShowObjective:
    pass


@dataclass(frozen=True, slots=True)
class Apply:
    """An effect of the GM's own, here and now."""

    effect: Effect


@dataclass(frozen=True, slots=True)
class Unmark:
    """Takes away a label, or with none whatever else effects have left on the character."""

    who: str
    label: str = ""


@dataclass(frozen=True, slots=True)
class Dismiss:
    """Forgets an effect that is waiting."""

    effect: Effect


@dataclass(frozen=True, slots=True)
class Fire:
    """Plays the next effect that is due. The referee does this unasked: see `triggers.next_steps`."""


Roll = Attack | Stunt | Dodge | Watch | Boost | Heal | Try | Search
Move = Roll | Heckle | AskToSearch | Decline | Spread | Pass | HandOver | Drop | PickUp
Casting = Enter | Leave | TakeOver | Hide | Reveal
Rulings = CallFor | CallOff | DenySearch | Give | Rule | Correct | Restore | Rest | NewMission
Telling = OpenScene | Cue | ShowObjective | Apply | Unmark | Dismiss | Fire
Direction = Start | End | Casting | Rulings | Telling
Action = Move | Direction
