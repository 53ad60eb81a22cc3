"""A room's socket in JSON. It takes only answers to heartbeats: actions go over HTTP."""

import re
from collections.abc import Awaitable, Callable
from typing import Any

from django.http import HttpRequest
from django.utils.translation import get_language_from_request

from rules.refusal import Refusal
from vtt.accounts.visitors import Visitor
from vtt.api.feeds import Listener, feed_for, turn_away
from vtt.api.log import PLACE
from vtt.api.tokens import authenticate
from vtt.api.updates import Reader
from vtt.core import threads
from vtt.rooms.deadlines import start_clock
from vtt.rooms.realtime.connections import Connection, Send
from vtt.rooms.realtime.consumers import Scope, header_in, query_in


async def json_socket(scope: Scope, receive: Callable[[], Awaitable[dict[str, Any]]], send: Send) -> None:
    """No origin is checked, since no cookie is read."""
    await receive()
    start_clock()
    # Accepted first: only an open socket can be told why it is being closed.
    await send({"type": "websocket.accept"})
    page, language = Connection(send, Visitor(), None), _language(scope)
    try:
        token = await threads.BACKGROUND.run(authenticate, header_in(scope, b"authorization") or "")
        listener = Listener(page, Reader(token.pk, language, _place(scope)))
    except Refusal as refusal:
        await turn_away(page, refusal, language)
        return
    feed = feed_for(scope["url_route"]["kwargs"]["key"])
    feed.add(listener)
    try:
        while (message := await receive())["type"] == "websocket.receive":
            feed.hear(listener, message.get("text") or "")
    finally:
        page.closed = True
        feed.remove(listener)


def _place(scope: Scope) -> str | None:
    after = query_in(scope).get("after")
    if after is not None and not re.fullmatch(PLACE, after):
        raise Refusal("bad_input", "“after” must be the number of an entry, or a place.")
    return after


def _language(scope: Scope) -> str:
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = header_in(scope, b"accept-language") or ""
    return get_language_from_request(request)
