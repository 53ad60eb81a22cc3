"""The table's page, and the drawers that it fetches when they are opened."""

from dataclasses import dataclass

import segno
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rules.bears.choices import receivers
from rules.bears.stats import ATTACK_STATS, Stat
from rules.wording.bears import signed, stat_name
from vtt.accounts.links import shareable
from vtt.accounts.visitors import passes, visitor
from vtt.campaigns.access import gm_of
from vtt.campaigns.adventures import copy_adventure
from vtt.campaigns.models import Campaign
from vtt.maps.panels import LAYERS
from vtt.rooms.models import Room
from vtt.rooms.reads import snapshot
from vtt.rooms.viewers import Audience, Crowd, Viewer
from vtt.rooms.views import room_page
from vtt.table.panels.controls import controls_of
from vtt.table.panels.sheets import sheet_of
from vtt.table.table import Table

COMMON_MODIFIERS = (-1, 1, 2)


@dataclass(frozen=True)
class Link:
    address: str

    @property
    def qr_code(self) -> str:
        return mark_safe(segno.make(self.address).svg_inline(omitsize=True, light="#fff", border=2))

    @property
    def is_local(self) -> bool:
        return self.address.split("/")[2].rsplit(":", 1)[0] in ("localhost", "127.0.0.1", "[::1]")


def link_to(request: HttpRequest, name: str, token: str) -> Link:
    return Link(shareable(reverse(name, args=[token]), request))


@require_POST
@login_required
def bar_fight(request: HttpRequest) -> HttpResponse:
    return redirect(copy_adventure("bar", gm_of(request), "equal_succeeds" in request.POST))


@require_safe
def table_page(request: HttpRequest, key: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, room__key=key)
    is_gm = campaign.gms.filter(pk=request.user.pk or 0).exists()
    invitation = link_to(request, "join", campaign.invitation) if is_gm else None
    seat = None if is_gm else campaign.seats.filter(token=passes(request).get(key, "")).first()
    context = {"campaign": campaign, "invitation": invitation, "seat": seat, "layers": LAYERS}
    return room_page(request, key, "table/table.html", context)


@never_cache
@require_safe
def character_drawer(request: HttpRequest, key: str, who: str) -> HttpResponse:
    """Everything that the GM can do for one character, or to them."""
    with snapshot():
        table, viewer = seated(request, key)
        if viewer.audience is not Audience.GM:
            raise PermissionDenied
        character = table.game.find(who)
        if character is None:
            raise Http404
        context = {
            "room": table.campaign.room,
            "encounter": table.game.encounter,
            "row": table.stored.rows[who],
            "sheet": sheet_of(table, table.game, character, Crowd()),
            "controls": controls_of(table, table.game, character, viewer.audience),
            "receivers": receivers(table.game, character),
            "modifiers": [(amount, signed(amount)) for amount in COMMON_MODIFIERS],
            "other_stats": [(stat, stat_name(stat)) for stat in Stat if stat not in ATTACK_STATS],
        }
        return render(request, "table/character_drawer.html", context)


@never_cache
@require_safe
def links_drawer(request: HttpRequest, key: str) -> HttpResponse:
    """The GM sees every link; a player, their own."""
    table, viewer = seated(request, key)
    campaign = table.campaign
    if seat := table.seat_of(viewer):
        return render(request, "table/own_link_drawer.html", {"link": link_to(request, "seat", seat.token)})
    if viewer.audience is not Audience.GM:
        raise PermissionDenied
    context = {
        "room": campaign.room,
        "invitation": link_to(request, "join", campaign.invitation),
        "onlookers": link_to(request, "look-on", campaign.onlookers),
        "seats": [(seat, link_to(request, "seat", seat.token)) for seat in table.seats],
    }
    return render(request, "table/links_drawer.html", context)


def seated(request: HttpRequest, key: str) -> tuple[Table, Viewer]:
    table = Table(get_object_or_404(Room, key=key, kind="table"))
    viewer = table.viewer(visitor(request.user, request.session, key))
    if viewer is None:
        raise PermissionDenied
    return table, viewer
