"""One feed for each room in each process, for its JSON sockets, as the hub is for its pages."""

import asyncio
import json
import logging
import secrets
from itertools import count

from django.conf import settings
from django.utils import translation

from rules.refusal import Refusal
from vtt.api.errors import error_of, status_of
from vtt.api.tokens import REVOKED
from vtt.api.updates import Reader, updates_for
from vtt.core import threads
from vtt.rooms.realtime.connections import Connection
from vtt.rooms.realtime.groups import CHARACTERS_BETWEEN_BEATS, PAGES_AT_A_TIME
from vtt.rooms.realtime.hub import DEBOUNCE_SECONDS
from vtt.rooms.realtime.notifications import CHANGED, PERSON
from vtt.rooms.realtime.pubsub import JOINED, Message, create_background_task, get_pubsub, subscribe

logger = logging.getLogger(__name__)

CLOSE_CODES_FROM = 4000  # to which the HTTP status is added


class Listener:
    """A `Connection` keeps count of its unanswered heartbeats, and closes it when it has stopped reading."""

    def __init__(self, page: Connection, reader: Reader) -> None:
        self.page, self.reader = page, reader
        self.awaited = ""  # the heartbeat that it has to answer before it gets more of a backlog
        self._sent_since_beat = 0

    async def send(self, reader: Reader, message: str) -> None:
        self.reader = reader
        if message:
            await self.page.send(message)
            self._sent_since_beat += len(message)
            if reader.behind or self._sent_since_beat > CHARACTERS_BETWEEN_BEATS:
                await self.beat()

    async def beat(self) -> None:
        heartbeat = json.dumps({"type": "beat", "place": self.reader.place, "nonce": secrets.token_hex(4)})
        self._sent_since_beat, self.awaited = 0, heartbeat if self.reader.behind else ""
        await self.page.beat(heartbeat)


async def turn_away(page: Connection, refusal: Refusal, language: str) -> None:
    with translation.override(language):
        error = error_of(refusal)
    await page.send(json.dumps({"type": "error"} | error.model_dump()))
    await page.close(CLOSE_CODES_FROM + status_of(refusal))


class Feed:
    def __init__(self, room_key: str) -> None:
        self.room_key = room_key
        self.listeners: set[Listener] = set()
        self._stale = asyncio.Event()
        self._murmured = asyncio.Event()
        get_pubsub()
        self._tasks = [
            create_background_task(job()) for job in (self._update, self._gather_murmurs, self._beat)
        ]

    def add(self, listener: Listener) -> None:
        self.listeners.add(listener)
        self.changed(debounced=len(self.listeners) > PAGES_AT_A_TIME)

    def remove(self, listener: Listener) -> None:
        self.listeners.discard(listener)
        if not self.listeners and _feeds.get(self.room_key) is self:
            del _feeds[self.room_key]
            for task in self._tasks:
                task.cancel()

    def hear(self, listener: Listener, text: str) -> None:
        if listener.page.answers_a_beat(text) and text == listener.awaited:
            listener.awaited = ""
            self.changed()

    def changed(self, debounced: bool = False) -> None:
        (self._murmured if debounced else self._stale).set()

    async def _gather_murmurs(self) -> None:
        while await self._murmured.wait():
            self._murmured.clear()
            self._stale.set()
            await asyncio.sleep(DEBOUNCE_SECONDS)

    async def _update(self) -> None:
        while await self._stale.wait():
            self._stale.clear()
            try:
                await self._send_updates()
            except Exception:
                logger.exception("A room's JSON sockets could not be updated; the next heartbeat tries again")

    async def _send_updates(self) -> None:
        ready = [one for one in self.listeners if not (one.awaited or one.page.closed)]
        updates = await threads.RENDER.run(updates_for, self.room_key, [one.reader for one in ready])
        for sent, listener, update in zip(count(1), ready, updates):
            if isinstance(update, Refusal):
                await turn_away(listener.page, update, listener.reader.language)
            else:
                await listener.send(*update)
            if sent % PAGES_AT_A_TIME == 0:
                await asyncio.sleep(0)

    async def _beat(self) -> None:
        """Reading the room each time makes up for any notice that was lost."""
        while True:
            await asyncio.sleep(settings.HEARTBEAT_SECONDS)
            for listener in [one for one in self.listeners if one.reader.parts]:
                await listener.beat()
            self.changed()


_feeds: dict[str, Feed] = {}


def feed_for(room_key: str) -> Feed:
    if room_key not in _feeds:
        _feeds[room_key] = Feed(room_key)
    return _feeds[room_key]


@subscribe(CHANGED)
def _room_changed(message: Message) -> None:
    if feed := _feeds.get(message["room"]):
        feed.changed(message["debounced"])


@subscribe(REVOKED)
def _a_token_was_revoked(message: Message) -> None:
    for feed in _feeds.values():
        if any(listener.reader.token_id == message["id"] for listener in feed.listeners):
            feed.changed()


@subscribe(JOINED)
@subscribe(PERSON)
def _anything_may_have_changed(message: Message) -> None:
    for feed in _feeds.values():
        feed.changed(debounced=True)
