"""One hub for each room in each process, which feeds all of that process's sockets.

Told that a room changed, the hub works out what each client lacks from the room's latest version. So nothing
depends on notifications arriving once, in order or at all, and a burst of writes makes one frame.
"""

import asyncio
import json
import logging
import time
from collections import Counter
from collections.abc import Hashable, Iterable

from django.conf import settings

from vtt.accounts.sessions import SignIn, lapsed
from vtt.core import threads
from vtt.rooms import snapshots
from vtt.rooms.models import Room
from vtt.rooms.realtime import metrics, presence
from vtt.rooms.realtime.connections import (
    BATCH,
    LAGGING,
    Connection,
    ConnectionGroup,
    deliver,
    send_heartbeats,
)
from vtt.rooms.realtime.ephemeral import EPHEMERAL, Data, EphemeralQueue
from vtt.rooms.realtime.notifications import CHANGED, PERSON
from vtt.rooms.realtime.pubsub import (
    JOINED,
    PROCESS,
    Message,
    create_background_task,
    get_pubsub,
    is_connected,
    subscribe,
)
from vtt.rooms.realtime.rounds import ClientState, Dismissal, Rounds
from vtt.rooms.room_types import room_class_of
from vtt.rooms.snapshots import Handover
from vtt.rooms.viewers import Audience

logger = logging.getLogger(__name__)

# Head counts and debounced changes are sent at most this often, and less often past a thousand sockets.
HEAD_COUNT_SECONDS = 1.0
DEBOUNCE_SECONDS = 0.2
DEBOUNCED_SHARE = 0.1  # of a core, at most, for one room's debounced frames
# A frame for a crowd is costly, so it first waits for a quiet spell: once more for every so many sockets.
QUIET_SECONDS = 0.03
SOCKETS_FOR_A_WAIT = 30


class Hub:
    def __init__(self, room_key: str) -> None:
        self.room_key = room_key
        self.rounds = Rounds(room_key)
        self._ephemeral = EphemeralQueue(room_key)
        self._group_of: dict[Connection, ConnectionGroup] = {}
        self._groups: dict[Hashable, ConnectionGroup] = {}
        self._arrivals: dict[Hashable, ConnectionGroup] = {}  # have had no frame yet
        self._dismissed: dict[Connection, int] = {}
        self._present: presence.Pages = {}
        # The highest version announced since the last round, or None if anything else may have changed.
        self._version: int | None = None
        self._changed_at: float | None = None
        self._stale = asyncio.Event()
        self._debounced = asyncio.Event()
        self._came_or_went = asyncio.Event()
        self._relays: asyncio.Queue[list[Data]] = asyncio.Queue()
        self._sending = asyncio.Lock()
        get_pubsub()
        snapshots.start_keeping(room_key)
        jobs = (self._count_heads, self._debounce, self._send_frames, self._send_relays, self._keep_alive)
        self._tasks = [create_background_task(job()) for job in jobs]

    def add(self, connection: Connection, state: ClientState) -> None:
        group = self._arrivals.setdefault(state.group_key, ConnectionGroup(state))
        group.connections.add(connection)
        self._group_of[connection] = group
        self._came_or_went.set()
        self.refresh(debounced=len(self._group_of) > BATCH)

    def remove(self, connection: Connection) -> None:
        if group := self._group_of.pop(connection, None):
            group.connections.discard(connection)
            self._came_or_went.set()
        if not self._group_of and _hubs.get(self.room_key) is self:
            del _hubs[self.room_key]
            snapshots.stop_keeping(self.room_key)
            self.announce()
            for task in self._tasks:
                task.cancel()

    def receive(self, connection: Connection, text: str) -> None:
        state = self._group_of[connection].state
        if connection.accept_heartbeat(text):
            if state.behind:
                self.refresh()
        elif state.is_page:
            self._ephemeral.add(connection, connection.visitor, text)

    def refresh(self, debounced: bool = False, version: int | None = None) -> None:
        self._version = None if version is None or self._version is None else max(version, self._version)
        debounced = debounced or bool(version and self.rounds.can_wait(version))
        (self._debounced if debounced else self._stale).set()
        if version:
            self._changed_at = self._changed_at or time.monotonic()

    def check_person(self, person_id: int, close_with: int | None, debounced: bool) -> None:
        if theirs := [one for one in self._group_of if one.visitor.person_id == person_id]:
            if close_with:
                self._dismissed |= {one: close_with for one in theirs if one.sign_in}
            self.refresh(debounced)

    def recount(self) -> None:
        if self._who_is_here() != self._present:
            self.refresh()

    def announce(self) -> None:
        pages = (one.visitor for one, group in self._group_of.items() if group.state.is_page)
        presence.announce(self.room_key, Counter(pages))

    def relay(self, relays: list[Data]) -> None:
        self._relays.put_nowait(relays)

    async def _send_frames(self) -> None:
        while await self._stale.wait():
            self._stale.clear()
            changed_at, self._changed_at = self._changed_at, None
            try:
                await self._run_round()
            except Exception:
                logger.exception("A room's pages could not be updated; trying again shortly")
                await asyncio.sleep(min(settings.HEARTBEAT_SECONDS, 2))
                self.refresh()
            else:
                if changed_at:
                    metrics.FRAMES.note(time.monotonic() - changed_at)

    async def _run_round(self) -> None:
        dismissed, self._dismissed = self._dismissed, {}
        for connection, code in dismissed.items():
            await connection.close(code)
        version, self._version = self._version, 0
        # Without the channel layer, another process's notification of a ban might not have come.
        if version is None or not is_connected():
            version, self._present = None, self._who_is_here()
        arrivals, self._arrivals = self._arrivals, {}
        groups = [*self._groups.values(), *arrivals.values()]
        ready = [group for group in groups if group.wants_frames]
        try:
            states = [group.state for group in ready]
            updates = await threads.RENDER.run(self.rounds.run, states, self._present, version)
        except Exception:
            for group in arrivals.values():
                for connection in list(group.connections):
                    self.add(connection, group.state)
            raise
        async with self._sending:
            frames = []
            for group, update in zip(ready, updates, strict=True):
                if isinstance(update, Dismissal):
                    await _dismiss(group.connections, update)
                    group.connections.clear()
                    continue
                group.state, frame = update
                if frame:
                    frames.append((group, frame))
            # Those who are playing first: they have the next move to make.
            await deliver(sorted(frames, key=lambda one: one[0].state.audience is Audience.SPECTATORS))
            self._merge(groups)

    def _merge(self, groups: list[ConnectionGroup]) -> None:
        """Once it is up to date, a new page joins the same visitor's others."""
        self._groups = {}
        for group in groups:
            if (
                group.connections
                and (first := self._groups.setdefault(group.state.group_key, group)) is not group
            ):
                first.connections |= group.connections
                self._group_of.update(dict.fromkeys(group.connections, first))

    async def _send_relays(self) -> None:
        while relays := await self._relays.get():
            while not self._relays.empty():
                relays = relays + self._relays.get_nowait()
            frames = {
                audience: json.dumps({"ephemeral": heard})
                for audience in Audience
                if (heard := [relay["data"] for relay in relays if audience in relay["to"]])
            }
            async with self._sending:
                pages = [group for group in self._groups.values() if group.state.is_page]
                await deliver(
                    (one, frames[one.state.audience]) for one in pages if one.state.audience in frames
                )

    async def _debounce(self) -> None:
        while await self._debounced.wait():
            self._debounced.clear()
            for _ in range(len(self._group_of) // SOCKETS_FOR_A_WAIT):
                await asyncio.sleep(QUIET_SECONDS)
                if not self._debounced.is_set():
                    break
                self._debounced.clear()
            self._stale.set()
            rest = self.rounds.load_seconds / DEBOUNCED_SHARE
            await asyncio.sleep(max(self._scaled_to_crowd(DEBOUNCE_SECONDS), rest))

    async def _count_heads(self) -> None:
        while await self._came_or_went.wait():
            self._came_or_went.clear()
            self.announce()
            await asyncio.sleep(self._scaled_to_crowd(HEAD_COUNT_SECONDS))

    def _who_is_here(self) -> presence.Pages:
        """Whoever has just come is here before the next count, or they would see themselves as away."""
        groups = (*self._groups.values(), *self._arrivals.values())
        here = {group.state.visitor: 1 for group in groups if group.connections and group.state.is_page}
        return {**here, **presence.present_in(self.room_key)}

    def _scaled_to_crowd(self, seconds: float) -> float:
        return seconds * max(1, len(self._group_of) / 1000)

    async def _keep_alive(self) -> None:
        while True:
            began = time.monotonic()
            try:
                sign_ins = {one.sign_in for one in self._group_of if one.sign_in}
                ended = await threads.BACKGROUND.run(_check_room, self.room_key, sign_ins)
                # They connect again, as whoever they are now.
                await _dismiss((one for one in self._group_of if one.sign_in in ended), Dismissal(LAGGING))
            except Exception:
                logger.exception("A room's sign-ins could not be checked")
            await asyncio.sleep(settings.HEARTBEAT_SECONDS / 2)
            await send_heartbeats(self._group_of, self._sending)
            await asyncio.sleep(max(0, began + settings.HEARTBEAT_SECONDS - time.monotonic()))
            self.announce()
            self.refresh()  # makes up for any notification that was lost


def _check_room(room_key: str, sign_ins: set[SignIn]) -> set[SignIn]:
    """Tells the room that it is watched. Returns the sign-ins that have ended."""
    if room := Room.objects.filter(key=room_key).first():
        room_class_of(room).watched(room)
    return lapsed(sign_ins)


async def _dismiss(connections: Iterable[Connection], dismissal: Dismissal) -> None:
    for connection in list(connections):
        if dismissal.last_message:
            await connection.send(dismissal.last_message)
        await connection.close(dismissal.close_code)


_hubs: dict[str, Hub] = {}


def hub_for(room_key: str) -> Hub:
    if room_key not in _hubs:
        _hubs[room_key] = Hub(room_key)
    return _hubs[room_key]


@subscribe(CHANGED)
def _room_changed(message: Message) -> None:
    for hub in _hubs.values():
        if hub.room_key == message["room"]:
            hub.refresh(message["debounced"], message["version"])
            if "handover" in message and message["process"] != PROCESS:
                Handover.decrypt(message["handover"]).apply()
        elif message["room"] in hub.rounds.follows:
            hub.refresh(message["debounced"])


@subscribe(PERSON)
def _person_changed(message: Message) -> None:
    for hub in _hubs.values():
        hub.check_person(message["id"], message["close_with"], message["debounced"])


@subscribe(EPHEMERAL)
def _relay(message: Message) -> None:
    if hub := _hubs.get(message["room"]):
        hub.relay(message["relays"])


@subscribe(presence.PRESENT)
def _heads_counted(message: Message) -> None:
    presence.note(message)
    if hub := _hubs.get(message["room"]):
        hub.recount()


@subscribe(JOINED)
def _process_joined(message: Message) -> None:
    for hub in _hubs.values():
        hub.announce()
        hub.refresh(debounced=True)
