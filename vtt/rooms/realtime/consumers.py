"""A page's websocket. It takes only passing things: actions go over HTTP, where they get an answer.

This is plain ASGI: a Channels consumer goes to a thread and back for every heartbeat that is answered.
"""

from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from django.conf import settings
from django.http import parse_cookie

from vtt.accounts.sessions import SignIn, identify
from vtt.accounts.visitors import Visitor
from vtt.core import threads
from vtt.core.middleware import known_language
from vtt.rooms.deadlines import start_clock
from vtt.rooms.log import LogCursor
from vtt.rooms.realtime.connections import Connection, Send
from vtt.rooms.realtime.hub import hub_for
from vtt.rooms.realtime.render import ClientState

Scope = dict[str, Any]


async def room_socket(scope: Scope, receive: Callable[[], Awaitable[dict[str, Any]]], send: Send) -> None:
    await receive()
    if not _from_our_pages(scope):
        await send({"type": "websocket.close"})
        return
    start_clock()  # `serve` has, but another ASGI server gives no earlier chance
    room_key = scope["url_route"]["kwargs"]["key"]
    page = Connection(send, *await _who(scope, room_key))
    # Accepted before the hub decides: only an open socket can be told why it is being closed.
    await send({"type": "websocket.accept"})
    hub = hub_for(room_key)
    hub.add(page, _what_it_shows(scope, page.visitor))
    try:
        while (message := await receive())["type"] == "websocket.receive":
            text = message.get("text")
            if text and not page.closed and not page.answers_a_beat(text):
                hub.lane.take(page, page.visitor, text)
    finally:
        page.closed = True
        hub.remove(page)


async def _who(scope: Scope, room_key: str) -> tuple[Visitor, SignIn | None]:
    session_key = parse_cookie(header_in(scope, b"cookie") or "").get(settings.SESSION_COOKIE_NAME)
    return await threads.BACKGROUND.run(identify, session_key, room_key) if session_key else (Visitor(), None)


def _what_it_shows(scope: Scope, visitor: Visitor) -> ClientState:
    query = query_in(scope)
    place = LogCursor.parse(query.get("place", ""))
    return ClientState(
        visitor, place, came_with=query.get("has", ""), language=known_language(query.get("lang"))
    )


def _from_our_pages(scope: Scope) -> bool:
    """Browsers send cookies with another site's websocket too, so its origin has to be checked."""
    origin = header_in(scope, b"origin")
    if origin is None:
        return True
    public = urlsplit(settings.PUBLIC_URL).netloc
    return origin.partition("://")[2] in {header_in(scope, b"host"), public} - {""}


def query_in(scope: Scope) -> dict[str, str]:
    return dict(parse_qsl(scope["query_string"].decode("latin-1")))


def header_in(scope: Scope, wanted: bytes) -> str | None:
    return next(
        (value.decode("latin-1") for name, value in reversed(scope["headers"]) if name == wanted), None
    )


async def refuse_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})
