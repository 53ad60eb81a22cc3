"""Bots, pacing and clocks. A deadline is a row, so it outlives a restart and fires once in any number of
processes.
"""

import asyncio
import logging
import math
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from vtt.core import threads
from vtt.core.outages import outage_behind
from vtt.rooms.models import Deadline, Room
from vtt.rooms.realtime.notifications import CLOCK
from vtt.rooms.realtime.pubsub import Message, create_background_task, get_pubsub, subscribe
from vtt.rooms.room_types import AnyRoomType, RoomType, room_type_of
from vtt.rooms.writes import Write, writing

logger = logging.getLogger(__name__)

LONGEST_SLEEP_SECONDS = 5.0  # in case a wake-up call is lost
RETRY = timedelta(seconds=10)
CLOCK_SKEW = timedelta(seconds=1)  # allowed between processes
BATCH = 50

Handler = Callable[[AnyRoomType, Write, Deadline], None]
_handlers: dict[tuple[type[RoomType], str], Handler[Any]] = {}
_clock: "Clock | None" = None


def deadline(
    room_class: type[AnyRoomType], name: str
) -> Callable[[Handler[AnyRoomType]], Handler[AnyRoomType]]:
    """Register what happens when `write.schedule(name, ...)` comes due. After a restart it may be late."""

    def register(handler: Handler[AnyRoomType]) -> Handler[AnyRoomType]:
        _handlers[room_class, name] = handler
        return handler

    return register


def fire_due(now: datetime | None = None) -> datetime | None:
    """Fire what is due, each in a write of its own, and say when the next is."""
    now = now or timezone.now()
    outage = None
    pressing = Deadline.objects.filter(Q(due__lte=now) | Q(set_at__gt=now + CLOCK_SKEW)).order_by("due")
    for pk, room_key, set_at, due in pressing.values_list("pk", "room__key", "set_at", "due")[:BATCH]:
        if due > now:  # the system clock was set back, so the wait starts again from now
            Deadline.objects.filter(pk=pk, set_at=set_at).update(set_at=now, due=now + (due - set_at))
            continue
        try:
            _fire(pk, room_key, now)
        except Room.DoesNotExist:
            continue
        except Exception as error:
            if outage_behind(error):
                outage = error  # it stays overdue, which tells its handler that nobody could have moved
                continue
            logger.exception("A deadline failed, and will be tried again")
            Deadline.objects.filter(pk=pk, due__lte=now).update(due=now + RETRY, set_at=now)
    if outage:
        raise outage
    return Deadline.objects.order_by("due").values_list("due", flat=True).first()


def start_clock() -> None:
    """Start this process's clock on the running event loop, unless it is going already."""
    global _clock
    get_pubsub()
    if settings.CLOCK_RUNS and (_clock is None or _clock.task.done()):
        _clock = Clock()


def _fire(pk: int, room_key: str, now: datetime) -> None:
    with writing(room_key) as write:
        # Read again under the lock: another process may have fired it, or a move put it off.
        if due := Deadline.objects.filter(pk=pk, due__lte=now).first():
            Deadline.objects.filter(pk=pk).delete()
            room_type = room_type_of(write.room)
            _handlers[type(room_type), due.name](room_type, write, due)


class Clock:
    def __init__(self) -> None:
        self._rung = asyncio.Event()
        self._alarm: asyncio.Handle | None = None
        self._due = math.inf  # uvloop's handle doesn't know, if it was due at once
        self.task = create_background_task(self._tick())

    def wake_within(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        when = loop.time() + seconds
        if when < self._due:
            if self._alarm:
                self._alarm.cancel()
            self._alarm, self._due = loop.call_at(when, self._rung.set), when

    async def _tick(self) -> None:
        while True:
            self._rung.clear()
            self._due = math.inf
            try:
                if upcoming := await threads.CLOCK.run(fire_due):
                    self.wake_within((upcoming - timezone.now()).total_seconds())
            except Exception:
                logger.exception("The clock failed, and will try again")
            self.wake_within(LONGEST_SLEEP_SECONDS)
            await self._rung.wait()


@subscribe(CLOCK)
def _something_is_due(message: Message) -> None:
    if _clock and not _clock.task.done():
        _clock.wake_within(message["seconds"])
