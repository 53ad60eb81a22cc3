from dataclasses import dataclass

from rules.bears.gear import Item, item_called
from rules.bears.stats import Points, Stat
from rules.refusal import Term


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind of foe: one of the game's four, or a GM's own."""

    name: str
    stats: Points
    holds_items: bool = True
    learns_skills: bool = True
    boosts: bool = False
    starts_hidden: bool = False
    kit: tuple[Item, ...] = ()


BASIC = Kind("basic", {Stat.POWER: 5, Stat.SPEED: 3}, holds_items=False, learns_skills=False)
ADVANCED = Kind("advanced", {Stat.POWER: 5, Stat.SPEED: 4})
NINJA = Kind(
    "ninja", {Stat.POWER: 3, Stat.SPEED: 5}, starts_hidden=True, kit=(item_called(Term("throwing stars")),)
)
KINGPIN = Kind("kingpin", dict.fromkeys(Stat, 4), boosts=True)
PERSON = Kind("person", {})  # has only the stats that the GM gives them, which may be none

KINDS = {kind.name: kind for kind in (BASIC, ADVANCED, NINJA, KINGPIN)}
