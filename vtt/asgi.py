import os
import re
import time
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import re_path

from vtt.web.unstorable import refuse_socket

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vtt.settings")
django_application = get_asgi_application()

# These import models, so Django has to be set up first.
from vtt import threads  # noqa: E402
from vtt.api.urls import socket_patterns as api_sockets  # noqa: E402
from vtt.rooms.actions import is_aside  # noqa: E402
from vtt.rooms.urls import socket_patterns  # noqa: E402
from vtt.web import assets  # noqa: E402
from vtt.web.arrivals import ARRIVED  # noqa: E402

ACTION = re.compile(r"/rooms/[^/]+/do/([^/]+)/")
API_ACTION = re.compile(r"/api/v1/rooms/[^/]+/actions")
SAVED_LOG = re.compile(r"/rooms/[^/]+/log\.\w+")


async def pages(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if assets.is_asset(scope):
        await assets.send_asset(scope, send)
        return
    queue = _queue_for(scope)
    # Daphne takes the root from a header that anyone can send, and it would go into links that are shared.
    scope = scope | {"root_path": ""} | ({ARRIVED: time.perf_counter()} if queue is threads.ARRIVALS else {})
    async with queue.turn():
        await django_application(scope, receive, send)


def _queue_for(scope: dict[str, Any]) -> threads.Queue:
    """So that a move never waits behind a crowd's chat, a crowd arriving, or a map being cut up."""
    if action := ACTION.fullmatch(scope["path"]):
        return threads.MURMURS if is_aside(action[1]) else threads.MOVES
    if API_ACTION.fullmatch(scope["path"]):
        return threads.MOVES
    if SAVED_LOG.fullmatch(scope["path"]):
        return threads.SAVED_LOGS
    if scope["method"] == "GET" and scope["path"].startswith("/dojo/"):
        return threads.ARRIVALS
    return threads.OTHERS


# Channels raises an error for an address that it has no route for.
sockets = URLRouter([*socket_patterns, *api_sockets, re_path("", refuse_socket)])  # type: ignore[arg-type]
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
