"""The table's page, its handouts, its uploaded pictures, and its manifest for home screens."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from vtt.accounts.visitors import passes, visitor
from vtt.campaigns import pictures
from vtt.campaigns.access import campaigns_of, gm_of
from vtt.campaigns.adventures import copy_adventure
from vtt.campaigns.models import Campaign, Handout, Scene
from vtt.core.web_manifest import manifest_for
from vtt.maps.panels import LAYERS
from vtt.rooms.viewers import Audience
from vtt.rooms.views import room_page
from vtt.table.access import TableAccess, seated
from vtt.table.handouts import may_read
from vtt.table.recap.previously import AWAY, REMINDED, previously
from vtt.table.views.links import link_to


@require_POST
@login_required
def bar_fight(request: HttpRequest) -> HttpResponse:
    return redirect(copy_adventure("bar", gm_of(request), "equal_succeeds" in request.POST))


@require_safe
def table_page(request: HttpRequest, key: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, room__key=key)
    gms = list(campaign.gms.values_list("pk", flat=True))
    is_gm = request.user.pk in gms
    invitation = link_to(request, "join", campaign.invitation) if is_gm else None
    seat = None if is_gm else campaign.seats.filter(token=passes(request).get(key, "")).first()
    context = {
        "campaign": campaign,
        "invitation": invitation,
        "seat": seat,
        "has_gm": bool(gms),
        "layers": LAYERS,
    }
    reminder = previously(campaign.room, seat) if seat and REMINDED not in request.COOKIES else []
    response = room_page(request, key, "table/table.html", context | {"previously": reminder})
    if reminder:
        response.set_cookie(
            REMINDED, "1", AWAY, path=request.path, secure=request.is_secure(), httponly=True, samesite="Lax"
        )
    return response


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


PICTURE_SECONDS = 24 * 60 * 60


@never_cache
@require_safe
def handout_drawer(request: HttpRequest, key: str, handout: str) -> HttpResponse:
    return render(
        request, "table/handout.html", {"room_key": key, "handout": _readable(request, key, handout)}
    )


@require_safe
def handout_picture(request: HttpRequest, key: str, handout: str, name: str) -> HttpResponse:
    if _readable(request, key, handout).picture != name:
        raise Http404
    return picture_response(name)


@require_safe
def scene_picture(request: HttpRequest, key: str, scene: str, name: str) -> HttpResponse:
    """To anyone who doesn't prepare the campaign, only the open scene exists."""
    scenes = Scene.objects.filter(campaign__room__key=key)
    if not campaigns_of(request).filter(room__key=key).exists():
        seated(request, key)
        scenes = scenes.filter(campaign__play__scene=F("pk"))
    return picture_response(get_object_or_404(scenes, key=scene, picture=name).picture)


def picture_response(name: str) -> HttpResponse:
    response = HttpResponse(pictures.read(name), content_type="image/webp")
    patch_cache_control(response, private=True, max_age=PICTURE_SECONDS)
    return response


def _readable(request: HttpRequest, key: str, handout: str) -> Handout:
    """To anyone who doesn't prepare the campaign, a handout that they haven't been shown doesn't exist."""
    prepares = campaigns_of(request).filter(room__key=key).exists()
    viewer = None if prepares else seated(request, key)[1]
    row = Handout.objects.filter(campaign__room__key=key, key=handout).first()
    if row is None or (viewer and not may_read(viewer, row)):
        raise Http404
    return row
