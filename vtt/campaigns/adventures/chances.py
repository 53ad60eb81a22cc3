"""Each adventure's chances of a win. They take seconds to work out, so `forecast_adventures` stores them."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rules.bears.forecast.playing import MOST_WORK, PLAYS, forecast
from vtt.campaigns.archive.format import Document
from vtt.campaigns.forecasts.documents import Outline

FILE = Path(__file__).with_name("chances.json")
READINGS = {"as_written": False, "equal_succeeds": True}

Chances = dict[str, dict[str, float]]  # by reading of "under", then opener, finale and evening


@dataclass(frozen=True)
class Evening:
    """The finale is the path's last fight, for a party that comes from the one before unhurt."""

    choices: tuple[str, ...]
    fights: tuple[str, ...]
    opener: float
    finale: float
    evening: float
    finale_rounds: int  # the median
    finale_out: float  # the share of agents' rounds that are spent out
    evening_out: float


def along(document: Document, choices: Collection[str] = (), plays: int = PLAYS) -> Evening:
    """`choices` are the words of choices to make in place of the first, and facts to take as remembered."""
    path = Outline(document).path(choices)
    opener, finale, evening = (
        forecast(one, plays, 10 * MOST_WORK) for one in (path.alone[0], path.alone[-1], path.run)
    )
    return Evening(
        path.choices,
        tuple(one.title for one in path.run.ahead),
        opener.win,
        finale.win,
        evening.win,
        finale.median_rounds,
        finale.share_out,
        evening.share_out,
    )


def worked_out(document: Document, plays: int = PLAYS) -> Chances:
    return {
        reading: _shown(along(document.model_copy(update={"equal_succeeds": equal}), plays=plays))
        for reading, equal in READINGS.items()
    }


@cache
def on_file() -> dict[str, Chances]:
    by_slug: dict[str, Chances] = json.loads(FILE.read_text(encoding="utf-8"))
    return by_slug


def _shown(figures: Evening) -> dict[str, float]:
    # Sampling noise could put the evening's chance above the finale's.
    evening = min(figures.evening, figures.finale)
    chances = {"opener": figures.opener, "finale": figures.finale, "evening": evening}
    return {name: round(chance, 3) for name, chance in chances.items()}
