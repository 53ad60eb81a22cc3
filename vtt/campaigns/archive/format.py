"""The shape of `campaign.json`. Lists are in the campaign's order, and an `id` means something only here."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    FailFast,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
)

from rules import limits
from rules.bears.effects import AGENTS, FOES, ROLLER, What, When
from rules.bears.gear import Use
from rules.bears.sheet import Lasts, Side
from rules.bears.stats import Stat
from rules.names import without_overrides

FORMAT = "bearpit-campaign"
VERSION = 2

NO_NUL = r"^[^\x00]*$"
INLINE = BeforeValidator(lambda given: without_overrides(given) if isinstance(given, str) else given)
Name = Annotated[str, StringConstraints(min_length=1, max_length=limits.NAME_LENGTH, pattern=NO_NUL), INLINE]
OptionalName = Annotated[str, StringConstraints(max_length=limits.NAME_LENGTH, pattern=NO_NUL), INLINE]
Line = Annotated[str, StringConstraints(max_length=limits.LINE_LENGTH, pattern=NO_NUL), INLINE]
Prose = Annotated[str, StringConstraints(max_length=limits.NOTES_LENGTH, pattern=NO_NUL)]
Fact = Annotated[str, StringConstraints(max_length=3 * limits.NAME_LENGTH, pattern=NO_NUL)]  # casefolded
FileName = Annotated[str, StringConstraints(pattern=r"^([\w-][\w.-]{0,79})?$")]
Points = dict[Stat, Annotated[int, Field(ge=0, le=limits.STAT_POINTS)]]
One = TypeVar("One")
Many = Annotated[list[One], FailFast()]  # stop at the first fault: a list may have a million


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Conditional(Part):
    only_if: OptionalName = ""  # a fact that an effect remembers
    unless: OptionalName = ""


class InAMission(Part):
    mission: Annotated[int, Field(ge=1)] = 1  # its place in `missions`. What is in a scene goes with that.


class Mission(Part):
    title: Name
    briefing: Prose = ""
    notes: Prose = ""
    adventure: Annotated[str, StringConstraints(pattern=r"^[a-z]{0,20}$")] = ""
    current: bool = False


class Consequence(Part):
    what: What
    target: Line = ""  # roller, agents, foes, an id, or a path: encounter/row, encounter/row/2
    amount: Annotated[int, Field(ge=-limits.STAT_POINTS, le=limits.STAT_POINTS)] = 0
    lasts: Lasts = Lasts.TEST
    words: Annotated[str, StringConstraints(max_length=limits.PASSAGE_LENGTH, pattern=NO_NUL)] = ""
    fancy: bool = False
    use: Use | Literal[""] = ""
    secret: bool = False

    @field_validator("words")
    @classmethod
    def _inline_unless_a_passage(cls, words: str, info: ValidationInfo) -> str:
        return words if info.data.get("what") is What.TELL else without_overrides(words)


class Effect(Consequence, Conditional):
    """It is listed under whatever sets it off."""

    when: When
    cue: OptionalName = ""
    round: Annotated[int, Field(ge=1, le=99)] = 1
    foe: Line = ""  # like `target`
    fired: bool = False


class Modifier(Part):
    amount: Annotated[int, Field(ge=-limits.STAT_POINTS, le=limits.STAT_POINTS)]
    lasts: Lasts = Lasts.TEST
    words: Line = ""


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
    # These two are kept only for somebody who is at the table.
    modifiers: Annotated[Many[Modifier], Field(max_length=limits.MARKS)] = []
    marks: Annotated[Many[Name], Field(max_length=limits.MARKS)] = []
    photo: FileName = ""  # in pictures/, and shown in place of the portrait


class Agent(Character):
    id: OptionalName = ""
    portrait: Name = "agents/1"
    claimable: bool = True


class NonPlayer(Character):
    id: Name
    hidden: bool = False
    side: Side | Literal[""] = ""
    false_name: OptionalName = ""
    false_portrait: Name = "agents/9"
    unmasked: bool = False


class Bear(NonPlayer):
    kind: Name  # one of the game's four, or the id of one of the campaign's own
    extra: bool = False


class Person(NonPlayer):
    portrait: Name = "agents/9"
    side: Side = Side.NEITHER


class Foes(Part):
    id: OptionalName = ""
    count: Annotated[int, Field(ge=1, le=limits.CAST_SIZE)] = 1
    kind: Name
    names: Annotated[str, StringConstraints(max_length=2000, pattern=NO_NUL), INLINE] = ""
    weapon: OptionalName = ""
    hidden: bool = False
    late: bool = False
    seed: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{0,12}$")] = ""  # for generated names


class Encounter(Conditional, InAMission):
    id: OptionalName = ""
    title: Name
    ambush: bool = False
    bears: Many[Name] = []  # the ids of bears and people
    foes: Many[Foes] = []
    notes: Prose = ""
    objective: Line = ""
    objective_hidden: bool = False
    skipped: bool = False
    effects: Many[Effect] = []


class Test(Conditional):
    id: OptionalName = ""
    reason: Line
    stat: Stat
    modifier: Annotated[int, Field(ge=-limits.MODIFIER, le=limits.MODIFIER)] = 0
    needs: OptionalName = ""
    success: Prose = ""
    failure: Prose = ""
    during: OptionalName = ""  # the id of the encounter in which it is an objective
    effects: Many[Effect] = []


class Counter(InAMission):
    id: OptionalName = ""
    title: Name
    size: Annotated[int, Field(ge=1, le=limits.COUNTER_SIZE)] = 4
    count: Annotated[int, Field(ge=0, le=limits.COUNTER_SIZE)] = 0
    secret: bool = False
    effects: Many[Effect] = []


class Handout(InAMission):
    id: OptionalName = ""
    title: Name
    text: Prose = ""
    picture: FileName = ""  # in pictures/
    picture_description: Line = ""
    shown: bool = False


class Scene(Conditional, InAMission):
    id: OptionalName = ""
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
    counters: Many[Counter] = []
    effects: Many[Effect] = []


class Document(Part):
    format: Literal["bearpit-campaign"]
    version: Literal[1, 2]
    name: Name
    blurb: Line = ""
    briefing: Prose = ""  # of its one mission, if `missions` is left out
    missions: Many[Mission] = []
    notes: Prose = ""
    party_size: Annotated[int, Field(ge=1, le=limits.PARTY_SIZE)] = 4
    table_rules: Prose = ""
    equal_succeeds: bool = False
    bonuses_stack: bool = False
    # Left out, these three are as they were before version 2 had them.
    heckling: bool = False
    ruthless: bool = True
    searches_wait: bool = False
    bears_answer: bool = True
    bears_play: bool = False
    kinds: Many[Kind] = []
    agents: Many[Agent] = []
    bears: Many[Bear] = []
    people: Many[Person] = []
    armoury: Many[Stock] = []
    scenes: Many[Scene] = []
    # Those that belong to no scene.
    encounters: Many[Encounter] = []
    handouts: Many[Handout] = []
    counters: Many[Counter] = []
    effects: Many[Effect] = []
    # What has come of the effects so far.
    facts: Many[Fact] = []
    waiting: Many[Consequence] = []

    def all_missions(self) -> list[Mission]:
        return self.missions or [Mission(title=self.name, briefing=self.briefing)]

    def all_tests(self) -> list[Test]:
        return [test for scene in self.scenes for test in scene.tests]

    def all_counters(self) -> list[Counter]:
        return [*(counter for scene in self.scenes for counter in scene.counters), *self.counters]

    def all_encounters(self) -> list[Encounter]:
        return [*(encounter for scene in self.scenes for encounter in scene.encounters), *self.encounters]

    def all_handouts(self) -> list[Handout]:
        return [*(handout for scene in self.scenes for handout in scene.handouts), *self.handouts]

    def picture_names(self) -> set[str]:
        """The files that it needs in pictures/."""
        parts: list[Scene | Handout] = [*self.scenes, *self.all_handouts()]
        return {part.picture for part in parts if part.picture} | {one.photo for one in self.with_photos()}

    def with_photos(self) -> list[Kind | Character]:
        parts: list[Kind | Character] = [*self.kinds, *self.agents, *self.bears, *self.people]
        return [part for part in parts if part.photo]


def renamed(target: str, names: Mapping[str, str]) -> str:
    """An effect's target, with ids for keys or keys for ids. `names` has rows of foes by their paths."""
    if target in (ROLLER, AGENTS, FOES):
        return target
    row, _, number = target.rpartition("/")
    return f"{names[row]}/{number}" if "/" in row and row in names else names.get(target, "")
