"""A room's websocket. Actions don't come this way, but over HTTP, where they get an answer."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from channels.consumer import get_handler_name
from channels.exceptions import DenyConnection, StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict, parse_cookie

from vtt.accounts.sessions import identify
from vtt.accounts.visitors import Visitor
from vtt.core import threads
from vtt.core.middleware import known_language
from vtt.rooms.deadlines import start_clock
from vtt.rooms.log import LogCursor
from vtt.rooms.realtime.connections import Connection
from vtt.rooms.realtime.hub import Hub, hub_for
from vtt.rooms.realtime.render import PageState
from vtt.rooms.realtime.rounds import ClientState


class HubConsumer(AsyncWebsocketConsumer):
    """Attaches a socket to its room's hub. Used as it is, it refuses every connection."""

    channel_layer_alias = "none"  # no channel for each socket: the process has one subscription
    _attached: tuple[Hub, Connection] | None = None

    async def __call__(self, *arguments: Any) -> None:
        try:
            await super().__call__(*arguments)
        finally:  # Daphne may cancel a consumer without sending it a disconnect
            if self._attached:
                hub, connection = self._attached
                connection.closed = True
                hub.remove(connection)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels would first go to a thread to close old database connections, for every heartbeat."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        raise DenyConnection

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if text_data and self._attached and not self._attached[1].closed:
            self._attached[0].receive(self._attached[1], text_data)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        raise StopConsumer

    def attach(self, connection: Connection, state: ClientState) -> None:
        start_clock()  # `serve` has, but another ASGI server gives no earlier chance
        hub = hub_for(self.room_key)
        self._attached = hub, connection
        hub.add(connection, state)

    @property
    def room_key(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["key"])

    @property
    def query(self) -> QueryDict:
        return QueryDict(self.scope["query_string"])

    def header(self, name: bytes) -> str:
        return str(dict(self.scope["headers"]).get(name, b"").decode("latin-1"))


class PageConsumer(HubConsumer):
    async def connect(self) -> None:
        # Browsers send cookies with another site's websocket too, so its origin has to be checked.
        ours = {self.header(b"host"), urlsplit(settings.PUBLIC_URL).netloc} - {""}
        if (origin := self.header(b"origin")) and origin.partition("://")[2] not in ours:
            raise DenyConnection
        visitor, sign_in = Visitor(), None
        if session_key := parse_cookie(self.header(b"cookie")).get(settings.SESSION_COOKIE_NAME):
            visitor, sign_in = await threads.BACKGROUND.run(identify, session_key, self.room_key)
        # Accepted before the hub decides: only an open socket can be told why it is being closed.
        await self.accept()
        query = self.query
        visitor = replace(visitor, looks_on="looks-on" in query)
        state = PageState(
            visitor=visitor,
            language=known_language(query.get("lang")),
            place=LogCursor.parse(query.get("place", "")),
            came_with=query.get("has", ""),
        )
        self.attach(Connection(self.base_send, visitor, sign_in), state)
