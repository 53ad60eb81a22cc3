"""A background task that polls for rolls to post, so that no action waits for Discord."""

import asyncio
import logging

from django.conf import settings

from vtt.core import threads
from vtt.discord.outbox import post_due
from vtt.rooms.realtime.notifications import CHANGED
from vtt.rooms.realtime.pubsub import JOINED, Message, create_background_task, subscribe

logger = logging.getLogger(__name__)

POLL_SECONDS = 2.0  # rolls made within one share a message

_task: asyncio.Task[None] | None = None


@subscribe(JOINED)
@subscribe(CHANGED)  # a process that starts while Redis is down joins nothing
def _start(message: Message) -> None:
    global _task
    if settings.CLOCK_RUNS and (_task is None or _task.done()):
        _task = create_background_task(_poll())


async def _poll() -> None:
    while True:
        await asyncio.sleep(POLL_SECONDS)
        try:
            await threads.BACKGROUND.run(post_due)
        except Exception:
            logger.exception("The Discord worker failed, and will try again")
