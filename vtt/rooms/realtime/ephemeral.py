"""Ephemeral messages, such as cheers and drags, which take no lock and get no log entry and no answer.

A page sends `{"name": ..., ...}` down its socket. Whatever arrives within one interval is handled together.
"""

import asyncio
import json
import logging
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

from vtt.accounts.visitors import Visitor
from vtt.core import threads
from vtt.rooms.models import Room
from vtt.rooms.realtime.pubsub import create_background_task, publish
from vtt.rooms.room_types import AnyRoomType, RoomType, find_handler, room_type_of
from vtt.rooms.viewers import Audience, Viewer

logger = logging.getLogger(__name__)

EPHEMERAL = "room.passing"
MESSAGE_LENGTH = 1000
PER_SOCKET_IN_A_BATCH = 5

Data = dict[str, Any]  # as the page sent it: a handler checks every value that it uses


@dataclass(frozen=True)
class Relay:
    """Something for pages to be told, as a `bearpit:ephemeral` event."""

    data: Data
    audiences: Collection[Audience] = tuple(Audience)


Handler = Callable[[AnyRoomType, list[tuple[Viewer, Data]]], Iterable[Relay]]
_handlers: dict[tuple[type[RoomType], str], Handler[Any]] = {}
_intervals: dict[str, float] = {}


def ephemeral(
    room_class: type[AnyRoomType], name: str, every: float
) -> Callable[[Handler[AnyRoomType]], Handler[AnyRoomType]]:
    """Register a handler for batches of one kind of message, run at most once in `every` seconds."""

    def register(handler: Handler[AnyRoomType]) -> Handler[AnyRoomType]:
        _handlers[room_class, name] = handler
        _intervals[name] = every
        return handler

    return register


class EphemeralQueue:
    """One room's waiting messages in one process."""

    def __init__(self, room_key: str) -> None:
        self._room_key = room_key
        self._waiting: dict[str, list[tuple[Visitor, Data]]] = {}
        self._sent: dict[str, Counter[object]] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def add(self, socket: object, visitor: Visitor, text: str) -> None:
        data = _parsed(text)
        if data is None:
            return
        name = data["name"]
        sent = self._sent.setdefault(name, Counter())
        sent[socket] += 1
        if sent[socket] <= PER_SOCKET_IN_A_BATCH:
            self._waiting.setdefault(name, []).append((visitor, data))
        if name not in self._tasks:
            self._tasks[name] = create_background_task(self._drain(name))

    async def _drain(self, name: str) -> None:
        while batch := self._waiting.pop(name, None):
            self._sent.pop(name, None)
            try:
                if relays := await threads.BACKGROUND.run(self._handle, name, batch):
                    publish({"type": EPHEMERAL, "room": self._room_key, "relays": relays})
            except Exception:
                logger.exception("A batch of ephemeral messages was dropped")
            await asyncio.sleep(_intervals[name])
        del self._tasks[name]

    def _handle(self, name: str, batch: list[tuple[Visitor, Data]]) -> list[Data]:
        room = Room.objects.filter(key=self._room_key).first()
        room_type = room and room_type_of(room)
        handler = room_type and find_handler(_handlers, room_type, name)
        if not room_type or not handler:
            return []
        room_type.expect({visitor for visitor, _ in batch})
        admitted = [(viewer, data) for visitor, data in batch if (viewer := room_type.viewer(visitor))]
        return [
            {"data": relay.data, "to": list(map(str, relay.audiences))}
            for relay in handler(room_type, admitted)
        ]


def _parsed(text: str) -> Data | None:
    if len(text) > MESSAGE_LENGTH or not text.startswith("{"):
        return None
    try:
        data: Data = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data.get("name"), str) and data["name"] in _intervals else None
