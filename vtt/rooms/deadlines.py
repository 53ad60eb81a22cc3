"""Bots, pacing and clocks. A deadline is a row, so it outlives a restart and fires once in any number of
processes.
"""

import asyncio
import contextvars
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.conf import settings
from django.utils import timezone

from vtt.outages.causes import outage_behind
from vtt.rooms.models import Deadline, Room
from vtt.rooms.notices import CLOCK
from vtt.rooms.stages import AnyStage, Stage, load_stage
from vtt.rooms.writes import Write, writing

logger = logging.getLogger(__name__)

LONGEST_SLEEP_SECONDS = 5.0  # in case a wake-up call is lost
RETRY = timedelta(seconds=10)
BATCH = 50

Handler = Callable[[AnyStage, Write, Deadline], None]
_handlers: dict[tuple[type[Stage], str], Handler[Any]] = {}
_clock: asyncio.Task[None] | None = None


def deadline(stage_class: type[AnyStage], name: str) -> Callable[[Handler[AnyStage]], Handler[AnyStage]]:
    """Register what happens when `write.schedule(name, ...)` comes due. After a restart it may be late."""

    def register(handler: Handler[AnyStage]) -> Handler[AnyStage]:
        _handlers[stage_class, name] = handler
        return handler

    return register


def fire_due(now: datetime | None = None) -> datetime | None:
    """Fire what is due, each in a write of its own, and say when the next is."""
    now = now or timezone.now()
    outage = None
    for pk, room_key in (
        Deadline.objects.filter(due__lte=now).order_by("due").values_list("pk", "room__key")[:BATCH]
    ):
        try:
            _fire(pk, room_key, now)
        except Room.DoesNotExist:
            continue
        except Exception as error:
            if outage_behind(error):
                outage = error  # it stays overdue, which tells its handler that nobody could have moved
                continue
            logger.exception("A deadline failed, and will be tried again")
            Deadline.objects.filter(pk=pk, due__lte=now).update(due=now + RETRY)
    if outage:
        raise outage
    return Deadline.objects.order_by("due").values_list("due", flat=True).first()


def start_clock() -> None:
    """Start this process's clock on the running event loop, unless it is going already."""
    global _clock
    if settings.CLOCK_RUNS and (_clock is None or _clock.done()):
        _clock = asyncio.get_event_loop().create_task(_tick(), context=contextvars.Context())


def _fire(pk: int, room_key: str, now: datetime) -> None:
    with writing(room_key) as write:
        # Read again under the lock: another process may have fired it, or a move put it off.
        if due := Deadline.objects.filter(pk=pk, due__lte=now).first():
            Deadline.objects.filter(pk=pk).delete()
            stage = load_stage(write.room)
            _handlers[type(stage), due.name](stage, write, due)


async def _tick() -> None:
    layer = get_channel_layer()
    channel = await layer.new_channel()
    while True:
        wait = LONGEST_SLEEP_SECONDS
        try:
            await layer.group_add(CLOCK, channel)
            # A thread apart from the hubs', so that waiting for a lock holds up no frame.
            if upcoming := await database_sync_to_async(fire_due, thread_sensitive=False)():
                wait = min(wait, (upcoming - timezone.now()).total_seconds())
            with suppress(TimeoutError):
                await asyncio.wait_for(layer.receive(channel), max(wait, 0.001))
        except Exception:
            logger.exception("The clock failed, and will try again")
            await asyncio.sleep(LONGEST_SLEEP_SECONDS)
