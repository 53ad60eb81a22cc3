import os
import re
import time
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vtt.settings")
django.setup(set_prefix=False)

# These import models, so Django has to be set up first.
from vtt.api import routing as api_routing  # noqa: E402
from vtt.core import staticfiles, threads  # noqa: E402
from vtt.core.handlers import QueuedHandler  # noqa: E402
from vtt.core.shared_pages import ARRIVED  # noqa: E402
from vtt.rooms.actions import is_lock_free  # noqa: E402
from vtt.rooms.realtime import consumers, routing  # noqa: E402

ACTION = re.compile(r"/rooms/[^/]+/do/([^/]+)/")
FOR_THE_REFEREE = re.compile(r"/rooms/[^/]+/do/(go-on|volunteer|next-adventure)/|/play/[^/]+/")
API_ACTION = re.compile(r"/api/v1/rooms/[^/]+/actions")
DOWNLOAD = re.compile(r"/rooms/[^/]+/log\.\w+|/campaigns/.+/export/|/admin/backups/")

handler = QueuedHandler()


async def pages(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if staticfiles.is_asset(scope):
        await staticfiles.send_asset(scope, send)
        return
    queue = _queue_for(scope)
    # Daphne takes the root from a header that anyone can send, and it would go into links that are shared.
    scope = scope | {"root_path": ""}
    if queue is threads.DOJO_PAGES:
        scope[ARRIVED] = time.perf_counter()
    await handler.serve(queue, scope, receive, send)


def _queue_for(scope: dict[str, Any]) -> threads.RequestQueue:
    """So that neither a move nor a page waits behind a crowd's chat, a crowd arriving, or downloads."""
    if scope["method"] == "POST" and FOR_THE_REFEREE.fullmatch(scope["path"]):
        return threads.REFEREE
    if action := ACTION.fullmatch(scope["path"]):
        return threads.CROWD_CHAT if is_lock_free(action[1]) else threads.MOVES
    if API_ACTION.fullmatch(scope["path"]):
        return threads.MOVES
    if DOWNLOAD.fullmatch(scope["path"]):
        return threads.DOWNLOADS
    if scope["method"] == "GET" and scope["path"].startswith("/dojo/"):
        return threads.DOJO_PAGES
    return threads.PAGES


# Channels raises an error for an address that it has no route for.
no_such_socket = re_path("", consumers.HubConsumer.as_asgi())
sockets = URLRouter([*routing.websocket_urlpatterns, *api_routing.websocket_urlpatterns, no_such_socket])
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
