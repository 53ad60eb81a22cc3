"""From counted faces to one bar chart for each kind of die."""

from collections import Counter
from dataclasses import dataclass

from rules.dice.evenness import FEWEST_PER_FACE, chance_of_as_uneven
from vtt.rooms.dice_chart.tally import Sides, Throw

# Each bar's faces, for the dice that are drawn, in the order shown.
KINDS: dict[Sides, list[range]] = {
    **{sides: [range(face, face + 1) for face in range(1, sides + 1)] for sides in (6, 20, 4, 8, 10, 12)},
    100: [range(low, low + 10) for low in range(1, 100, 10)],
    "F": [range(face, face + 1) for face in (-1, 0, 1)],
}
WIDTH, BASE, TALLEST = 360, 130, 110
ROOM_FOR_COUNTS = 12  # bars
UNUSUAL, RARE = 0.05, 0.001


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    left: int
    middle: int
    width: int
    top: int
    height: int


@dataclass(frozen=True)
class Chart:
    sides: Sides
    bars: list[Bar]
    fair_level: int
    chance: float | None  # of a spread at least this uneven

    @property
    def throws(self) -> int:
        return sum(bar.count for bar in self.bars)

    @property
    def expected(self) -> float:
        return self.throws / len(self.bars)

    @property
    def needed(self) -> int:
        return FEWEST_PER_FACE * len(self.bars)

    @property
    def has_room_for_counts(self) -> bool:
        return len(self.bars) <= ROOM_FOR_COUNTS

    @property
    def reading(self) -> str:
        if self.chance is None:
            return "too few"
        return "rare" if self.chance < RARE else "unusual" if self.chance < UNUSUAL else "ordinary"


def charts(throws: Counter[Throw]) -> list[Chart]:
    rolled = {sides for sides, _ in throws}
    return [_chart(sides, throws) for sides in KINDS if sides in rolled]


def _chart(sides: Sides, throws: Counter[Throw]) -> Chart:
    counts = [sum(throws[sides, face] for face in faces) for faces in KINDS[sides]]
    step, scale = WIDTH // len(counts), TALLEST / max(counts)
    gap = step // 8
    bars = []
    for index, (faces, count) in enumerate(zip(KINDS[sides], counts, strict=True)):
        label = str(faces[0]).replace("-", "−") if len(faces) == 1 else f"{faces[0]}–{faces[-1]}"
        left, height = index * step, round(count * scale)
        bars.append(Bar(label, count, left + gap, left + step // 2, step - 2 * gap, BASE - height, height))
    fair_level = BASE - round(scale * sum(counts) / len(counts))
    return Chart(sides, bars, fair_level, chance_of_as_uneven(counts))
