"""The forecast's page, and the fragments that other pages fetch. A fragment says why it has no figures."""

from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules import limits
from rules.bears.effects import When
from rules.bears.forecast.omissions import left_out
from rules.bears.forecast.paths import Path
from rules.bears.forecast.questions import Question
from rules.bears.sheet import Character
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns.access import campaigns_of, mission_asked_for
from vtt.campaigns.forecasts import questions
from vtt.campaigns.forecasts.display import Reading, omissions_in_words
from vtt.campaigns.forecasts.forms import PartyForm
from vtt.campaigns.forecasts.questions import Preparation
from vtt.campaigns.models import Campaign, Effect, Encounter, Mission
from vtt.core.responses import is_htmx


@require_safe
def campaign_page(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = _campaign(request, pk)
    form = PartyForm(campaign, request.GET)
    mission = mission_asked_for(request, campaign)
    run = list(questions.in_the_run(mission).select_related("scene"))
    others = mission.encounters.exclude(pk__in=questions.in_the_run(mission)).select_related("scene")
    context = {
        "title": _("Forecast"),
        "campaign": campaign,
        "mission": mission,
        "missions": campaign.missions.all(),
        "form": form,
        "chosen": {agent.id for agent in form.party},
        "sizes": range(1, limits.PARTY_SIZE + 1),
        "query": "" if form.errors else _kept(request, "agents", "size", "wounded"),
        "forks": _forks(mission),
        "choices": request.GET.getlist("choose"),
        "run_query": _kept(request, "choose", "mission"),
        "has_run": len(run) > 1,
        "encounters": [*run, *others],
    }
    return render(request, "campaigns/forecast/page.html", admin.site.each_context(request) | context)


@never_cache
@require_safe
def encounter_card(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = encounter_of(request, pk)
    form = PartyForm(encounter.campaign, request.GET)
    prepared = Preparation(encounter.campaign, form.as_they_stand)
    return _card(
        request,
        prepared,
        lambda: with_foes(prepared.question(party_of(form), encounter)),
        title=encounter.title,
        wounded=form.as_they_stand,
        encounter=encounter,
        applied=request.GET.get("applied") == "1",
        shortening=request.GET.get("shorter") == "1",
        at_the_table=request.GET.get("wounded") == "1",
    )


@never_cache
@require_safe
def run_card(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = _campaign(request, pk)
    form = PartyForm(campaign, request.GET)
    prepared = Preparation(campaign, form.as_they_stand)
    mission, choices = mission_asked_for(request, campaign), list(filter(None, request.GET.getlist("choose")))
    # Lazy, so that `_card` catches and shows a refusal.
    path = cache(lambda: prepared.path(mission, party_of(form), choices))
    return _card(
        request, prepared, lambda: path().run, path, title=_("The whole run"), wounded=form.as_they_stand
    )


@never_cache
@require_safe
def table_card(request: HttpRequest, pk: int) -> HttpResponse:
    prepared = Preparation(_campaign(request, pk))
    question = prepared.under_way()
    return _card(
        request,
        prepared,
        lambda: question,
        title=_("The fight as it stands"),
        wounded=True,
        under_way=question.game.encounter,
    )


def _card(
    request: HttpRequest,
    prepared: Preparation,
    ask: Callable[[], Question],
    path: Callable[[], Path] | None = None,
    **context: Any,
) -> HttpResponse:
    brief = request.GET.get("brief") == "1"
    context |= {"in_drawer": request.GET.get("drawer") == "1", "query": card_query(request)}
    try:
        question = ask()
        asked = [question] if brief else [question, question.switched]
        figures = questions.figures_for(prepared.campaign, asked, waits(request))
        reading = Reading(figures[0], question.party)
        omissions = left_out(question, prepared.script, prepared.homes, is_run=bool(path))
        context |= {
            "reading": reading,
            "rules": question.game.rules,
            "omissions": omissions_in_words(omissions, brief),
        }
        if path:
            context |= {"path": path(), "progress": reading.progress(one.title for one in question.ahead)}
        if not brief:
            context["other"] = Reading(figures[1])
    except TimeoutError:
        return not_yet(request, **({} if brief else context))
    except Refusal as refusal:
        context["problem"] = explain(refusal)
    return render(request, f"campaigns/forecast/{'brief' if brief else 'card'}.html", context)


def with_foes(question: Question) -> Question:
    if not question.ahead[0].foes:
        raise Refusal("no_foes", "This encounter has no foes. Add some, or have them chosen for you.")
    return question


def waits(request: HttpRequest) -> bool:
    """htmx is told to ask again, so as not to hold one of the few connections that a browser allows."""
    return not is_htmx(request)


def not_yet(request: HttpRequest, **context: Any) -> HttpResponse:
    return render(request, "campaigns/forecast/not_yet.html", {"address": request.get_full_path()} | context)


def _forks(mission: Mission) -> dict[str, list[str]]:
    """The words of each scene's choices, by its title."""
    forks: dict[str, list[str]] = {}
    rows = Effect.objects.filter(when=When.CHOICE, scene__mission=mission, scene__archived=False)
    for title, words in dict.fromkeys(rows.values_list("scene__title", "cue")):
        forks.setdefault(title, []).append(words)
    return forks


def _campaign(request: HttpRequest, pk: int) -> Campaign:
    return get_object_or_404(campaigns_of(request), pk=pk)


def encounter_of(request: HttpRequest, pk: int) -> Encounter:
    return get_object_or_404(Encounter, campaign__in=campaigns_of(request), pk=pk)


def party_of(form: PartyForm) -> list[Character]:
    if form.problems:
        raise Refusal("bad_party", "%(cause)s", cause=form.problems[0])
    return form.party


def card_query(request: HttpRequest) -> str:
    return _kept(request, "agents", "size", "wounded", "drawer")


def _kept(request: HttpRequest, *names: str) -> str:
    return urlencode([(name, value) for name in names for value in request.GET.getlist(name) if value])
