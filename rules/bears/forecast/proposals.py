"""Finds a set of standard bears that gives a party an easy, a fair or a deadly fight."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from rules import limits
from rules.bears.forecast.conditions import Conditions
from rules.bears.forecast.figures import Figures
from rules.bears.forecast.playing import SEED, QuickDice, forecast, play_out
from rules.bears.forecast.questions import Question
from rules.bears.kinds import KINDS
from rules.bears.sheet import new_bear
from rules.refusal import Refusal


class Difficulty(StrEnum):
    EASY = "easy"
    FAIR = "fair"
    DEADLY = "deadly"


# The party's chance to win: what is aimed at, and how far from it still deserves the name.
AIMS = {Difficulty.EASY: (0.95, 0.04), Difficulty.FAIR: (0.75, 0.08), Difficulty.DEADLY: (0.35, 0.12)}
# Each is made up to strength with basic bears.
CORES = (
    (),
    ("advanced",),
    ("ninja",),
    ("kingpin",),
    ("advanced", "advanced"),
    ("advanced", "ninja"),
    ("kingpin", "advanced"),
    ("kingpin", "ninja"),
    ("ninja", "ninja"),
    ("advanced", "advanced", "advanced"),
    ("kingpin", "advanced", "ninja"),
)
GLANCE, SECOND_LOOK, SHORTLIST = 120, 800, 4
FIGHTERS_AT_FULL_CARE = 10
MOST_WORK = 15_000_000

Mix = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Proposal:
    counts: Mapping[str, int]  # by standard kind, in the order in which they line up
    figures: Figures
    on_target: bool  # or else only the nearest that there is


def difficulty_of(figures: Figures) -> Difficulty:
    return min(Difficulty, key=lambda difficulty: abs(AIMS[difficulty][0] - figures.win))


def propose(kept: Question, difficulty: Difficulty) -> Proposal:
    """The bears of the question's one encounter stay, with its effects, and count towards the difficulty."""
    party, (staying,) = kept.party, kept.ahead
    aim, leeway = AIMS[difficulty]
    known = Conditions(kept.game.rules, MOST_WORK)
    room = limits.CAST_SIZE - len(kept.game.cast) - len(staying.bears)
    care = min(1, FIGHTERS_AT_FULL_CARE / (2 * len(party) + len(staying.bears) or 1))

    def question(mix: Mix) -> Question:
        added = (new_bear(f"new-{n}", "", KINDS[kind], items=KINDS[kind].kit) for n, kind in enumerate(mix))
        return replace(kept, ahead=(replace(staying, bears=(*staying.bears, *added)),))

    @cache
    def win(mix: Mix, plays: int) -> float:
        if not mix and not staying.bears:
            return 1
        return play_out(question(mix), known, max(1, round(plays * care)), QuickDice(SEED + plays)).win

    def either_side_of_the_aim(core: Mix) -> list[Mix]:
        mixes = [(*core, *["basic"] * n) for n in range(min(room - len(core), 2 * len(party) + 2) + 1)]
        first_too_hard = bisect_left(mixes, True, key=lambda mix: win(mix, GLANCE) < aim)
        return mixes[max(first_too_hard - 1, 0) : first_too_hard + 1]

    def merit(mix: Mix) -> tuple[int, float]:
        """Of those well within the leeway, the most varied is best."""
        miss = abs(win(mix, SECOND_LOOK) - aim)
        return len(set(mix)) if miss <= leeway / 2 else 0, -miss

    question(() if staying.bears else ("basic",)).check()
    near = [mix for core in CORES for mix in either_side_of_the_aim(core) if mix or staying.bears]
    if not near:
        raise Refusal("table_full", "A table holds %(most)s characters at most.", most=limits.CAST_SIZE)
    best = max(sorted(near, key=lambda mix: abs(win(mix, GLANCE) - aim))[:SHORTLIST], key=merit)
    figures = forecast(question(best))
    too_easy = figures.win > aim + leeway and difficulty is not Difficulty.EASY
    return Proposal(Counter(best), figures, figures.win >= aim - leeway and not too_easy)
