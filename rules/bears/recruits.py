"""Agents and bears made up on the spot."""

from collections.abc import Callable, Collection, Sequence
from itertools import count
from typing import TypeVar

from rules.bears.gear import PICKS, SHELF
from rules.bears.sheet import Character, new_agent
from rules.bears.stats import AGENT_VALUES, Stat
from rules.dice.sources import Dice
from rules.refusal import Term

T = TypeVar("T")

SKILLS = {
    Stat.POWER: (
        *(Term("Bear wrestling"), Term("Door removal"), Term("Piano moving")),
        *(Term("Arm wrestling"), Term("Log tossing")),
    ),
    Stat.SPEED: (
        *(Term("Ice skating"), Term("Ballet"), Term("Queue jumping")),
        *(Term("Getaway driving"), Term("Sharpshooting")),
    ),
    Stat.CHARM: (
        *(Term("Toasting"), Term("Sad poetry"), Term("Bribery")),
        *(Term("Knowing a cousin"), Term("Official tone")),
    ),
    Stat.DBK: (
        *(Term("Sewer lore"), Term("Paw prints"), Term("Honey markets")),
        *(Term("Growl dialects"), Term("Hangover theory")),
    ),
}
BEAR_NAMES = (
    *(Term("Misha"), Term("Masha"), Term("Grisha"), Term("Potap"), Term("Toptygin")),
    *(Term("Fyodor"), Term("Zinaida"), Term("Arkady"), Term("Klavdia"), Term("Gosha")),
    *(Term("Raisa"), Term("Timofey"), Term("Lyuba"), Term("Prokhor"), Term("Dunya")),
    *(Term("Yefim"), Term("Varvara"), Term("Kuzma"), Term("Tamara"), Term("Stepan")),
)
# Any of these may follow any name, a man's or a woman's.
BEAR_EPITHETS = (
    *(Term("the Damp"), Term("Two-Bottles"), Term("the Unsteady"), Term("Honeybreath")),
    *(Term("the Sentimental"), Term("No-Trousers"), Term("the Loud"), Term("Last-Orders")),
    *(Term("the Pickled"), Term("Wrong-Tram"), Term("the Formerly Sober"), Term("Half-Awake")),
    *(Term("the Baritone"), Term("of No Fixed Den"), Term("the Tab-Dodger"), Term("Sticky-Paws")),
)


def random_agent(id: str, name: str, dice: Dice) -> Character:
    ranked = _shuffled(list(Stat), dice)
    skills = {stat: _one_of(SKILLS[stat], dice) for stat in Stat}
    first = _one_of(SHELF, dice)
    second = [item for item in SHELF if item != first and first.picks + item.picks <= PICKS]
    picks = [first, _one_of(second, dice)] if second else [first]
    return new_agent(id, name, dict(zip(ranked, AGENT_VALUES, strict=True)), skills, picks)


def bear_name(taken: Collection[str], dice: Dice, translate: Callable[[str], str] = str) -> str:
    """A name that can be told apart at a glance: no first name is repeated until all are in use."""
    in_use = {name.partition(" ")[0] for name in taken}
    names = [translate(name) for name in BEAR_NAMES]
    first = _one_of([name for name in names if name not in in_use] or names, dice)
    name = f"{first} {translate(_one_of(BEAR_EPITHETS, dice))}"
    return next(
        one for number in count(1) if (one := name if number == 1 else f"{name} {number}") not in taken
    )


def _one_of(options: Sequence[T], dice: Dice) -> T:
    return options[dice.roll(len(options)) - 1]


def _shuffled(options: list[T], dice: Dice) -> list[T]:
    return [options.pop(dice.roll(len(options)) - 1) for _ in range(len(options))]
