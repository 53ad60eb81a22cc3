"""The closed vocabulary in which a GM says what happens and when. There are no expressions or loops."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from enum import StrEnum

from rules.bears.gear import Item
from rules.bears.sheet import Lasts

# Targets that stand for whoever fits. Any other is the id of a character, or of something prepared.
ROLLER = "roller"  # whoever made the test or, where there was none, one agent at random
AGENTS = "agents"
FOES = "foes"  # all who are at the table


class When(StrEnum):
    OPENS = "opens"  # a scene
    CUE = "cue"  # the GM says so
    CHOICE = "choice"  # a cue that the players are offered, and that rules out the others
    SUCCESS = "success"  # of a planned test
    FAILURE = "failure"
    FULL = "full"  # a counter
    ROUND = "round"
    HALF = "half"  # a foe is down to half its points
    OUT = "out"
    WON = "won"
    LOST = "lost"


class What(StrEnum):
    # To characters.
    MODIFIER = "modifier"
    DAMAGE = "damage"  # an amount of 0 is a d6
    GET_UP = "get_up"
    REST = "rest"
    GAIN_ITEM = "gain_item"
    LOSE_ITEM = "lose_item"
    MARK = "mark"
    LOSE_TURN = "lose_turn"
    ARRIVE = "arrive"
    FLEE = "flee"
    REVEAL = "reveal"
    UNMASK = "unmask"
    JOIN_AGENTS = "join_agents"
    JOIN_BEARS = "join_bears"
    STAND_ASIDE = "stand_aside"
    # To the fight under way.
    WIN = "win"
    LOSE = "lose"
    # To a fight or a planned test to come.
    AMBUSH = "ambush"
    NO_AMBUSH = "no_ambush"
    SKIP = "skip"
    TEST_MODIFIER = "test_modifier"
    # To the story.
    TELL = "tell"
    HANDOUT = "handout"
    COUNT = "count"
    REMEMBER = "remember"
    SCENE = "scene"


ON_CHARACTERS = frozenset(list(What)[: list(What).index(What.WIN)])


@dataclass(frozen=True, slots=True)
class Effect:
    """Foes to come are named by a path: a fight's id, `fight/row` for a row, `fight/row/2` for one."""

    what: What
    target: str = ""
    amount: int = 0
    words: str = ""  # the passage, fact, mark or item; otherwise what the players are told of it
    lasts: Lasts = Lasts.TEST  # of a modifier
    item: Item | None = None  # to gain
    secret: bool = False  # while it waits, the players aren't shown it


@dataclass(frozen=True, slots=True)
class Condition:
    """A fact that must have been remembered, and one that must not."""

    only_if: str = ""
    unless: str = ""

    def holds(self, facts: Set[str]) -> bool:
        return (not self.only_if or self.only_if.casefold() in facts) and self.unless.casefold() not in facts


ALWAYS = Condition()


@dataclass(frozen=True, slots=True)
class Trigger:
    id: str
    when: When
    source: str  # the id of the scene, test, counter or fight, or the words of the cue
    effect: Effect
    round: int = 0
    foe: str = ""  # whose wounds are watched. With none, anybody's.
    condition: Condition = ALWAYS


@dataclass(frozen=True, slots=True)
class Counter:
    id: str
    name: str
    size: int
    secret: bool = False
    at_hand: bool = True  # it belongs to the open scene, or to none


@dataclass(frozen=True, slots=True)
class Story:
    """What has come of the triggers so far."""

    fired: frozenset[str] = frozenset()
    facts: frozenset[str] = frozenset()  # casefolded
    counts: Mapping[str, int] = field(default_factory=dict)
    results: Mapping[str, bool] = field(default_factory=dict)  # whether each planned test last succeeded
    skipped: frozenset[str] = frozenset()  # fights
    due: tuple[Trigger, ...] = ()  # set off, and played in order once no dodge or wound is pending
    waiting: tuple[Effect, ...] = ()  # earned, for somebody or something that is yet to come
    told: tuple[str, ...] = ()  # the latest passages of the open scene
