from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.views.decorators import staff_member_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns.access import campaigns_of
from vtt.campaigns.admin.editor import editor_url
from vtt.campaigns.models import Scene
from vtt.core.responses import is_htmx
from vtt.maps import tiles
from vtt.maps.importer import changes, drafts
from vtt.maps.importer.forms import BlankForm, GridForm
from vtt.maps.importer.tiling import MOST_BYTES
from vtt.maps.models import Map
from vtt.maps.room_types import maps, own_map
from vtt.uploads.forms import received

QUESTIONS = ("open_portals", "too_many_objects")  # the codes of refusals that the GM can answer
PREVIEW_LEVELS = 3  # below the top one: at most 8 tiles by 8


@staff_member_required
@require_http_methods(["GET", "POST"])
def add(request: HttpRequest, pk: int) -> HttpResponse:
    scene = get_object_or_404(Scene, pk=pk, campaign__in=campaigns_of(request))
    blank = BlankForm(request.POST if "blank" in request.POST else None)
    fault, asking = "", dict[str, str]()
    if request.method == "POST" and not blank.errors:
        try:
            draft = drafts.blank(**blank.cleaned_data) if blank.is_bound else _uploaded(request, asking)
            map = changes.attach(scene, draft, keep_contents="keep" in request.POST)
        except Refusal as refusal:
            fault = explain(refusal)
        else:
            for warning in draft.warnings:
                messages.warning(request, explain(warning))
            if is_htmx(request):
                if draft.grid_is_a_guess:
                    messages.warning(request, _("The map is added. Its grid is a guess, so line it up next."))
                return _to_the_hub(scene)
            return redirect("map-grid", map.key) if draft.grid_is_a_guess else redirect(map)
    old = maps().filter(scene=scene).first()
    context: dict[str, Any] = {"map": old, "blank": blank, "fault": fault, "most_bytes": MOST_BYTES}
    context |= {"asking": asking, "keep": "keep" in request.POST, "no_objects": "no_objects" in request.POST}
    if is_htmx(request):  # on the campaign's page
        context |= {"in_place": True, "scene": scene, "campaign": scene.campaign}
        return render(request, "maps/importer/add.html#forms", context)
    return _page(request, "add", _("Replace the map") if old else _("Add a map"), scene, context)


@staff_member_required
@require_http_methods(["GET", "POST"])
def line_up(request: HttpRequest, key: str) -> HttpResponse:
    map = own_map(request, key)
    form = GridForm(map, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            changes.regrid(map, **form.cleaned_data)
        except Refusal as refusal:
            messages.error(request, explain(refusal))
            return _to_the_hub(map.scene)
        return redirect(map)
    context = {"map": map, "form": form, "pieces": _preview(map)}
    return _page(request, "grid", _("Line up the grid"), map.scene, context)


@staff_member_required
@require_http_methods(["GET", "POST"])
def remove(request: HttpRequest, key: str) -> HttpResponse:
    map = own_map(request, key)
    if request.method == "GET":
        return _page(request, "remove", _("Remove the map?"), map.scene, {"map": map})
    try:
        changes.remove(map)
    except Refusal as refusal:
        messages.error(request, explain(refusal))
    else:
        messages.success(request, _("“%(scene)s” has no map now.") % {"scene": map.scene})
    return _to_the_hub(map.scene)


def _uploaded(request: HttpRequest, asking: dict[str, str]) -> drafts.Draft:
    """If the file raises a question, the upload is kept, and `asking` gets what the answer has to bring."""
    upload = received(request, MOST_BYTES)
    if not upload:
        raise Refusal("no_file", "Choose a file first.")
    name = request.POST.get("file_name") or str(request.FILES.get("file"))
    choices = drafts.Choices(request.POST.get("open_portals", ""), "no_objects" not in request.POST)
    try:
        with upload.in_use() as path:
            return drafts.from_file(path, name, choices)
    except Refusal as refusal:
        if refusal.code in QUESTIONS:
            asking |= {"about": refusal.code, "upload": upload.key, "file_name": name}
        raise
    finally:
        if not asking:
            upload.discard()


def _preview(map: Map) -> list[dict[str, object]]:
    """Tiles that cover the picture, placed in its own pixels."""
    pyramid = tiles.Pyramid(map.width, map.height)
    level = max(0, pyramid.top - PREVIEW_LEVELS)
    span = tiles.SIDE << level
    return [
        {
            "url": reverse("map-tile", args=[map.key, map.picture, level, x, y]),
            "x": x * span,
            "y": y * span,
            "width": min(span, map.width - x * span),
            "height": min(span, map.height - y * span),
        }
        for x, y in (pyramid.places(level) if map.picture else ())
    ]


def _to_the_hub(scene: Scene) -> HttpResponse:
    return redirect(editor_url(scene.campaign_id, scene))


def _page(request: HttpRequest, name: str, title: str, scene: Scene, context: dict[str, Any]) -> HttpResponse:
    frame = admin.site.each_context(request) | {"title": title, "scene": scene, "campaign": scene.campaign}
    return render(request, f"maps/importer/{name}.html", frame | context)
