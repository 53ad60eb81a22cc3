"""Trying a campaign's fights alone, on a copy, against bears that play themselves."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rules import limits
from rules.bears.recruits import random_agent
from rules.dice.sources import SecureDice
from vtt.campaigns.access import campaigns_of, gm_of
from vtt.campaigns.adventures import ADVENTURES, copy_adventure
from vtt.campaigns.copies import duplicate
from vtt.campaigns.models import Campaign, Character
from vtt.campaigns.stored_game import editing
from vtt.rooms.models import new_key
from vtt.table.recruits import unused_portrait

ROOM_FOR_SUFFIX = 20


@require_POST
def try_campaign(request: HttpRequest, pk: int) -> HttpResponse:
    original = get_object_or_404(campaigns_of(request), pk=pk)
    return _rehearse(duplicate(original, gm_of(request)))


@require_POST
def try_adventure(request: HttpRequest, slug: str) -> HttpResponse:
    gm = gm_of(request)
    if slug not in ADVENTURES:
        raise Http404
    return _rehearse(copy_adventure(slug, gm, "equal_succeeds" in request.POST))


def _rehearse(copy: Campaign) -> HttpResponse:
    with editing(copy):
        name = Truncator(copy.name).chars(limits.NAME_LENGTH - ROOM_FOR_SUFFIX)
        copy.name = (_("%(name)s (alone)") % {"name": name})[: limits.NAME_LENGTH]
        copy.bears_play = copy.bears_answer = True
        copy.save()
        copy.cast.update(wounds={})
        _muster(copy)
        first_fight = copy.scenes.filter(archived=False, encounters__isnull=False).first()
        copy.play.scene = first_fight or copy.play.scene
        copy.play.save()
    return redirect(copy)


def _muster(copy: Campaign) -> None:
    """The agents at the table; with none there, the ready-made ones, and then strangers."""
    agents = copy.cast.filter(kind=None)
    if agents.filter(at_table=True).exists():
        return
    ready = list(agents.filter(claimable=True).values_list("pk", flat=True)[: copy.party_size])
    agents.filter(pk__in=ready).update(at_table=True)
    for number in range(len(ready) + 1, copy.party_size + 1):
        stranger = random_agent(new_key(), _("Agent %(number)s") % {"number": number}, SecureDice())
        Character.enlist(copy, stranger, at_table=True, portrait=unused_portrait(copy))
