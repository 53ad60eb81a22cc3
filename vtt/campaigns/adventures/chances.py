"""Each adventure's chances of a win. They take seconds to work out, so `forecast_adventures` stores them."""

import json
from functools import cache
from math import prod
from pathlib import Path

from rules.bears.forecast.playing import PLAYS, Opposition, Question, forecast
from rules.bears.game import HouseRules
from vtt.campaigns.archive.format import Document
from vtt.campaigns.forecasts.documents import party_of, run_of

FILE = Path(__file__).with_name("chances.json")
READINGS = {"as_written": False, "equal_succeeds": True}

Chances = dict[str, dict[str, float]]  # by reading of "under", then opener, finale and evening


def worked_out(document: Document, plays: int = PLAYS) -> Chances:
    return {reading: _chances(document, equal, plays) for reading, equal in READINGS.items()}


@cache
def on_file() -> dict[str, Chances]:
    by_slug: dict[str, Chances] = json.loads(FILE.read_text(encoding="utf-8"))
    return by_slug


def _chances(document: Document, equal_succeeds: bool, plays: int) -> dict[str, float]:
    rules = HouseRules(equal_succeeds, document.bonuses_stack)
    party = party_of(document, document.party_size)

    def win(*ahead: Opposition) -> float:
        return forecast(Question.about(rules, party, *ahead), plays).win

    run = run_of(document)
    # A product of the stretches between rests, so that sampling noise can't put it above the finale's chance.
    evening = prod(win(*stretch) for stretch in _between_rests(run))
    chances = {"opener": win(run[0]), "finale": win(run[-1]), "evening": evening}
    return {name: round(chance, 3) for name, chance in chances.items()}


def _between_rests(run: list[Opposition]) -> list[list[Opposition]]:
    stretches: list[list[Opposition]] = []
    for opposition in run:
        if opposition.after_rest or not stretches:
            stretches.append([])
        stretches[-1].append(opposition)
    return stretches
