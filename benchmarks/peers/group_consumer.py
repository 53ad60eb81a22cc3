"""Channels as its tutorial has it: each socket has a consumer, which is a member of the room's group."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import path

GROUP = "room"


class Member(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.channel_layer.group_add(GROUP, self.channel_name)
        await self.accept()

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(GROUP, self.channel_name)

    async def room_frame(self, event: dict[str, str]) -> None:
        await self.send(text_data=event["text"])


def project(urls: str, **more_settings: Any) -> Any:
    """With no middleware, sessions or users: a peer pays for nothing that it doesn't use."""
    settings.configure(ROOT_URLCONF=urls, ALLOWED_HOSTS=["127.0.0.1"], SECRET_KEY="unused", **more_settings)
    sockets = URLRouter([path("socket/", Member.as_asgi())])
    return ProtocolTypeRouter({"http": get_asgi_application(), "websocket": sockets})
