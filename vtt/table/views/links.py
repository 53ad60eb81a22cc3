"""The links that lead to a table, for handing out."""

from dataclasses import dataclass

import segno
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.accounts.links import shareable
from vtt.rooms.viewers import Audience
from vtt.table.views.access import seated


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


@never_cache
@require_safe
def drawer(request: HttpRequest, key: str) -> HttpResponse:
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
