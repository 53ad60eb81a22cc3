"""One hub for each room in each process, feeding all of that process's pages.

A notice only says that a room changed. The hub then reads the database, so nothing depends on notices
arriving once, in order, or at all, and a burst of writes makes one frame.
"""

import asyncio
import json
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Iterable

from django.conf import settings
from django.utils import translation

from vtt.accounts.sessions import lapsed
from vtt.accounts.visitors import Visitor
from vtt.core import threads
from vtt.rooms.log import LogCursor
from vtt.rooms.lookups import row_with
from vtt.rooms.memory import Memory
from vtt.rooms.models import Room
from vtt.rooms.reads import read_only
from vtt.rooms.realtime import metrics, presence
from vtt.rooms.realtime.connections import LAGGING, NO_SEAT, Connection
from vtt.rooms.realtime.ephemeral import EPHEMERAL, Data, Lane
from vtt.rooms.realtime.groups import PAGES_AT_A_TIME, ConnectionGroup, deliver, send_heartbeats
from vtt.rooms.realtime.notifications import CHANGED, PERSON
from vtt.rooms.realtime.pubsub import (
    JOINED,
    Message,
    create_background_task,
    get_pubsub,
    is_connected,
    subscribe,
)
from vtt.rooms.realtime.render import ClientState, FrameRenderer
from vtt.rooms.room_types import room_class_of
from vtt.rooms.viewers import Audience

logger = logging.getLogger(__name__)

# What can wait is drawn at most this often, and less often for each further thousand pages.
HEAD_COUNT_SECONDS = 1.0
DEBOUNCE_SECONDS = 0.2
LULL_SECONDS = 0.03
PAGES_FOR_A_LULL = 30  # so a thousand pages wait for one for a second at most

Memories = defaultdict[str, Memory]  # by language


class Hub:
    def __init__(self, room_key: str) -> None:
        self.room_key = room_key
        self.lane = Lane(room_key)
        self._row_of: dict[Connection, ConnectionGroup] = {}
        self._rows: dict[tuple[Visitor, str], ConnectionGroup] = {}
        self._arrivals: dict[tuple[Visitor, LogCursor | None, str, str], ConnectionGroup] = {}
        self._dismissed: dict[Connection, int] = {}
        self._memories: Memories = defaultdict(Memory)
        self._version: int | None = None
        self._present: presence.Pages = {}
        self._changed_at: float | None = None
        self._stale = asyncio.Event()
        self._came_or_went = asyncio.Event()
        self._murmured = asyncio.Event()
        self._relays: asyncio.Queue[list[Data]] = asyncio.Queue()
        self._sending = asyncio.Lock()
        get_pubsub()
        jobs = (self._count_heads, self._gather_murmurs, self._paint, self._relay, self._beat)
        self._tasks = [create_background_task(job()) for job in jobs]

    def add(self, page: Connection, screen: ClientState) -> None:
        alike = (screen.visitor, screen.place, screen.came_with, screen.language)
        row = self._arrivals.setdefault(alike, ConnectionGroup(screen))
        row.pages.add(page)
        self._row_of[page] = row
        self._came_or_went.set()
        self._forget()
        (self._stale if len(self._row_of) <= PAGES_AT_A_TIME else self._murmured).set()

    def remove(self, page: Connection) -> None:
        if row := self._row_of.pop(page, None):
            row.pages.discard(page)
            self._came_or_went.set()
        if not self._row_of and _hubs.get(self.room_key) is self:
            del _hubs[self.room_key]
            self.announce()
            for task in self._tasks:
                task.cancel()

    def changed(self, debounced: bool, routine: bool = False) -> None:
        if not routine:
            self._forget()
        if debounced:
            self._murmured.set()
        else:
            self._changed_at = self._changed_at or time.monotonic()
            self._stale.set()

    def notify_person_changed(self, person_id: int, close_with: int | None) -> None:
        if pages := [page for page in self._row_of if page.visitor.person_id == person_id]:
            if close_with:
                self._dismissed |= dict.fromkeys(pages, close_with)
            self.changed(debounced=False)

    def recount(self) -> None:
        if self._who_is_here() != self._present:
            self._stale.set()

    def announce(self) -> None:
        presence.announce(self.room_key, Counter(page.visitor for page in self._row_of))

    def relay(self, relays: list[Data]) -> None:
        self._relays.put_nowait(relays)

    async def _relay(self) -> None:
        while relays := await self._relays.get():
            while not self._relays.empty():
                relays = relays + self._relays.get_nowait()
            frames = {
                audience: json.dumps({"ephemeral": heard})
                for audience in Audience
                if (heard := [relay["data"] for relay in relays if audience in relay["to"]])
            }
            async with self._sending:
                rows = list(self._rows.values())
                await deliver(
                    (row, frames[row.screen.audience]) for row in rows if row.screen.audience in frames
                )

    async def _gather_murmurs(self) -> None:
        """Those that come close together share a frame. Only a crowd's is dear enough to wait for a lull."""
        while await self._murmured.wait():
            self._murmured.clear()
            for _ in range(len(self._row_of) // PAGES_FOR_A_LULL):
                await asyncio.sleep(LULL_SECONDS)
                if not self._murmured.is_set():
                    break
                self._murmured.clear()
            self._stale.set()
            await asyncio.sleep(self._for_this_crowd(DEBOUNCE_SECONDS))

    async def _count_heads(self) -> None:
        while await self._came_or_went.wait():
            self._came_or_went.clear()
            self.announce()
            await asyncio.sleep(self._for_this_crowd(HEAD_COUNT_SECONDS))

    def _who_is_here(self) -> presence.Pages:
        """Whoever has just come is here before the next count, or they would see themselves away."""
        rows = (*self._rows.values(), *self._arrivals.values())
        return {**{row.screen.visitor: 1 for row in rows if row.pages}, **presence.present_in(self.room_key)}

    def _for_this_crowd(self, seconds: float) -> float:
        return seconds * max(1, len(self._row_of) / 1000)

    async def _paint(self) -> None:
        while await self._stale.wait():
            self._stale.clear()
            changed_at, self._changed_at = self._changed_at, None
            try:
                await self._send_frames()
            except Exception:
                logger.exception("A room's pages could not be updated; trying again shortly")
                await asyncio.sleep(min(settings.HEARTBEAT_SECONDS, 2))
                self._stale.set()
            else:
                if changed_at:
                    metrics.FRAMES.note(time.monotonic() - changed_at)

    async def _send_frames(self) -> None:
        dismissed, self._dismissed = self._dismissed, {}
        for page, code in dismissed.items():
            await page.close(code)
        present = self._who_is_here()
        arrivals, self._arrivals = self._arrivals, {}
        rows = [row for row in (*self._rows.values(), *arrivals.values()) if row.pages]
        # Without the layer, another process's notice that the memory is out of date might not come.
        if present != self._present or not is_connected():
            self._present = present
            self._forget()
        try:
            updates = await threads.RENDER.run(self._read, [row.screen for row in rows], self._memories)
        except Exception:
            self._forget()
            for row in arrivals.values():
                for page in list(row.pages):
                    self.add(page, row.screen)
            raise
        async with self._sending:
            frames, staying = [], []
            for row, update in zip(rows, updates, strict=True):
                if update is None:
                    await self._show_out(row.pages, NO_SEAT)
                    continue
                row.screen, frame = update
                staying.append(row)
                if frame:
                    frames.append((row, frame))
            # Those who are playing first: they have the next move to make.
            await deliver(sorted(frames, key=lambda one: one[0].screen.audience is Audience.SPECTATORS))
            self._settle(staying)

    def _read(self, screens: list[ClientState], memories: Memories) -> list[tuple[ClientState, str] | None]:
        with read_only():
            try:
                room = row_with(Room, key=self.room_key)
            except Room.DoesNotExist:
                return [None] * len(screens)
            updates: dict[int, tuple[ClientState, str] | None] = {}
            for language in {screen.language for screen in screens}:
                theirs = {n: screen for n, screen in enumerate(screens) if screen.language == language}
                with translation.override(language):
                    visitors = [screen.visitor for screen in theirs.values()]
                    renderer = FrameRenderer(room, visitors, self._present, memories[language])
                    updates |= {n: renderer.update(screen) for n, screen in theirs.items()}
        self._version = room.version
        return [updates[n] for n in range(len(screens))]

    def _forget(self) -> None:
        """Replaced, not cleared: a painter may still be filling the old ones."""
        self._memories = defaultdict(Memory)

    def _settle(self, rows: list[ConnectionGroup]) -> None:
        """Once up to date, a new page is like the same visitor's other pages in its language."""
        self._rows = {}
        for row in rows:
            settled = self._rows.setdefault((row.screen.visitor, row.screen.language), row)
            if settled is not row:
                settled.pages |= row.pages
                self._row_of.update(dict.fromkeys(row.pages, settled))

    async def _show_out(self, pages: Iterable[Connection], code: int) -> None:
        for page in list(pages):
            await page.close(code)

    async def _beat(self) -> None:
        while True:
            began = time.monotonic()
            try:
                await self._look_round()
            except Exception:
                logger.exception("A room could not be looked at")
            await send_heartbeats(self._row_of, self._sending)
            await asyncio.sleep(max(0, began + settings.HEARTBEAT_SECONDS - time.monotonic()))
            self.announce()

    async def _look_round(self) -> None:
        sign_ins = {page.sign_in for page in self._row_of if page.sign_in}
        changed, ended = await threads.BACKGROUND.run(lambda: (self._may_have_changed(), lapsed(sign_ins)))
        if changed:
            self._stale.set()
        # They connect again, as whoever they are now.
        await self._show_out((page for page in self._row_of if page.sign_in in ended), LAGGING)

    def _may_have_changed(self) -> bool:
        room = Room.objects.filter(key=self.room_key).first()
        if room is None:
            return True
        room_class_of(room).watched(room)
        if room_class_of(room).restless:
            self._forget()
        return room.version != self._version or room_class_of(room).restless


_hubs: dict[str, Hub] = {}


def hub_for(room_key: str) -> Hub:
    if room_key not in _hubs:
        _hubs[room_key] = Hub(room_key)
    return _hubs[room_key]


@subscribe(CHANGED)
def _room_changed(message: Message) -> None:
    if hub := _hubs.get(message["room"]):
        hub.changed(message["debounced"], message["routine"])


@subscribe(PERSON)
def _a_person_changed(message: Message) -> None:
    for hub in _hubs.values():
        hub.notify_person_changed(message["id"], message["close_with"])


@subscribe(EPHEMERAL)
def _something_passed(message: Message) -> None:
    if hub := _hubs.get(message["room"]):
        hub.relay(message["relays"])


@subscribe(presence.PRESENT)
def _heads_were_counted(message: Message) -> None:
    presence.note(message)
    if hub := _hubs.get(message["room"]):
        hub.recount()


@subscribe(JOINED)
def _a_process_joined(message: Message) -> None:
    for hub in _hubs.values():
        hub.announce()
        hub.changed(debounced=True)
