"""A table's own icon for a home screen, which opens that table."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.accounts.visitors import passes, visitor
from vtt.campaigns.models import Campaign
from vtt.core.web_manifest import manifest_for
from vtt.rooms.viewers import Audience
from vtt.table.access import TableAccess

LINKS = {Audience.PLAYERS: "seat", Audience.SPECTATORS: "look-on"}


@never_cache
@require_safe
def manifest(request: HttpRequest, key: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, room__key=key)
    viewer = TableAccess(campaign.room).viewer(visitor(request.user, request.session, key))
    if viewer is None:
        raise PermissionDenied
    start = address = campaign.get_absolute_url()
    if viewer.audience in LINKS and _starts_without_cookies(request):
        start = reverse(LINKS[viewer.audience], args=[passes(request)[key]])
    return manifest_for(campaign.name, address, start)


def _starts_without_cookies(request: HttpRequest) -> bool:
    """Apple gives an icon cookies of its own. Other browsers need no secret, and might sync it elsewhere."""
    browser = request.headers.get("User-Agent", "")
    return "AppleWebKit/" in browser and "Chrome/" not in browser
