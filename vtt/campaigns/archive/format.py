"""The shape of `campaign.json`. Lists are in the campaign's order, and an `id` means something only here."""

from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, FailFast, Field, StringConstraints

from rules import limits
from rules.bears.gear import Use
from rules.bears.stats import Stat
from rules.names import without_overrides

FORMAT = "bearpit-campaign"
VERSION = 1

NO_NUL = r"^[^\x00]*$"
INLINE = BeforeValidator(lambda given: without_overrides(given) if isinstance(given, str) else given)
Name = Annotated[str, StringConstraints(min_length=1, max_length=limits.NAME_LENGTH, pattern=NO_NUL), INLINE]
OptionalName = Annotated[str, StringConstraints(max_length=limits.NAME_LENGTH, pattern=NO_NUL), INLINE]
Line = Annotated[str, StringConstraints(max_length=limits.LINE_LENGTH, pattern=NO_NUL), INLINE]
Prose = Annotated[str, StringConstraints(max_length=limits.NOTES_LENGTH, pattern=NO_NUL)]
FileName = Annotated[str, StringConstraints(pattern=r"^([\w-][\w.-]{0,79})?$")]
Points = dict[Stat, Annotated[int, Field(ge=0, le=limits.STAT_POINTS)]]
One = TypeVar("One")
Many = Annotated[list[One], FailFast()]  # stop at the first fault: a list may have a million


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Gear(Part):
    name: Name
    fancy: bool = False
    use: Use | Literal[""] = ""


class Item(Gear):
    picked: bool = False


class Stock(Gear):
    note: Line = ""
    pickable: bool = False


class Kind(Part):
    id: Name
    name: Name
    stats: Points
    holds_items: bool = True
    boosts: bool = False
    starts_hidden: bool = False
    portrait: Name = "bears/minion"
    photo: FileName = ""  # in pictures/, and shown in place of the portrait


class Character(Part):
    name: Name
    stats: Points = {}
    skills: dict[Stat, Name] = {}
    items: Many[Item] = []  # everything carried, an agent's pistol too
    story: Prose = ""
    notes: Prose = ""
    at_table: bool = False
    wounds: Points = {}
    photo: FileName = ""  # in pictures/, and shown in place of the portrait


class Agent(Character):
    portrait: Name = "agents/1"
    claimable: bool = True


class Bear(Character):
    id: Name
    kind: Name  # one of the game's four, or the id of one of the campaign's own
    hidden: bool = False
    extra: bool = False


class Foes(Part):
    count: Annotated[int, Field(ge=1, le=limits.CAST_SIZE)] = 1
    kind: Name
    names: Annotated[str, StringConstraints(max_length=2000, pattern=NO_NUL), INLINE] = ""
    weapon: OptionalName = ""
    hidden: bool = False
    seed: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{0,12}$")] = ""  # for generated names


class Encounter(Part):
    title: Name
    ambush: bool = False
    bears: Many[Name] = []  # ids
    foes: Many[Foes] = []
    notes: Prose = ""


class Test(Part):
    reason: Line
    stat: Stat
    modifier: Annotated[int, Field(ge=-limits.MODIFIER, le=limits.MODIFIER)] = 0
    needs: OptionalName = ""
    success: Prose = ""
    failure: Prose = ""


class Handout(Part):
    title: Name
    text: Prose = ""
    picture: FileName = ""  # in pictures/
    picture_description: Line = ""
    shown: bool = False


class Scene(Part):
    title: Name
    read_aloud: Prose = ""
    notes: Prose = ""
    backdrop: OptionalName = ""  # one of `backdrops.BACKDROPS`
    picture: FileName = ""  # in pictures/, and shown in place of the backdrop
    rest: bool = False
    archived: bool = False
    current: bool = False
    tests: Many[Test] = []
    encounters: Many[Encounter] = []
    loot: Many[Stock] = []
    handouts: Many[Handout] = []


class Document(Part):
    format: Literal["bearpit-campaign"]
    version: Literal[1]
    name: Name
    blurb: Line = ""
    briefing: Prose = ""
    notes: Prose = ""
    party_size: Annotated[int, Field(ge=1, le=limits.PARTY_SIZE)] = 4
    table_rules: Prose = ""
    equal_succeeds: bool = False
    bonuses_stack: bool = False
    bears_answer: bool = True
    bears_play: bool = False
    kinds: Many[Kind] = []
    agents: Many[Agent] = []
    bears: Many[Bear] = []
    armoury: Many[Stock] = []
    scenes: Many[Scene] = []
    # Those that belong to no scene.
    encounters: Many[Encounter] = []
    handouts: Many[Handout] = []

    def all_encounters(self) -> list[Encounter]:
        return [*(encounter for scene in self.scenes for encounter in scene.encounters), *self.encounters]

    def all_handouts(self) -> list[Handout]:
        return [*(handout for scene in self.scenes for handout in scene.handouts), *self.handouts]

    def picture_names(self) -> set[str]:
        """The files that it needs in pictures/."""
        parts: list[Scene | Handout] = [*self.scenes, *self.all_handouts()]
        return {part.picture for part in parts if part.picture} | {one.photo for one in self.with_photos()}

    def with_photos(self) -> list[Kind | Character]:
        parts: list[Kind | Character] = [*self.kinds, *self.agents, *self.bears]
        return [part for part in parts if part.photo]
