"""The chance to win, die by die, as shapes for an SVG that is 100 units each way."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from rules.dojo.duel import Side
from vtt.dojo.show.story import Moment

FEWEST_STEPS = 12  # so that the first dice don't stretch right across


@dataclass(frozen=True)
class Swing:
    before: Moment
    after: Moment

    @property
    def side(self) -> Side:
        """Who gained by it."""
        return Side.CHALLENGER if self.after.chance > self.before.chance else Side.OPPONENT

    @cached_property
    def size(self) -> Fraction:
        return abs(self.after.chance - self.before.chance)

    @cached_property
    def percents(self) -> tuple[int, int]:
        return percents(self.before.chance)[self.side], percents(self.after.chance)[self.side]


def percents(chance: Fraction) -> tuple[int, int]:
    """Each side's, adding up to 100."""
    first = round(100 * chance)
    return first, 100 - first


def biggest_swing(story: Sequence[Moment]) -> Swing | None:
    """The finish is left out, or it would nearly always be the one."""
    swings = (Swing(before, after) for before, after in pairwise(story) if not after.duel.over)
    return max((swing for swing in swings if swing.size), key=lambda swing: swing.size, default=None)


class Graph:
    def __init__(self, story: Sequence[Moment]) -> None:
        self._story = story
        self._steps = max(len(story) - 1, 1 if story[-1].duel.over else FEWEST_STEPS)
        self.swing = biggest_swing(story)

    @property
    def line(self) -> str:
        return " ".join(map(self._point, self._story))

    @property
    def end(self) -> str:
        return self._across(self._story[-1])

    @property
    def swing_line(self) -> str:
        return f"{self._point(self.swing.before)} {self._point(self.swing.after)}" if self.swing else ""

    def _across(self, moment: Moment) -> str:
        return f"{round(100 * moment.number / self._steps, 1):g}"

    def _point(self, moment: Moment) -> str:
        return f"{self._across(moment)},{percents(moment.chance)[Side.OPPONENT]}"
