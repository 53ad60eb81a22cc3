"""Turns a campaign's rows into questions. `wait` is as in `ForecastQueue.answers`."""

from collections.abc import Sequence
from functools import partial

from django.db.models import QuerySet

from rules.bears import sheet
from rules.bears.forecast.figures import Figures
from rules.bears.forecast.playing import Opposition, Question, forecast
from rules.bears.forecast.proposals import Difficulty, Proposal, propose
from vtt.campaigns.forecasts import answers
from vtt.campaigns.forecasts.runs import run_through
from vtt.campaigns.models import Campaign, Encounter


def figures_for(campaign: Campaign, questions: Sequence[Question], wait: bool) -> list[Figures]:
    for question in questions:
        question.check()
    return answers.queue.answers(campaign.pk, [partial(forecast, one) for one in questions], wait)


def proposal_for(
    encounter: Encounter, party: Sequence[sheet.Character], difficulty: Difficulty, wait: bool
) -> Proposal:
    # Named bears come first in the line-up.
    named = opposition_of(encounter).bears[: encounter.bears.exclude(kind=None).count()]
    kept = Opposition(named, encounter.ambush)
    job = partial(propose, encounter.campaign.house_rules, party, kept, difficulty)
    return answers.queue.answers(encounter.campaign_id, [job], wait)[0]


def opposition_of(encounter: Encounter) -> Opposition:
    return Opposition(tuple(bear for bear, _ in encounter.line_up()), encounter.ambush)


def run_of(campaign: Campaign) -> dict[Encounter, Opposition]:
    scenes = campaign.scenes.filter(archived=False).prefetch_related(
        "encounters__bears__kind", "encounters__bears__items", "encounters__foes__kind"
    )
    return dict(run_through(((scene.rest, scene.encounters.all()) for scene in scenes), opposition_of))


def in_the_run(campaign: Campaign) -> QuerySet[Encounter]:
    return campaign.encounters.filter(scene__archived=False).order_by(
        "scene__position", "scene__pk", "position", "pk"
    )
