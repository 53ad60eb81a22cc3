"""What the API answers. This is public: a field may be added, and none removed or changed."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Exact = Annotated[str, Field(pattern=r"^[0-9]+(/[0-9]+)?$", json_schema_extra={"format": "fraction"})]
StatName = Literal["power", "speed", "charm", "dbk"]
SideName = Literal["agents", "bears"]


class Answer(BaseModel):
    """A field's docstring is its description in the schema."""

    model_config = ConfigDict(use_attribute_docstrings=True, json_schema_serialization_defaults_required=True)


class Error(Answer):
    code: str
    """Stable, for programs."""
    message: str
    """For people, in the language of `Accept-Language`. Its words may change."""


class Fighter(Answer):
    key: str
    name: str
    bot: bool
    """One of the dojo's own, which accepts any challenge at once."""
    species: str
    weapon: str | None
    sharpness_die: int | None
    """Today's, if it has been rolled; in a duel, the one that it began with."""


class Seat(Answer):
    campaign: str
    """The campaign's key."""
    agent: str | None
    """The id of the agent's sheet."""


class Me(Answer):
    name: str
    seat: Seat | None
    """If this is a seat's token."""
    fighter: Fighter | None
    """If this is the token of an account that has bowed in at the dojo."""


class CampaignListing(Answer):
    key: str
    name: str
    role: Literal["gm", "player"]
    archived: bool


class HouseRules(Answer):
    equal_succeeds: bool
    bonuses_stack: bool
    heckling: bool
    ruthless: bool
    """Whether bears that play themselves pick the best target, and not whoever last hurt them."""


class Encounter(Answer):
    round: int
    side: SideName
    """Whose turn it is."""
    yet_to_act: list[str]
    """The ids of their sheets."""


class Pending(Answer):
    kind: Literal["dodge", "damage", "healing"]
    who: str
    points: int
    """How many are to be dodged, or spread among the stats."""


class CalledTest(Answer):
    id: str
    stat: StatName
    reason: str
    waiting: list[str]
    """The ids of those who have yet to answer."""


class Item(Answer):
    name: str
    fancy: bool


class Counter(Answer):
    name: str
    count: int
    size: int


class Campaign(Answer):
    key: str
    name: str
    rules: HouseRules
    encounter: Encounter | None
    pending: Pending | None
    """What one character has to settle before play goes on."""
    calls: list[CalledTest]
    lying: list[Item]
    """What has been dropped in the scene, or is on a fallen foe."""
    counters: list[Counter]
    """Only a GM is told of a secret one."""


class Sheet(Answer):
    id: str
    name: str
    side: SideName
    kind: str | None
    """Of a bear or a person. Null for an agent, and for somebody in disguise."""
    player: str | None
    """Null if the GM runs it."""
    stats: dict[StatName, int]
    """As they are now. A stat that the character lacks is left out, as are all of a disguised one's."""
    full_stats: dict[StatName, int]
    skills: dict[StatName, str]
    items: list[Item]
    out: bool
    fled: bool
    distracted: bool
    marks: list[str]
    """The GM's own labels."""
    hidden: bool
    """Only a GM is told of a hidden bear."""


class Challenge(Answer):
    key: str
    challenger: Fighter
    opponent: str | None
    """A fighter's key, or null if anybody may accept."""
    best_of: int
    plain_defences: bool
    bruises: bool


class Hall(Answer):
    fighters: list[Fighter]
    """The dojo's bots, and the members who have the hall's page open."""
    challenges: list[Challenge]
    weapons: list[str]


class Duellist(Fighter):
    win_chance: Exact
    """Of this duel, from where it stands, if both play their best."""
    bruises: int
    """Each is -1 on their damage rolls."""
    randomness: str | None
    """What they stirred into the dice."""


class Duel(Answer):
    key: str
    fighters: list[Duellist] = Field(min_length=2, max_length=2)
    """The challenger, then the opponent."""
    phase: Literal["roll_off", "attack", "defence", "damage"] | None
    """Null once it is over."""
    turn: str | None
    """The key of the fighter who rolls next."""
    paused: bool
    expected_attacks: Exact
    """How many are still to come, on average."""
    ending: Literal["knockdown", "yielded", "forfeited", "stopped", "abandoned"] | None
    """Null until it is over."""
    winner: str | None
    """A fighter's key."""
    best_of: int
    score: list[int] = Field(min_length=2, max_length=2)
    """Each fighter's wins in the series."""
    series_winner: str | None
    """A fighter's key, once the series is won, forfeited or conceded."""
    plain_defences: bool
    bruises: bool
    """The house rule."""
    exhibition: bool
    """Between two of the dojo's bots, for show."""
    commitment: str
    """To the secret seed. Once the duel is over, `/dojo/duels/KEY/dice.json` proves the dice."""
    began: datetime
    ended: datetime | None


class Choice(Answer):
    body: dict[str, Any]
    """Post this to the room's `actions`."""
    fill_in: list[str] = []
    """Fields that you have to add to it first."""
    chance: Exact | None = None
    """That its roll succeeds."""
    win_chance: Exact | None = None
    """In the dojo: that you go on to win the duel, or the series that you agree to."""
    usual: bool = True
    """False for a skill or an item whose use here the table might question; a stunt, heckle or objective."""


class Choices(Answer):
    choices: list[Choice]
    go_to: str | None = None
    """The key of a duel elsewhere that is waiting for you."""


class Done(Answer):
    go_to: str | None
    """The key of the duel that the action began."""


class Entry(Answer):
    number: int | None
    """From 1, with no gaps. A GM's numbers count the secrets too. Null for a private entry."""
    at: datetime
    seen_by: Literal["all", "gms", "reader"]
    undone: bool
    overruled: bool
    """A roll that the GM has judged again, or what came of it if the result changed."""
    text: str
    """In words, in the language of `Accept-Language`."""
    code: str
    version: int
    """Of this code's `args`."""
    args: dict[str, Any]


class Log(Answer):
    entries: list[Entry]
    """Oldest first."""
    place: str
    """Give it as `after` to read on."""
    more: bool
    """Whether there are further entries already."""
