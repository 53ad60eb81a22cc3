"""How a number of plays went."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist, median_high

from rules.bears.forecast.fights import Ending

Z_95 = NormalDist().inv_cdf(0.975)
SLOG = 10  # rounds. A fight whose median is longer is a slog.


@dataclass
class Figures:
    lengths: Counter[tuple[Ending, int]] = field(default_factory=Counter)  # by ending and rounds
    outs: Counter[int] = field(default_factory=Counter)  # by place in the party
    wins: Counter[int] = field(default_factory=Counter)  # by place in the run of encounters
    fights: int = 1  # in the run
    agents: int = 1
    rounds_out: int = 0  # one for each agent who was out as a round began
    rounds_on_one: int = 0  # that began with only the last of several foes standing

    @property
    def plays(self) -> int:
        return self.lengths.total()

    @property
    def win(self) -> float:
        return self.chance(Ending.WIN)

    @property
    def lose(self) -> float:
        return self.chance(Ending.LOSE)

    @property
    def stall(self) -> float:
        return self.chance(Ending.STALL)

    @property
    def rounds(self) -> float:
        return self._all_rounds / self.plays

    @property
    def median_rounds(self) -> int:
        return median_high(rounds for _, rounds in self.lengths.elements())

    @property
    def is_slog(self) -> bool:
        return self.fights == 1 and self.median_rounds > SLOG

    @property
    def share_out(self) -> float:
        """Of the agents' rounds, those that they began out."""
        return self.rounds_out / (self._all_rounds * self.agents or 1)

    @property
    def share_on_one(self) -> float:
        return self.rounds_on_one / (self._all_rounds or 1)

    @property
    def drags_on_one(self) -> bool:
        return self.fights == 1 and self.share_on_one > 1 / 2

    @property
    def _all_rounds(self) -> int:
        return sum(rounds * count for (_, rounds), count in self.lengths.items())

    @property
    def margin(self) -> float:
        """The widest 95% margin of any of the chances."""
        shares = [count / self.plays for count in (*self.outs.values(), *self.wins.values())]
        return max(margin_of(share, self.plays) for share in (*map(self.chance, Ending), *shares))

    def chance(self, ending: Ending) -> float:
        return sum(count for (how, _), count in self.lengths.items() if how is ending) / self.plays

    def goes_out(self, agent: int) -> float:
        return self.outs[agent] / self.plays

    def gets_past(self, encounter: int) -> float:
        return self.wins[encounter] / self.plays


def margin_of(share: float, plays: int) -> float:
    """To the far end of Wilson's interval, which unlike the usual formula stays honest near 0 and 1."""
    pull = Z_95**2 / plays
    centre = (share + pull / 2) / (1 + pull)
    return abs(centre - share) + sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
