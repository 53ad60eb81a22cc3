"""The ways to watch a duel other than from its own page. None of them can change it."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import escape
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from vtt.accounts.links import shareable
from vtt.core.responses import plain_text
from vtt.dojo import pace
from vtt.dojo.models import Bout
from vtt.dojo.show.previews import DRAWN, preview_path, preview_png
from vtt.dojo.show.ring import draw_graph, draw_ring
from vtt.dojo.show.story import Story
from vtt.dojo.show.transcript import transcript_of
from vtt.dojo.view_models import BoutView
from vtt.rooms.views import admitted

REEL = 20  # moments that the replay fetches at a time
EMBED_CODE = '<iframe src="{link}" title="{title}" width="640" height="480" frameborder="0"></iframe>'
A_DAY = 24 * 60 * 60


def addresses(request: HttpRequest, bout: Bout) -> dict[str, str]:
    """Where a duel can be found from outside."""
    paths = {name: reverse(name, args=[bout.room.key]) for name in ("duel", "replay", "overlay", "embed")}
    paths["preview"] = preview_path(bout.duel)
    links = {name: shareable(path, request) for name, path in paths.items()}
    return links | {"embed_code": EMBED_CODE.format(link=escape(links["embed"]), title=escape(bout))}


@require_safe
def replay(request: HttpRequest, key: str) -> HttpResponse:
    bout = watchable_bout(request, key)
    if not bout.duel.over:
        return redirect(bout)
    view, story = BoutView.of(bout), Story.of(bout).moments
    context = {
        "bout": bout,
        "panels": {"ring": draw_ring(view, story[0]), "graph": draw_graph(view, story)},
        "last": story[-1].number,
        "reel": REEL,
        "sequel": Bout.objects.filter(previous=bout).select_related("room").first(),
        "addresses": addresses(request, bout),
    }
    return render(request, "dojo/show/replay.html", context)


@require_safe
def reel(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """Some of a replay's moments, each with how long it stays up."""
    bout = watchable_bout(request, key)
    moments = Story.of(bout).moments[number * REEL : (number + 1) * REEL] if bout.duel.over else []
    if not moments:
        raise Http404
    view = BoutView.of(bout)
    drawn = [{"ring": draw_ring(view, one), "seconds": pace.beat(one.duel, one.misses)} for one in moments]
    return JsonResponse({"moments": drawn})


@require_safe
def transcript(request: HttpRequest, key: str) -> HttpResponse:
    bout = watchable_bout(request, key)
    if not bout.duel.over:
        return redirect(bout)
    return plain_text(transcript_of(bout))


@require_safe
@cache_control(public=True, max_age=A_DAY)
def preview(request: HttpRequest, left: str, right: str) -> HttpResponse:
    if left not in DRAWN or right not in DRAWN:
        raise Http404
    return HttpResponse(preview_png(left, right), content_type="image/png")


def watchable_bout(request: HttpRequest, key: str) -> Bout:
    bout = get_object_or_404(Bout.objects.select_related("room"), room__key=key)
    admitted(request, key)
    return bout
