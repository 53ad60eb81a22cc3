"""The ways to watch a duel other than from its own page. None of them can change it."""

from collections.abc import Iterator
from datetime import tzinfo
from typing import cast

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from rules.wording.lines import tell
from vtt.accounts.links import qr_code, shareable
from vtt.core.responses import plain_text, readers_zone
from vtt.dojo import captions, pace
from vtt.dojo.crowd.stands import fighters_lines
from vtt.dojo.models import Bout
from vtt.dojo.room_types import DojoRoom
from vtt.dojo.show.previews import DRAWN, preview_path, preview_png
from vtt.dojo.show.ring import draw_graph, draw_ring
from vtt.dojo.show.story import INTERRUPTIONS, ROLLS, Moment, Story
from vtt.dojo.tournaments.models import Tournament
from vtt.dojo.view_models import BoutView, Lines
from vtt.rooms.log import LogCursor, readable
from vtt.rooms.viewers import Audience
from vtt.rooms.views import admitted, room_page

REEL = 20  # moments that the replay fetches at a time
EMBED_CODE = '<iframe src="{link}" title="{title}" width="640" height="480" frameborder="0"></iframe>'
A_DAY = 24 * 60 * 60


def addresses(request: HttpRequest, bout: Bout) -> dict[str, str]:
    """Where a duel can be found from outside."""
    paths = {name: reverse(name, args=[bout.room.key]) for name in ("duel", "replay", "overlay", "embed")}
    if bout.best_of > 1:
        paths["series"] = reverse("series", args=[_first_of_the_series(bout).room.key])
    paths["preview"] = preview_path(bout.duel)
    links = {name: shareable(path, request) for name, path in paths.items()}
    return links | {"embed_code": EMBED_CODE.format(link=escape(links["embed"]), title=escape(bout))}


@require_safe
@never_cache
def series(request: HttpRequest, key: str) -> HttpResponse:
    """Leads to the duel that the series has reached, and never on to a rematch."""
    bout = watchable_bout(request, key)
    while bout.leads_on and (sequel := Bout.objects.filter(previous=bout).first()):
        bout = sequel
    return redirect(bout)


def _first_of_the_series(bout: Bout) -> Bout:
    while bout.previous and bout.previous.leads_on:
        bout = bout.previous
    return bout


@require_safe
def replay(request: HttpRequest, key: str) -> HttpResponse:
    bout = watchable_bout(request, key)
    if not bout.duel.over:
        return redirect(bout)
    view, story = BoutView.of(bout), Story.of(bout).moments
    context = {
        "bout": bout,
        "panels": {"ring": draw_ring(view, story[0], _lines(request, key)), "graph": draw_graph(view, story)},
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
    story = Story.of(bout).moments if bout.duel.over else ()
    moments = story[number * REEL : (number + 1) * REEL]
    if not moments:
        raise Http404
    view, lines = BoutView.of(bout), _lines(request, key)
    drawn = [
        {
            "ring": draw_ring(view, one, lines),
            "seconds": pace.beat(story[max(0, one.number - 1)].duel, one.duel),
        }
        for one in moments
    ]
    return JsonResponse({"moments": drawn})


def _lines(request: HttpRequest, key: str) -> tuple[Lines, ...]:
    return fighters_lines(cast(DojoRoom, admitted(request, key)[0]))


@require_safe
def transcript(request: HttpRequest, key: str) -> HttpResponse:
    bout = watchable_bout(request, key)
    if not bout.duel.over:
        return redirect(bout)
    return plain_text("".join(f"{line}\n" for line in _transcript_lines(bout, readers_zone(request))))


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


@require_safe
def window(request: HttpRequest, key: str, kind: str) -> HttpResponseBase:
    """The overlay and the embedded view: the only pages that another site may frame."""
    if admitted(request, key)[0].room.kind not in ("duel", "tv", "tournament"):
        raise Http404
    if tournament := Tournament.objects.filter(room__key=key).first():
        link = shareable(reverse("tournament", args=[key]), request)
        context = {
            "kind": kind,
            "tournament": tournament,
            "qr_code": qr_code(link),
            "hall_address": shareable(reverse("hall"), request).partition("://")[2].rstrip("/"),
        }
        return _frameable(request, room_page(request, key, "dojo/tournaments/window.html", context))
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
    return _frameable(
        request, render(request, "dojo/show/shut.html", resolve(request.path_info).kwargs, status=403)
    )


def _frameable(request: HttpRequest, page: HttpResponse) -> HttpResponseBase:
    """Django and django-csp offer these only as a view's decorators."""
    return xframe_options_exempt(csp_replace({"frame-ancestors": None})(lambda request: page))(request)


def _latest_of_the_series(key: str) -> str:
    while sequel := Bout.objects.filter(previous__room__key=key).values_list("room__key", flat=True).first():
        key = sequel
    return key


def _transcript_lines(bout: Bout, zone: tzinfo) -> Iterator[str]:
    """Every roll with its working, the odds after it, and the commentary."""
    names, moments = captions.billing(BoutView.of(bout)), iter(Story.of(bout).moments)

    def aside(moment: Moment) -> str:
        first, second = moment.percents
        return f"    [{first}%–{second}%] {moment.remark.worded(names)}"

    yield from (str(bout), f"{bout.began.astimezone(zone):%Y-%m-%d %H:%M %Z}")
    yield _("In brackets is each fighter's chance to win, %(name)s's first.") % {"name": names[0]}
    yield from ("", aside(next(moments)))
    log = readable(bout.room, LogCursor.latest(bout.room, Audience.SPECTATORS), after=0)
    for entry in log.filter(code__startswith="dojo.") | log.filter(code="mat.clock_moved"):
        yield str(tell(entry.code, entry.args))
        if entry.code in ROLLS + INTERRUPTIONS and (moment := next(moments, None)):
            yield aside(moment)
