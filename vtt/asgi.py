import os
import re
import time
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vtt.settings")
django_application = get_asgi_application()

# These import models, so Django has to be set up first.
from vtt.api import routing as api_routing  # noqa: E402
from vtt.core import staticfiles, threads  # noqa: E402
from vtt.core.shared_pages import ARRIVED  # noqa: E402
from vtt.rooms.actions import is_lock_free  # noqa: E402
from vtt.rooms.realtime import consumers, routing  # noqa: E402

ACTION = re.compile(r"/rooms/[^/]+/do/([^/]+)/")
API_ACTION = re.compile(r"/api/v1/rooms/[^/]+/actions")
SAVED_LOG = re.compile(r"/rooms/[^/]+/log\.\w+")


async def pages(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if staticfiles.is_asset(scope):
        await staticfiles.send_asset(scope, send)
        return
    queue = _queue_for(scope)
    # Daphne takes the root from a header that anyone can send, and it would go into links that are shared.
    scope = scope | {"root_path": ""} | ({ARRIVED: time.perf_counter()} if queue is threads.ARRIVALS else {})
    async with queue.turn():
        await django_application(scope, receive, send)


def _queue_for(scope: dict[str, Any]) -> threads.Queue:
    """So that a move never waits behind a crowd's chat, a crowd arriving, or a map being cut up."""
    if action := ACTION.fullmatch(scope["path"]):
        return threads.MURMURS if is_lock_free(action[1]) else threads.MOVES
    if API_ACTION.fullmatch(scope["path"]):
        return threads.MOVES
    if SAVED_LOG.fullmatch(scope["path"]):
        return threads.SAVED_LOGS
    if scope["method"] == "GET" and scope["path"].startswith("/dojo/"):
        return threads.ARRIVALS
    return threads.OTHERS


# Channels raises an error for an address that it has no route for.
no_such_socket = re_path("", consumers.refuse_socket)  # type: ignore[arg-type]
sockets = URLRouter([*routing.websocket_urlpatterns, *api_routing.websocket_urlpatterns, no_such_socket])
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
