"""Looks for rolls to post, every little while. No action waits for it, or does anything for it."""

import asyncio
import logging

from django.conf import settings

from vtt.core import threads
from vtt.discord.outbox import post_due
from vtt.rooms.realtime.notifications import CHANGED
from vtt.rooms.realtime.pubsub import JOINED, Message, create_background_task, subscribe

logger = logging.getLogger(__name__)

ROUND_SECONDS = 2.0  # rolls made within one share a message

_rounds: asyncio.Task[None] | None = None


@subscribe(JOINED)
@subscribe(CHANGED)  # a process that starts while Redis is down joins nothing
def _set_out(message: Message) -> None:
    global _rounds
    if settings.CLOCK_RUNS and (_rounds is None or _rounds.done()):
        _rounds = create_background_task(_go_round())


async def _go_round() -> None:
    while True:
        await asyncio.sleep(ROUND_SECONDS)
        try:
            await threads.COURIER.run(post_due)
        except Exception:
            logger.exception("The Discord courier failed, and will try again")
