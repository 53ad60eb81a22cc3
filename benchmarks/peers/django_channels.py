"""Channels on Daphne, with channels-redis's default layer."""

import os

from channels.layers import get_channel_layer
from django.http import HttpRequest, HttpResponse
from django.urls import path

from benchmarks.peers.group_consumer import GROUP, project

REDIS = {
    "address": f"redis://127.0.0.1:{os.environ['PEER_REDIS_PORT']}",
    # By its own defaults redis-py gives up on the layer's blocking read, and on a crowd that leaves at once.
    "socket_timeout": None,
    "socket_connect_timeout": None,
    "max_connections": 10_000,
}


async def publish(request: HttpRequest) -> HttpResponse:
    await get_channel_layer().group_send(GROUP, {"type": "room.frame", "text": request.body.decode()})
    return HttpResponse(status=204)


urlpatterns = [path("publish", publish)]
layer = {"BACKEND": "channels_redis.core.RedisChannelLayer", "CONFIG": {"hosts": [REDIS]}}
application = project(__name__, CHANNEL_LAYERS={"default": layer})
