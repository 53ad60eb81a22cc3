"""What a forecast is asked: which party, against which foes. `wait` is as in `ForecastQueue.answers`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from typing import TypeVar

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rules.bears import sheet
from rules.bears.forecast.figures import Figures
from rules.bears.forecast.playing import Opposition, Question, forecast
from rules.bears.forecast.proposals import Difficulty, Proposal, propose
from rules.bears.gear import item_called
from rules.bears.sheet import Character, Readiness, new_agent
from rules.bears.stats import Stat
from vtt.campaigns.forecasts import answers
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


def fresh(agent: Character) -> Character:
    return replace(agent, stats=agent.full, now=Readiness())


def made_up_to(size: int, agents: Sequence[Character]) -> list[Character]:
    """The first so many agents, and typical ones if there are too few."""
    party = list(agents[:size])
    sheets = _typical_sheets()
    for n, (name, stats, skilled, picks) in enumerate(islice(cycle(sheets), size - len(party))):
        lap = n // len(sheets) + 1
        party.append(
            new_agent(
                f"typical-{n}",
                name if lap == 1 else f"{name} {lap}",
                dict(zip(Stat, stats, strict=True)),
                {skilled: name},
                [item_called(pick) for pick in picks],
            )
        )
    return party


def _typical_sheets() -> list[tuple[str, tuple[int, ...], Stat, tuple[str, ...]]]:
    return [
        (_("Typical brawler"), (4, 3, 1, 2), Stat.POWER, ("sabre", "car")),
        (_("Typical talker"), (2, 3, 4, 1), Stat.CHARM, ("sunglasses", "car")),
        (_("Typical sharpshooter"), (3, 4, 2, 1), Stat.SPEED, ("sunglasses", "car")),
        (_("Typical scholar"), (3, 2, 1, 4), Stat.DBK, ("sabre", "computer")),
    ]


AnyEncounter = TypeVar("AnyEncounter")


def run_through(
    scenes: Iterable[tuple[bool, Iterable[AnyEncounter]]], opposition_of: Callable[[AnyEncounter], Opposition]
) -> Iterator[tuple[AnyEncounter, Opposition]]:
    """Each scene is whether it has a rest, and its encounters. One with no foes yet is passed over."""
    rested = False
    for rest, encounters in scenes:
        rested |= rest
        for encounter in encounters:
            if (opposition := opposition_of(encounter)).bears:
                yield encounter, replace(opposition, after_rest=rested)
                rested = False
