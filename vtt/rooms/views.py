from collections.abc import Mapping
from dataclasses import replace

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.accounts.visitors import visitor
from vtt.core.rate_limits import TooFast
from vtt.core.responses import dead_end, download, plain_text, readers_zone
from vtt.rooms.actions import Forbidden, Mistake, ask
from vtt.rooms.dice_stats import charts, tally
from vtt.rooms.log import LogCursor, LogReader
from vtt.rooms.log_export import Extract, as_html, as_json
from vtt.rooms.models import Room
from vtt.rooms.reads import read_only
from vtt.rooms.realtime.render import PrintedPanels
from vtt.rooms.realtime.room_view import RoomView
from vtt.rooms.room_types import RoomType, room_type_of
from vtt.rooms.viewers import Viewer

KEY_LENGTH = 64


def room_page(
    request: HttpRequest,
    key: str,
    template: str,
    context: Mapping[str, object] | None = None,
    looks_on: bool = False,
) -> HttpResponse:
    """A room's page, as its socket would draw it. `template` extends `rooms/room.html`."""
    asking = replace(visitor(request.user, request.session, key), looks_on=looks_on)
    with read_only():
        room = get_object_or_404(Room, key=key)
        view = RoomView(room, [asking], {asking: 1})
        viewer = view.viewers[asking]
        if viewer is None:
            advice = _("Open the link that you were sent, or ask for a new one.")
            return dead_end(request, _("You have no seat here"), advice, status=403)
        place = LogCursor.latest(room, viewer.audience, viewer.id)
        live = {
            "room": room,
            "room_type": view.room_type,
            "viewer": viewer,
            "looks_on": looks_on,
            "panels": PrintedPanels(view.panels(viewer)),
            "place": place,
            "entries": LogReader(room).render(place, viewer.id),
            "heartbeat_ms": int(settings.HEARTBEAT_SECONDS * 1000),
        }
        response = render(request, template, live | dict(context or {}))
    if viewer.id:
        get_token(request)  # sets the cookie that the page's script sends back with each action
    add_never_cache_headers(response)
    return response


@require_POST
def do(request: HttpRequest, key: str, name: str) -> HttpResponse:
    """204 if done; otherwise the reason as plain text. The change itself arrives by the socket."""
    once = request.headers.get("Idempotency-Key", "")
    if len(once) > KEY_LENGTH:
        return plain_text(
            _("Idempotency-Key is longer than %(most)s characters.") % {"most": KEY_LENGTH}, 400
        )
    try:
        go_to = ask(key, visitor(request.user, request.session, key), name, request.POST, once)
    except Room.DoesNotExist:
        return plain_text(_("This room no longer exists."), 404)
    except TooFast as refusal:
        return refusal.mark(plain_text(explain(refusal), 429))
    except Mistake as mistake:
        response = plain_text(explain(mistake), 409)
        response["Mistake-At"] = f"{mistake.start}-{mistake.end}"
        return response
    except Refusal as refusal:
        return plain_text(explain(refusal), 403 if isinstance(refusal, Forbidden) else 409)
    return HttpResponse(status=204, headers={"HX-Redirect": go_to} if go_to else {})


@require_safe
@never_cache
def earlier(request: HttpRequest, key: str) -> HttpResponse:
    """The page of the log that comes before entry `?before=`, and before private entry `?own=`."""
    with read_only():
        room_type, viewer = admitted(request, key)
        room = room_type.room
        own = request.GET.get("own") or room.private_counts.get(viewer.id, 0) + 1
        before = LogCursor.parse(f"open-{request.GET.get('before', '')}-{own}")
        if before is None:
            return plain_text(_("“before” must be the number of an entry."), 400)
        until = LogCursor(viewer.audience.sees_secrets, before.number - 1, before.own - 1)
        return HttpResponse(LogReader(room).render(until, viewer.id))


def admitted(request: HttpRequest, key: str) -> tuple[RoomType, Viewer]:
    """Whoever may not watch a room may not look in on it any other way."""
    room_type = room_type_of(get_object_or_404(Room, key=key))
    viewer = room_type.viewer(visitor(request.user, request.session, key))
    if viewer is None:
        raise PermissionDenied
    return room_type, viewer


FORMATS = {"html": (as_html, "text/html; charset=utf-8"), "json": (as_json, "application/json")}


@require_safe
def export(request: HttpRequest, key: str, extension: str) -> StreamingHttpResponse:
    with read_only():
        room_type, viewer = admitted(request, key)
        extract = Extract(room_type.room, viewer, room_type.title, room_type.theme, readers_zone(request))
    write, content_type = FORMATS[extension]
    # Half of a surrogate pair, which JSON can hold and UTF-8 can't, must not cut a download short.
    pieces = (piece.encode(errors="replace") for piece in write(extract))
    return download(pieces, _("%(title)s log") % {"title": extract.title}, extension, content_type)


@require_safe
@never_cache
def dice_chart(request: HttpRequest, key: str) -> HttpResponse:
    """For the drawer, and for whoever may watch the room."""
    with read_only():
        room_type, _ = admitted(request, key)
        throws = tally(room_type.room)
    drawn = charts(throws)
    undrawn = throws.total() - sum(chart.throws for chart in drawn)
    return render(request, "rooms/dice_chart.html", {"charts": drawn, "undrawn": undrawn})
