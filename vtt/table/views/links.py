"""The links that lead to a table, for handing out."""

from dataclasses import dataclass
from io import BytesIO

import segno
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from vtt.accounts.links import qr_code, shareable
from vtt.accounts.visitors import keep_pass
from vtt.rooms.viewers import Audience
from vtt.rooms.writes import writing
from vtt.table import seat_links
from vtt.table.access import seated


@dataclass(frozen=True)
class Link:
    address: str

    @property
    def qr_code(self) -> str:
        return qr_code(self.address)

    @property
    def is_local(self) -> bool:
        return self.address.split("/")[2].rsplit(":", 1)[0] in ("localhost", "127.0.0.1", "[::1]")


def link_to(request: HttpRequest, name: str, token: str) -> Link:
    return Link(shareable(reverse(name, args=[token]), request))


@never_cache
@require_safe
def drawer(request: HttpRequest, key: str) -> HttpResponse:
    """A player sees their own link, and with no GM the invitation. A GM sees the table's links."""
    table, viewer = seated(request, key)
    campaign = table.campaign
    if seat := table.seat_of(viewer):
        own: dict[str, object] = {"room": campaign.room, "link": link_to(request, "seat", seat.token)}
        if not campaign.gms.exists():
            own["invitation"] = link_to(request, "join", campaign.invitation)
            own["others"] = table.may_show_out(viewer)
        return render(request, "table/own_link_drawer.html", own)
    if viewer.audience is not Audience.GM:
        raise PermissionDenied
    context = {
        "room": campaign.room,
        "invitation": link_to(request, "join", campaign.invitation),
        "onlookers": link_to(request, "look-on", campaign.onlookers),
        "tv": link_to(request, "table-tv", campaign.onlookers),
        "overlay": link_to(request, "table-overlay", campaign.onlookers),
        "shows_invitation": campaign.shows_invitation,
        "seats": [(seat, seat.is_vacant and link_to(request, "seat", seat.token)) for seat in table.seats],
    }
    return render(request, "table/links_drawer.html", context)


@never_cache
@require_safe
def invitation_code(request: HttpRequest, key: str) -> HttpResponse:
    campaign = seated(request, key)[0].campaign
    if not campaign.shows_invitation:
        raise Http404
    code = BytesIO()
    segno.make(link_to(request, "join", campaign.invitation).address).save(
        code, "svg", omitsize=True, light="#fff", border=2
    )
    return HttpResponse(code.getvalue(), content_type="image/svg+xml")


@require_POST
def renew_own(request: HttpRequest, key: str) -> HttpResponse:
    """Not a room's action, since this browser has to be given the new token."""
    seated(request, key)
    with writing(key):
        table, viewer = seated(request, key)
        if (seat := table.seat_of(viewer)) is None:
            raise PermissionDenied
        seat_links.renew(seat)
        keep_pass(request, key, seat.token)
    messages.success(request, _("Your link is renewed, and every other device is shown out."))
    return redirect(table.campaign)
