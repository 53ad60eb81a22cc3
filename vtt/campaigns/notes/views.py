from collections import Counter
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.views.decorators import staff_member_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules import limits
from rules.bears.forecast.playing import forecast
from rules.bears.forecast.questions import Question
from rules.bears.game import Game
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns.access import campaigns_of, gm_of
from vtt.campaigns.admin.editor import editor_url
from vtt.campaigns.archive import format
from vtt.campaigns.forecasts import answers
from vtt.campaigns.forecasts.display import Reading
from vtt.campaigns.forecasts.documents import Outline
from vtt.campaigns.forecasts.forms import PartyForm
from vtt.campaigns.models import Mission
from vtt.campaigns.models.cast import STANDARD_KINDS
from vtt.campaigns.models.plot import STATS
from vtt.campaigns.notes.destinations import Destination
from vtt.campaigns.notes.files import MOST_BYTES, text_in
from vtt.campaigns.notes.lines import MOST_LETTERS
from vtt.campaigns.notes.reader import new_document
from vtt.campaigns.roster.views import ENCODINGS
from vtt.core import process_pool
from vtt.core.middleware import posted
from vtt.core.responses import is_htmx, plain_text
from vtt.core.zips import MB


@staff_member_required
@require_http_methods(["GET", "POST"])
def new_campaign(request: HttpRequest) -> HttpResponse:
    return _page(request, Destination(), title=_("Write it, or paste it"), action=_("Make the campaign"))


@staff_member_required
@require_http_methods(["GET", "POST"])
def new_mission(request: HttpRequest, pk: int) -> HttpResponse:
    destination = Destination(get_object_or_404(campaigns_of(request), pk=pk))
    return _page(request, destination, title=_("A mission from your notes"), action=_("Add the mission"))


@staff_member_required
@require_http_methods(["GET", "POST"])
def more_scenes(request: HttpRequest, pk: int) -> HttpResponse:
    mission = get_object_or_404(Mission, campaign__in=campaigns_of(request), pk=pk)
    title = _("More scenes for “%(mission)s”") % {"mission": mission}
    return _page(request, Destination(mission.campaign, mission), title=title, action=_("Add the scenes"))


def _page(request: HttpRequest, destination: Destination, **context: Any) -> HttpResponse:
    """The page's script posts the form by itself, so that no error can take the text away."""
    context |= {"campaign": destination.campaign, "text": posted(request, "text")}
    by_script = is_htmx(request)
    if request.method == "POST":
        try:
            notes = destination.read(context["text"], posted(request, "name"))
            document = notes.document.model_copy(update={"equal_succeeds": "equal_succeeds" in request.POST})
            if "preview" in request.POST:
                shown = {"notes": notes, "scenes": _scenes(document, destination), "destination": destination}
                return render(request, "campaigns/notes/preview.html", shown)
            campaign = destination.save(document, gm_of(request))
        except Refusal as refusal:
            if by_script:
                return JsonResponse({"refusal": explain(refusal)})
            context["fault"] = explain(refusal)
        else:
            messages.success(request, _("Your notes are on file."))
            address = reverse("admin:campaigns_campaign_change", args=[campaign.pk])
            if destination.campaign:
                address = editor_url(campaign.pk, destination.mission or campaign.missions.last())
            return JsonResponse({"address": address}) if by_script else redirect(address)
    context |= {
        "encodings": ENCODINGS,
        "most_letters": MOST_LETTERS,
        "most_bytes": MOST_BYTES,
        "too_big": _("That file is over the limit of %(most)s MB.") % {"most": MOST_BYTES // MB},
    }
    return render(request, "campaigns/notes/page.html", admin.site.each_context(request) | context)


def _scenes(document: format.Document, destination: Destination) -> list[tuple[object, ...]]:
    """Each with its tests and its fights, as they are shown."""
    looks: dict[str, tuple[object, str]]
    looks = {id: (label, f"bears/{id}") for id, label in STANDARD_KINDS.items()}
    looks |= {kind.id: (kind.name, kind.portrait) for kind in document.kinds}

    def shown(fight: format.Encounter) -> object:
        query = Counter(ambush=int(fight.ambush), equal_succeeds=int(document.equal_succeeds))
        query["campaign"] = destination.campaign.pk if destination.campaign else 0
        for row in fight.foes:
            query[row.kind] += row.count
        return {
            "ambush": fight.ambush,
            "foes": [(row.count, *looks[row.kind]) for row in fight.foes],
            "forecast": f"{reverse('notes-forecast')}?{urlencode(+query)}",
        }

    return [
        (scene, [(test, STATS[test.stat]) for test in scene.tests], list(map(shown, scene.encounters)))
        for scene in document.scenes
    ]


@staff_member_required
@require_POST
def as_text(request: HttpRequest) -> HttpResponse:
    """Turns a chosen file, or the clipboard's HTML, into text for the box. Nothing is stored."""
    file, encoding = request.FILES.get("file"), request.POST.get("encoding", "")
    if not file or encoding not in ("", *ENCODINGS):
        return plain_text(_("Choose a file first."), 400)
    try:
        text, guess = process_pool.run(text_in, file.read(MOST_BYTES + 1), encoding)
    except Refusal as refusal:
        return JsonResponse({"refusal": explain(refusal), "ask_encoding": refusal.code == "unknown_encoding"})
    return JsonResponse({"text": text, "ask_encoding": bool(guess or encoding)})


class FightForm(forms.Form):
    """A fight that is not stored: so many of each kind."""

    ambush = forms.BooleanField(required=False)
    equal_succeeds = forms.BooleanField(required=False)

    def __init__(self, query: QueryDict, kinds: list[str]) -> None:
        super().__init__(query)
        self.kinds = [kind for kind in query if kind in kinds]
        for kind in self.kinds:
            self.fields[kind] = forms.IntegerField(min_value=1, max_value=limits.CAST_SIZE)

    def clean(self) -> None:
        if not 1 <= sum(self.cleaned_data.get(kind, 0) for kind in self.kinds) <= limits.CAST_SIZE:
            raise forms.ValidationError("count")

    def as_encounter(self) -> format.Encounter:
        foes = [format.Foes(count=self.cleaned_data[kind], kind=kind) for kind in self.kinds]
        return format.Encounter(id="fight", title="-", ambush=self.cleaned_data["ambush"], foes=foes)


@never_cache
@require_safe
def fight_forecast(request: HttpRequest) -> HttpResponse:
    gm, pk = gm_of(request), request.GET.get("campaign")
    if pk is not None and not (pk.isdecimal() and len(pk) < 10):
        raise Http404
    campaign = get_object_or_404(campaigns_of(request), pk=pk) if pk else None
    kinds = Destination(campaign).kinds
    form = FightForm(request.GET, [*STANDARD_KINDS, *(kind.id for kind in kinds)])
    if not form.is_valid():
        return plain_text(_("An encounter holds from 1 to %(most)s foes.") % {"most": limits.CAST_SIZE}, 400)
    equal = form.cleaned_data["equal_succeeds"]
    document = new_document(name="-", kinds=kinds, encounters=[form.as_encounter()], equal_succeeds=equal)
    context: dict[str, object]
    try:
        outline = Outline(document)
        game = outline.game
        if campaign:
            game = Game(tuple(PartyForm(campaign, QueryDict()).party), campaign.house_rules)
        question = Question(game, tuple(outline.fights))
        question.check()
        # The queue takes campaigns in turn. One that isn't made yet queues under its GM.
        turn, waits = campaign.pk if campaign else -gm.pk, not is_htmx(request)
        (figures,) = answers.queue.answers(turn, [partial(forecast, question)], waits)
        context = {"reading": Reading(figures, question.party)}
    except TimeoutError:
        return render(request, "campaigns/forecast/not_yet.html", {"address": request.get_full_path()})
    except Refusal as refusal:
        context = {"problem": explain(refusal)}
    return render(request, "campaigns/forecast/brief.html", context)
