"""Figures as a GM reads them: rounded, named, and laid out for SVG."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from rules.bears.forecast.fights import Ending
from rules.bears.forecast.figures import Figures
from rules.bears.forecast.omissions import Omission, Omissions
from rules.bears.forecast.proposals import Difficulty, difficulty_of
from rules.bears.forecast.questions import Opposition
from rules.bears.forecast.shortening import Changes, Lever, triggers_for
from rules.bears.sheet import Character

ENDINGS = {Ending.WIN: _("Win"), Ending.STALL: _("Stall"), Ending.LOSE: _("Lose")}
DIFFICULTIES = {Difficulty.EASY: _("Easy"), Difficulty.FAIR: _("Fair"), Difficulty.DEADLY: _("Deadly")}
OMISSIONS = {
    Omission.OBJECTIVES: _("winning by an objective"),
    Omission.TESTS: _("what planned tests do to it"),
    Omission.CUES: _("your cues"),
    Omission.STORY: _("what scenes, choices and other fights do to it"),
    Omission.LATE: _("late foes whom nothing here brings on"),
    Omission.BYSTANDERS: _("bystanders"),
    Omission.HECKLING: _("heckling"),
    Omission.STUNTS: _("stunts"),
}
IN_ANY_FIGHT = (Omission.HECKLING, Omission.STUNTS)
MOST_NAMES = 4
CHANGES = {
    Lever.FURY: _("From round %(round)s, the foes are at +%(amount)s."),
    Lever.BLAST: _("In round %(round)s, every agent takes damage: %(amount)s."),
    Lever.RALLY: _("From round %(round)s, the agents are at +%(amount)s."),
    Lever.COLLAPSE: _("In round %(round)s, every foe takes damage: %(amount)s."),
    Lever.CRACK: _("Down to half its points, %(boss)s takes more damage: %(amount)s."),
    Lever.BREAK: _("When %(boss)s is down to half its points, all the foes flee."),
    Lever.ROUT: _("When %(boss)s is out, the rest flee."),
}
# What the players are told.
LEVER_NAMES = {
    Lever.FURY: _("Fighting drunk"),
    Lever.BLAST: _("Flying furniture"),
    Lever.RALLY: _("Second wind"),
    Lever.COLLAPSE: _("The ceiling gives way"),
    Lever.CRACK: _("The vodka catches up"),
}

WIDTH, HEIGHT = 300, 84
MOST_COLUMNS = 24
SHOWN_SHARE = 0.99  # the longest fights share the last column


def percent(share: float) -> str:
    """A count of plays can't show that anything is certain."""
    points = round(100 * share)
    return "<1%" if points < 1 else ">99%" if points > 99 else f"{points}%"


def omissions_in_words(omissions: Omissions, brief: bool = False) -> list[tuple[object, list[str]]]:
    """In brief, only what is special to this fight, and no names."""
    if brief:
        return [(OMISSIONS[one], []) for one in omissions if one not in IN_ANY_FIGHT]
    return [
        (OMISSIONS[one], names[:MOST_NAMES] + ["…"] * (len(names) > MOST_NAMES))
        for one, names in omissions.items()
    ]


def changes_in_words(fight: Opposition, changes: Changes, boss: str) -> list[str]:
    return [
        CHANGES[Lever(one.id)] % {"round": one.round, "amount": one.effect.amount, "boss": boss}
        for one in triggers_for(fight, changes)
    ]


@dataclass(frozen=True)
class Meter:
    label: object
    share: float
    start: float = 0
    name: str = ""

    @property
    def percent(self) -> str:
        return percent(self.share)

    @property
    def x(self) -> str:
        return f"{self.start:.1%}"

    @property
    def width(self) -> str:
        return f"{self.share:.1%}"


@dataclass(frozen=True)
class Box:
    """In the chart's own units."""

    name: str
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Chart:
    """How many rounds the plays took: wins stand on the line, and the rest hang under it."""

    boxes: list[Box]
    line: int
    ticks: list[tuple[int, str]]
    shortest: int
    commonest: int


@dataclass(frozen=True)
class Reading:
    figures: Figures
    party: Sequence[Character] = ()

    @property
    def verdict(self) -> object:
        return DIFFICULTIES[difficulty_of(self.figures)]

    @property
    def margin(self) -> int:
        return ceil(100 * self.figures.margin)

    @property
    def rounds(self) -> int:
        return self.figures.median_rounds

    @property
    def share_out(self) -> str:
        return percent(self.figures.share_out)

    @property
    def share_on_one(self) -> str:
        return percent(self.figures.share_on_one)

    @property
    def endings(self) -> list[Meter]:
        shares = [self.figures.chance(ending) for ending in ENDINGS]
        return [
            Meter(label, share, start, ending.value)
            for (ending, label), share, start in zip(
                ENDINGS.items(), shares, accumulate(shares, initial=0.0), strict=False
            )
        ]

    @property
    def outs(self) -> list[Meter]:
        return [Meter(agent.name, self.figures.goes_out(place)) for place, agent in enumerate(self.party)]

    def progress(self, titles: Iterable[str]) -> list[Meter]:
        return [Meter(title, self.figures.gets_past(place)) for place, title in enumerate(titles)]

    @cached_property
    def chart(self) -> Chart:
        lengths = sorted(rounds for _, rounds in self.figures.lengths.elements())
        shortest, longest = lengths[0], lengths[int(SHOWN_SHARE * (len(lengths) - 1))]
        step = ceil((longest - shortest + 1) / MOST_COLUMNS)
        last = (longest - shortest) // step
        width = WIDTH // max(last + 1, 8)
        margin = (WIDTH - width * (last + 1)) // 2
        counts = Counter(
            (ending, min((rounds - shortest) // step, last))
            for ending, rounds in self.figures.lengths.elements()
        )
        columns = range(last + 1)
        above = max(counts[Ending.WIN, n] for n in columns)
        below = max(counts[Ending.LOSE, n] + counts[Ending.STALL, n] for n in columns)
        scale = HEIGHT / (above + below)
        line = round(above * scale)
        boxes = []
        for n in columns:
            top = line - round(counts[Ending.WIN, n] * scale)
            for ending in (Ending.WIN, Ending.LOSE, Ending.STALL):
                if height := round(counts[ending, n] * scale):
                    boxes.append(Box(ending.value, margin + n * width + 1, top, width - 2, height))
                    top += height
        ticks = [
            (
                margin + n * width + width // 2,
                f"{shortest + n * step}{'+' * (n == last and lengths[-1] > longest)}",
            )
            for n in columns[:: -ceil(len(columns) / 8)]
        ]
        return Chart(boxes, line, ticks, shortest, Counter(lengths).most_common(1)[0][0])
