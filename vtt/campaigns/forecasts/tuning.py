"""Proposals that change an encounter, and the views that apply them.

What to apply is in the address: the button may stand inside another form, whose fields are sent too.
"""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rules import limits
from rules.bears.forecast.proposals import Difficulty
from rules.bears.forecast.questions import Opposition, Question
from rules.bears.forecast.shortening import Lever, boss_of, triggers_for
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns.forecasts import questions
from vtt.campaigns.forecasts.display import LEVER_NAMES, Reading, changes_in_words
from vtt.campaigns.forecasts.forms import ChangesForm, FoesForm, PartyForm
from vtt.campaigns.forecasts.questions import Preparation
from vtt.campaigns.forecasts.views import card_query, encounter_of, not_yet, party_of, waits, with_foes
from vtt.campaigns.models import Encounter, Kind
from vtt.campaigns.models.cast import STANDARD_KINDS
from vtt.campaigns.stored_game import editing
from vtt.core.responses import plain_text

Context = dict[str, Any]


@never_cache
@require_safe
def propose_foes(request: HttpRequest, pk: int, difficulty: str) -> HttpResponse:
    encounter = encounter_of(request, pk)
    if difficulty not in set(Difficulty):
        raise Http404

    def find(question: Question) -> Context:
        found = questions.proposal_for(encounter.campaign, question, Difficulty(difficulty), waits(request))
        row = f"{encounter.key}/"
        naming = encounter.campaign.effects.filter(Q(target__startswith=row) | Q(foe__startswith=row))
        return {
            "proposal": found,
            "reading": Reading(found.figures),
            "foes": [(count, STANDARD_KINDS[kind], f"bears/{kind}") for kind, count in found.counts.items()],
            "strands_effects": naming.exists(),
            "query": _query(request, dict(found.counts)),
        }

    return _proposal(request, encounter, "proposal", find, _("Auditioning bears…"))


@never_cache
@require_safe
def propose_shortening(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = encounter_of(request, pk)

    def find(question: Question) -> Context:
        found = questions.shortening_for(encounter.campaign, with_foes(question), waits(request))
        boss = boss_of(question.ahead[0])
        return {
            "before": Reading(found.before),
            "after": Reading(found.after),
            "changes": changes_in_words(question.ahead[0], found.changes, boss.true_name or boss.name),
            "query": _query(request, {lever.value: amount for lever, amount in found.changes.items()}),
        }

    return _proposal(request, encounter, "shortening", find, _("Looking for cuts…"))


@require_POST
def apply_foes(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = encounter_of(request, pk)
    form = FoesForm(request.GET)
    named = encounter.bears.count()
    if not form.is_valid() or not 1 <= named + sum(form.cleaned_data.values()) <= limits.CAST_SIZE:
        problem = _("An encounter holds from 1 to %(most)s foes.") % {"most": limits.CAST_SIZE}
        return plain_text(problem, 400)
    with editing(encounter.campaign):
        encounter = encounter_of(request, pk)
        encounter.foes.all().delete()
        for kind, count in form.cleaned_data.items():
            encounter.foes.create(kind=Kind.objects.get(campaign=None, name=kind), count=count)
    return _applied(request, encounter)


@require_POST
def apply_shortening(request: HttpRequest, pk: int) -> HttpResponse:
    """A second press adds nothing."""
    encounter = encounter_of(request, pk)
    form = ChangesForm(request.GET)
    if not (form.is_valid() and form.cleaned_data):
        problem = _("Name at least one change, each with an amount from 1 to %(most)s.")
        return plain_text(problem % {"most": limits.STAT_POINTS}, 400)
    with editing(encounter.campaign):
        encounter = encounter_of(request, pk)
        fight = Opposition(encounter.as_rules().foes, id=encounter.key)
        if not fight.foes:
            return plain_text(_("This encounter has no foes. Add some, or have them chosen for you."), 400)
        changes = {Lever(name): amount for name, amount in form.cleaned_data.items()}
        for trigger in triggers_for(fight, changes):
            effect = trigger.effect
            columns = {
                "when": trigger.when.value,
                "round": trigger.round,
                "foe": trigger.foe,
                "what": effect.what.value,
                "target": effect.target,
                "amount": effect.amount,
                "lasts": effect.lasts.value,
                "words": str(LEVER_NAMES.get(Lever(trigger.id), "")),
            }
            if not encounter.effects.filter(**columns).exists():
                encounter.effects.create(campaign=encounter.campaign, **columns)
    return _applied(request, encounter)


def _proposal(
    request: HttpRequest,
    encounter: Encounter,
    template: str,
    find: Callable[[Question], Context],
    saying: str,
) -> HttpResponse:
    context: Context = {"encounter": encounter}
    form = PartyForm(encounter.campaign, request.GET)
    try:
        context |= find(
            Preparation(encounter.campaign, form.as_they_stand).question(party_of(form), encounter)
        )
    except TimeoutError:
        return not_yet(request, saying=saying)
    except Refusal as refusal:
        context["problem"] = explain(refusal)
    return render(request, f"campaigns/forecast/{template}.html", context)


def _applied(request: HttpRequest, encounter: Encounter) -> HttpResponse:
    card = f"{reverse('encounter-forecast', args=[encounter.pk])}?applied=1&{card_query(request)}"
    response = not_yet(
        request, address=card, title=encounter.title, applied=True, in_drawer=request.GET.get("drawer") == "1"
    )
    response["HX-Trigger"] = "foes-changed"
    return response


def _query(request: HttpRequest, changes: dict[str, int]) -> str:
    return "&".join(filter(None, [urlencode(changes), card_query(request)]))
