"""Turns a campaign's rows into questions. `patience` is as in `answers.answer`."""

from collections.abc import Sequence

from django.db.models import QuerySet

from rules.bears import sheet
from rules.bears.forecast.figures import Figures
from rules.bears.forecast.playing import Opposition, Question, forecast
from rules.bears.forecast.proposals import Difficulty, Proposal, propose
from vtt.campaigns.forecasts.answers import answer
from vtt.campaigns.forecasts.runs import run_through
from vtt.campaigns.models import Campaign, Encounter


def figures_for(question: Question, patience: float | None) -> Figures:
    question.check()
    return answer(forecast, question, patience=patience)


def proposal_for(
    encounter: Encounter, party: Sequence[sheet.Character], difficulty: Difficulty, patience: float | None
) -> Proposal:
    # Named bears come first in the line-up.
    named = opposition_of(encounter).bears[: encounter.bears.exclude(kind=None).count()]
    kept = Opposition(named, encounter.ambush)
    return answer(propose, encounter.campaign.house_rules, party, kept, difficulty, patience=patience)


def opposition_of(encounter: Encounter) -> Opposition:
    return Opposition(tuple(bear for bear, _ in encounter.line_up()), encounter.ambush)


def run_of(campaign: Campaign) -> dict[Encounter, Opposition]:
    scenes = campaign.scenes.filter(archived=False).prefetch_related("encounters")
    return dict(run_through(((scene.rest, scene.encounters.all()) for scene in scenes), opposition_of))


def in_the_run(campaign: Campaign) -> QuerySet[Encounter]:
    return campaign.encounters.filter(scene__archived=False).order_by(
        "scene__position", "scene__pk", "position", "pk"
    )
