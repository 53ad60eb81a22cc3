"""The overlay and the embedded view: the only pages that another site may frame."""

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from vtt.dojo.models import Bout
from vtt.rooms.views import admitted, room_page


@require_safe
def window(request: HttpRequest, key: str, kind: str) -> HttpResponseBase:
    if admitted(request, key)[0].room.kind not in ("duel", "tv"):
        raise Http404
    if (latest := _latest_of_the_series(key)) != key:
        return redirect(reverse(kind, args=[latest], query=request.GET))
    bout = Bout.objects.filter(room__key=key).select_related("room").first()
    return _frameable(request, room_page(request, key, "dojo/show/window.html", {"kind": kind, "bout": bout}))


def is_embed(request: HttpRequest) -> bool:
    try:
        return resolve(request.path_info).func is window
    except Resolver404:
        return False


def embed_refused(request: HttpRequest) -> HttpResponseBase:
    """A browser would show its own blank error in place of the usual refusal, which can't be framed."""
    return _frameable(request, render(request, "dojo/show/shut.html", status=403))


def _frameable(request: HttpRequest, page: HttpResponse) -> HttpResponseBase:
    """Django and django-csp offer these only as a view's decorators."""
    return xframe_options_exempt(csp_replace({"frame-ancestors": None})(lambda request: page))(request)


def _latest_of_the_series(key: str) -> str:
    while sequel := Bout.objects.filter(previous__room__key=key).values_list("room__key", flat=True).first():
        key = sequel
    return key
