"""A character, and what makes a sheet legal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from rules import limits
from rules.bears.gear import PICKS, PISTOL, Item, as_term
from rules.bears.kinds import Kind
from rules.bears.stats import AGENT_VALUES, ATTACK_STATS, Points, Stat
from rules.refusal import Refusal


class Side(StrEnum):
    AGENTS = "agents"
    BEARS = "bears"
    NEITHER = "neither"  # a bystander, who takes no part in a fight

    @property
    def other(self) -> "Side":
        return Side.BEARS if self is Side.AGENTS else Side.AGENTS


@dataclass(frozen=True, slots=True)
class Claim:
    """The stat that a test uses, and what the player says is relevant."""

    stat: Stat
    skill: bool = False
    item: str | None = None

    def names(self, character: "Character") -> list[str]:
        """What is claimed, in the player's own words."""
        return [name for name in (self.skill and character.skills[self.stat], self.item) if name]


class Lasts(StrEnum):
    TEST = "test"  # the next one of any kind
    ATTACK = "attack"  # the next one, however long that takes
    FIGHT = "fight"  # every test until the fight under way, or the next, is over


@dataclass(frozen=True, slots=True)
class Modifier:
    """What an effect adds to a character's target numbers."""

    amount: int
    lasts: Lasts = Lasts.TEST
    words: str = ""


@dataclass(frozen=True, slots=True)
class Wish:
    """A search that waits for the GM's yes."""

    claim: Claim
    prize: Item


@dataclass(frozen=True, slots=True)
class Ruling:
    """The GM's word on one test."""

    modifier: int = 0
    target: int | None = None  # stands in for the stat, which the character need not have
    no_claim: bool = False  # neither skill nor item counts
    attack_stat: Stat | None = None  # allowed besides Power and Speed


@dataclass(frozen=True, slots=True)
class Readiness:
    """The part of a character that play changes from moment to moment, and that no sheet shows."""

    edge: int = 0  # from watching, help or a boost, for the very next test
    ruling: Ruling = Ruling()  # likewise for the very next test
    may_heal: bool = False
    moves: int = 0  # how often this character has acted, which tells one prompt from the next
    helped: bool = False  # the edge came from another agent
    heckled: int = 0  # added to the edge
    modifiers: tuple[Modifier, ...] = ()
    labels: tuple[str, ...] = ()  # the GM's own marks, which no rule reads
    skips: int = 0  # turns to lose
    wary: bool = False  # has lost a turn, and can't be distracted until they have had one
    fled: bool = False
    grudge: str = ""  # whoever last hurt a foe in this fight
    wish: Wish | None = None


@dataclass(frozen=True, slots=True)
class Character:
    id: str
    name: str
    full: Points
    stats: Points
    kind: Kind | None = None  # an agent has none
    skills: Mapping[Stat, str] = field(default_factory=dict)
    items: tuple[Item, ...] = ()
    hidden: bool = False
    now: Readiness = Readiness()
    allegiance: Side | None = None  # of somebody with a kind, who is otherwise on the bears' side
    part: str = ""  # which of a planned fight's foes this is, as an effect names it
    disguised: bool = False  # then `name` is the false one
    true_name: str = ""

    def __hash__(self) -> int:
        """The mappings are never changed, though they can't be hashed."""
        return hash((self.id, self.left, self.now))

    @property
    def side(self) -> Side:
        return (self.allegiance or Side.BEARS) if self.kind else Side.AGENTS

    @property
    def masked(self) -> bool:
        """Players get only a name and a face. So a disguised bystander looks like any other."""
        return self.disguised or self.allegiance is Side.NEITHER

    @property
    def left(self) -> int:
        return sum(self.stats.values())

    @property
    def out(self) -> bool:
        return self.left == 0 and bool(self.full)

    @property
    def active(self) -> bool:
        return not (self.out or self.now.fled)

    @property
    def wounds(self) -> Points:
        return {stat: full - self.stats[stat] for stat, full in self.full.items()}

    @property
    def hurt(self) -> bool:
        return self.stats != self.full

    @property
    def holds_items(self) -> bool:
        return self.kind is None or self.kind.holds_items

    def item(self, name: str) -> Item:
        held = [item for item in self.items if item.name == name]
        if not held:
            raise Refusal("no_item", "%(name)s has no %(item)s.", name=self.name, item=as_term(name))
        return max(held, key=lambda item: item.bonus)

    def check_has(self, stat: Stat) -> None:
        if stat not in self.full:
            raise Refusal("no_stat", "%(name)s has no %(stat)s.", name=self.name, stat=stat.term)

    def check_standing(self) -> None:
        if self.out:
            raise Refusal("out", "%(name)s is out, and can't act until healed.", name=self.name)
        if self.now.fled:
            raise Refusal("fled", "%(name)s has fled, and is back when the fight is over.", name=self.name)


def new_agent(
    id: str, name: str, stats: Points, skills: Mapping[Stat, str] | None = None, picks: Sequence[Item] = ()
) -> Character:
    check_agent_stats(stats)
    check_picks(picks)
    full = full_stats(None, stats)
    return Character(id, name, full, full, skills=dict(skills or {}), items=(PISTOL, *picks))


def new_bear(
    id: str,
    name: str,
    kind: Kind,
    stats: Points | None = None,
    skills: Mapping[Stat, str] | None = None,
    items: Sequence[Item] = (),
) -> Character:
    full = full_stats(kind, stats or {})
    check_bear_stats(full)
    if skills and not kind.learns_skills:
        raise Refusal("no_skills", "A bear of this kind has no skills.")
    bear = Character(id, name, full, full, kind, dict(skills or {}), tuple(items), kind.starts_hidden)
    for stat in bear.skills:
        bear.check_has(stat)
    check_load(bear)
    return bear


def full_stats(kind: Kind | None, own: Points) -> Points:
    """A character's own stats override their kind's, one by one."""
    merged = {**(kind.stats if kind else {}), **own}
    return {stat: merged[stat] for stat in Stat if stat in merged}


def check_agent_stats(stats: Points) -> None:
    if sorted(stats.values(), reverse=True) != list(AGENT_VALUES):
        raise Refusal("bad_stats", "Give Power, Speed, Charm and DBK the values 4, 3, 2 and 1, one each.")


def check_bear_stats(stats: Points) -> None:
    if not all(0 <= value <= limits.STAT_POINTS for value in stats.values()):
        raise Refusal("bad_stats", "A stat is a number from 0 to %(most)s.", most=limits.STAT_POINTS)
    if not all(stat in stats for stat in ATTACK_STATS):
        raise Refusal(
            "bad_stats", "Every foe needs a Power and a Speed, to attack and dodge with. They can be 0."
        )
    if not any(stats.values()):
        raise Refusal("bad_stats", "Give at least one stat a point: with none, a bear is out from the start.")


def check_picks(picks: Sequence[Item]) -> None:
    used = sum(item.picks for item in picks)
    if used > PICKS:
        raise Refusal(
            "too_many_picks",
            "That is %(used)s picks. Besides the pistol, an agent takes two standard items or one fancy one.",
            used=used,
        )


def check_load(character: Character) -> None:
    if character.items and not character.holds_items:
        raise Refusal("no_thumbs", "%(name)s has no thumbs, and can't hold items.", name=character.name)
    if len(character.items) > limits.ITEMS_CARRIED:
        raise Refusal(
            "overloaded",
            "%(name)s can carry %(most)s items at most.",
            name=character.name,
            most=limits.ITEMS_CARRIED,
        )
