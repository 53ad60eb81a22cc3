"""The overlay and the embedded view: the only pages that another site may frame."""

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from vtt.dojo.models import Bout
from vtt.rooms.views import admitted, room_page

frameable = csp_replace({"frame-ancestors": None})


@require_safe
def window(request: HttpRequest, key: str, kind: str) -> HttpResponseBase:
    stage = admitted(request, key)[0]
    if not hasattr(stage, "bout"):  # only a duel's room and Dojo TV show a ring
        raise Http404
    if (latest := _latest_of_the_series(key)) != key:
        return redirect(reverse(kind, args=[latest], query=request.GET))
    return _framed(request, key, kind)


def is_a_window(request: HttpRequest) -> bool:
    try:
        return resolve(request.path_info).func is window
    except Resolver404:
        return False


@xframe_options_exempt
@frameable
def shut_window(request: HttpRequest) -> HttpResponse:
    """A browser would show its own blank error in place of the usual refusal, which can't be framed."""
    return render(request, "dojo/show/shut.html", status=403)


@xframe_options_exempt
@frameable
def _framed(request: HttpRequest, key: str, kind: str) -> HttpResponse:
    bout = Bout.objects.filter(room__key=key).select_related("room").first()
    return room_page(request, key, "dojo/show/window.html", {"kind": kind, "bout": bout})


def _latest_of_the_series(key: str) -> str:
    while sequel := Bout.objects.filter(previous__room__key=key).values_list("room__key", flat=True).first():
        key = sequel
    return key
