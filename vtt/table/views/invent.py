"""The drawer in which the GM adds to the campaign without leaving the table."""

from django import forms
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from rules import limits
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.accounts.models import new_token
from vtt.accounts.visitors import visitor
from vtt.campaigns.access import campaigns_of
from vtt.campaigns.admin.handouts import HandoutForm
from vtt.campaigns.backdrops import BACKDROPS
from vtt.campaigns.images import LONGEST_SIDE
from vtt.campaigns.models import Campaign
from vtt.campaigns.models.cast import AGENT_PORTRAITS, SIDES
from vtt.core.rate_limits import TooFast
from vtt.core.responses import plain_text
from vtt.maps.importer.forms import BlankForm
from vtt.rooms.actions import ACTIONS, cleaned, perform
from vtt.rooms.reads import read_only
from vtt.rooms.viewers import Audience, Viewer
from vtt.rooms.views import KEY_LENGTH
from vtt.rooms.writes import writing
from vtt.table.access import seated
from vtt.table.inventions import BLANK_MAP, INVENTIONS, Idea
from vtt.table.table import Table


class InventionForm(forms.Form):
    what = forms.ChoiceField(choices=[(name, name) for name in INVENTIONS])
    once = forms.SlugField(max_length=KEY_LENGTH)  # the same for all of one drawer's buttons
    during = forms.CharField(required=False)  # the key of the open scene


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def drawer(request: HttpRequest, key: str) -> HttpResponse:
    """A POST is answered as an action is. It isn't one, because a picture is re-encoded outside the lock."""
    with read_only():
        table, viewer = _own_table(request, key)
        if request.method != "POST":
            return render(request, "table/invent/drawer.html", _context(table))
    try:
        ACTIONS.spend(viewer.id)
        is_handout = cleaned(InventionForm(request.POST))["what"] == "handout"
        _save(request, key, HandoutForm.data_from(request) if is_handout else request.POST.copy())
    except TooFast as refusal:
        return refusal.mark(plain_text(explain(refusal), 429))
    except Refusal as refusal:
        return plain_text(explain(refusal), 409)
    return HttpResponse(status=204)


def _own_table(request: HttpRequest, key: str) -> tuple[Table, Viewer]:
    table, viewer = seated(request, key)
    if viewer.audience is not Audience.GM or not campaigns_of(request).filter(room=table.room).exists():
        raise PermissionDenied
    return table, viewer


def _save(request: HttpRequest, key: str, data: QueryDict) -> None:
    asked = cleaned(InventionForm(data))
    with writing(key) as write:
        table, viewer = _own_table(request, key)
        _, is_new = write.room.idempotency_keys.get_or_create(author=viewer.id, key=asked["once"])
        if not is_new:
            return
        campaign = table.campaign
        scene = campaign.scenes.filter(key=asked["during"]).first()
        if asked["during"] and scene is None:  # it has been deleted since
            scene = campaign.play.scene
        if then := INVENTIONS[asked["what"]](Idea(campaign, scene, data)):
            perform(key, visitor(request.user, request.session, key), *then)


def _context(table: Table) -> dict[str, object]:
    return {
        "room": table.room,
        "once": new_token(),
        "scene": table.campaign.play.scene,
        "players": table.setup.players,
        "backdrops": BACKDROPS.items(),
        "blank_map": BLANK_MAP,
        "blank": BlankForm(auto_id="invent-%s"),
        "portraits": AGENT_PORTRAITS.items(),
        "new_face": _new_face(table.campaign),
        "sides": SIDES.items(),
        "limits": limits,
        "most_bytes": settings.MAX_REQUEST_BYTES // 2,
        "longest_side": LONGEST_SIDE,
    }


def _new_face(campaign: Campaign) -> str:
    """The one that is worn least. Players take theirs from the front, so ties go to the back."""
    worn = list(campaign.cast.values_list("portrait", flat=True))
    return min(reversed(AGENT_PORTRAITS), key=worn.count)
