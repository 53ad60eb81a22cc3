"""The forecast's page, and the fragments that other pages fetch. A fragment says why it has no figures."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.contrib import admin, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rules import limits
from rules.bears.forecast.proposals import Difficulty
from rules.bears.forecast.questions import Question
from rules.bears.sheet import Character
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns.access import campaigns_of
from vtt.campaigns.forecasts import questions
from vtt.campaigns.forecasts.display import Reading
from vtt.campaigns.forecasts.forms import FoesForm, PartyForm
from vtt.campaigns.forecasts.questions import Preparation
from vtt.campaigns.models import Campaign, Encounter, Kind
from vtt.campaigns.models.cast import STANDARD_KINDS
from vtt.campaigns.stored_game import editing
from vtt.core.responses import plain_text


@require_safe
def campaign_page(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = _campaign(request, pk)
    form = PartyForm(campaign, request.GET)
    run = list(questions.in_the_run(campaign).select_related("scene"))
    others = campaign.encounters.exclude(pk__in=questions.in_the_run(campaign)).select_related("scene")
    context = {
        "title": _("Forecast"),
        "campaign": campaign,
        "form": form,
        "chosen": {agent.id for agent in form.party},
        "sizes": range(1, limits.PARTY_SIZE + 1),
        "query": "" if form.errors else _kept(request, "agents", "size", "wounded"),
        "has_run": len(run) > 1,
        "encounters": [*run, *others],
    }
    return render(request, "campaigns/forecast/page.html", admin.site.each_context(request) | context)


@never_cache
@require_safe
def encounter_card(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = _encounter(request, pk)
    form = PartyForm(encounter.campaign, request.GET)

    def ask() -> Question:
        question = Preparation(encounter.campaign, form.as_they_stand).question(_party(form), encounter)
        if not question.ahead[0].bears:
            raise Refusal("no_foes", "This encounter has no foes. Add some, or have them chosen for you.")
        return question

    return _card(
        request,
        encounter.campaign,
        ask,
        title=encounter.title,
        wounded=form.as_they_stand,
        encounter=encounter,
        applied=request.GET.get("applied") == "1",
    )


@never_cache
@require_safe
def run_card(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = _campaign(request, pk)
    form = PartyForm(campaign, request.GET)
    # Lazy, so that `_card` catches and shows a refusal.
    run = cache(lambda: Preparation(campaign, form.as_they_stand).path(_party(form)).run)
    return _card(
        request,
        campaign,
        run,
        lambda: [one.title for one in run().ahead],
        title=_("The whole run"),
        wounded=form.as_they_stand,
    )


@never_cache
@require_safe
def table_card(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = _campaign(request, pk)
    question = Preparation(campaign).under_way()
    return _card(
        request,
        campaign,
        lambda: question,
        title=_("The fight as it stands"),
        wounded=True,
        under_way=question.game.encounter,
    )


@never_cache
@require_safe
def proposal(request: HttpRequest, pk: int, difficulty: str) -> HttpResponse:
    encounter = _encounter(request, pk)
    if difficulty not in set(Difficulty):
        raise Http404
    context: dict[str, Any] = {"encounter": encounter, "leaves_the_page": _on_a_form(request)}
    try:
        form = PartyForm(encounter.campaign, request.GET)
        question = Preparation(encounter.campaign, form.as_they_stand).question(_party(form), encounter)
        found = questions.proposal_for(encounter.campaign, question, Difficulty(difficulty), _waits(request))
    except TimeoutError:
        return _not_yet(request, saying=_("Auditioning bears…"))
    except Refusal as refusal:
        context["problem"] = explain(refusal)
    else:
        context |= {
            "proposal": found,
            "reading": Reading(found.figures),
            "foes": [(count, STANDARD_KINDS[kind], f"bears/{kind}") for kind, count in found.counts.items()],
            "query": "&".join(filter(None, [urlencode(found.counts), _card_query(request)])),
        }
    return render(request, "campaigns/forecast/proposal.html", context)


@require_POST
def apply(request: HttpRequest, pk: int) -> HttpResponse:
    """The foes are in the address: the button may stand inside another form, whose fields are sent too."""
    encounter = _encounter(request, pk)
    form = FoesForm(request.GET)
    named = encounter.bears.count()
    if not form.is_valid() or not 1 <= named + sum(form.cleaned_data.values()) <= limits.CAST_SIZE:
        problem = _("An encounter holds from 1 to %(most)s foes.") % {"most": limits.CAST_SIZE}
        return plain_text(problem, 400)
    with editing(encounter.campaign):
        encounter = _encounter(request, pk)
        encounter.foes.all().delete()
        for kind, count in form.cleaned_data.items():
            encounter.foes.create(kind=Kind.objects.get(campaign=None, name=kind), count=count)
    if request.GET.get("back") == "1":
        messages.success(request, _("The encounter has its new bears."))
        return redirect("admin:campaigns_encounter_change", pk)
    card = f"{reverse('encounter-forecast', args=[pk])}?applied=1&{_card_query(request)}"
    response = _not_yet(
        request, address=card, title=encounter.title, applied=True, in_drawer=request.GET.get("drawer") == "1"
    )
    response["HX-Trigger"] = "foes-changed"
    return response


def _card(
    request: HttpRequest,
    campaign: Campaign,
    ask: Callable[[], Question],
    stages: Callable[[], Sequence[str]] = list,
    **context: Any,
) -> HttpResponse:
    brief = request.GET.get("brief") == "1"
    context |= {"in_drawer": request.GET.get("drawer") == "1", "query": _card_query(request)}
    try:
        question = ask()
        asked = [question] if brief else [question, question.switched]
        figures = questions.figures_for(campaign, asked, _waits(request))
        reading = Reading(figures[0], question.party)
        context |= {"reading": reading, "rules": question.game.rules, "progress": reading.progress(stages())}
        if not brief:
            context["other"] = Reading(figures[1])
    except TimeoutError:
        return _not_yet(request, **({} if brief else context))
    except Refusal as refusal:
        context["problem"] = explain(refusal)
    return render(request, f"campaigns/forecast/{'brief' if brief else 'card'}.html", context)


def _waits(request: HttpRequest) -> bool:
    """htmx is told to ask again, so as not to hold one of the few connections that a browser allows."""
    return "HX-Request" not in request.headers


def _not_yet(request: HttpRequest, **context: Any) -> HttpResponse:
    return render(request, "campaigns/forecast/not_yet.html", {"address": request.get_full_path()} | context)


def _campaign(request: HttpRequest, pk: int) -> Campaign:
    return get_object_or_404(campaigns_of(request), pk=pk)


def _encounter(request: HttpRequest, pk: int) -> Encounter:
    return get_object_or_404(Encounter, campaign__in=campaigns_of(request), pk=pk)


def _party(form: PartyForm) -> list[Character]:
    if form.problems:
        raise Refusal("bad_party", "%(cause)s", cause=form.problems[0])
    return form.party


def _card_query(request: HttpRequest) -> str:
    return _kept(request, "agents", "size", "wounded", "drawer")


def _kept(request: HttpRequest, *names: str) -> str:
    return urlencode([(name, value) for name in names for value in request.GET.getlist(name) if value])


def _on_a_form(request: HttpRequest) -> bool:
    """An admin form that lists the encounter's rows can't be saved once they have been replaced."""
    path = urlsplit(request.headers.get("HX-Current-URL", "")).path
    return path.startswith(reverse("admin:index") + "campaigns/encounter/") and path.endswith("/change/")
