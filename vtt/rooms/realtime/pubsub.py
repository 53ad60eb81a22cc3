"""A process's one subscription to the channel layer. Any message may be lost, and nothing may depend on one.

A process gets its own messages at once, without the layer, so losing Redis delays only the others' pages.
"""

import asyncio
import contextvars
import logging
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer, get_channel_layer
from django.conf import settings

from vtt.core.cache import installation

logger = logging.getLogger(__name__)

PROCESS = secrets.token_hex(4)
JOINED = "joined"  # sent by a process that has just connected, and may have missed messages or lost its own
TICK = "tick"  # given to this process's listeners once a heartbeat
ECHO = "echo"
MOST_WAITING = 1000
RETRY_SECONDS = 1.0

Message = dict[str, Any]  # has a "type", and once sent the "process" that it is from
Listener = Callable[[Message], None]

_listeners: dict[str, list[Listener]] = {}
_pubsub: "PubSub | None" = None


def subscribe(kind: str) -> Callable[[Listener], Listener]:
    """Register a listener. It runs on the event loop, so it must be quick."""

    def register(listener: Listener) -> Listener:
        _listeners.setdefault(kind, []).append(listener)
        return listener

    return register


def publish(message: Message) -> None:
    """Tell every process, this one too. Safe from any thread, and in a server it waits for nothing."""
    message = message | {"process": PROCESS}
    if _pubsub and _pubsub.loop.is_running():
        _pubsub.loop.call_soon_threadsafe(_pubsub.post, message, context=contextvars.Context())
    else:
        async_to_sync(get_channel_layer().group_send)(installation(), message)


def get_pubsub() -> "PubSub":
    """The one on the running event loop, started if need be."""
    global _pubsub
    if _pubsub is None or _pubsub.loop is not asyncio.get_event_loop():
        _pubsub = PubSub()
    return _pubsub


def has_other_processes() -> bool:
    return not isinstance(get_channel_layer(), InMemoryChannelLayer)


def is_connected() -> bool:
    return _pubsub is None or _pubsub.connected


def create_background_task(job: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """With an empty context, since it outlives the request that happened to start it."""
    return asyncio.get_event_loop().create_task(job, context=contextvars.Context())


class PubSub:
    def __init__(self) -> None:
        self.loop = asyncio.get_event_loop()
        self.connected = True  # until found otherwise
        self._outgoing: asyncio.Queue[Message] = asyncio.Queue(MOST_WAITING)
        self._echoed = asyncio.Event()
        self._tasks = [create_background_task(job()) for job in (self._stay_connected, self._send)]

    def post(self, message: Message) -> None:
        _dispatch(message)
        if has_other_processes():
            self._enqueue(message)

    async def echo(self) -> None:
        """Return once a message has been to the layer and back."""
        self._echoed.clear()
        self._enqueue({"type": ECHO, "process": PROCESS})
        await self._echoed.wait()

    def _enqueue(self, message: Message) -> None:
        with suppress(asyncio.QueueFull):
            self._outgoing.put_nowait(message)

    async def _send(self) -> None:
        while message := await self._outgoing.get():
            try:
                await get_channel_layer().group_send(installation(), message)
            except Exception as error:  # each layer has errors of its own
                self._mark_disconnected(error)
            # Before Python 3.12, redis-py's timeouts can swallow a cancellation.
            if (task := asyncio.current_task()) and task.cancelling():
                return

    async def _stay_connected(self) -> None:
        layer = get_channel_layer()
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(installation(), channel)
                self._enqueue({"type": ECHO, "process": PROCESS})
                self.post({"type": JOINED, "process": PROCESS})
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._receive(channel))
                    tasks.create_task(self._check_subscription(channel))
            except Exception as error:
                self._mark_disconnected(error)
            with suppress(Exception):
                await layer.flush()  # closes this process's connections, and touches nobody else's
            await asyncio.sleep(RETRY_SECONDS)

    async def _receive(self, channel: str) -> None:
        while message := await get_channel_layer().receive(channel):
            if message["process"] != PROCESS:
                _dispatch(message)
            elif message["type"] == ECHO:
                self._echoed.set()
                if not self.connected:
                    self.connected = True
                    logger.warning("The channel layer answers again.")
                    self.post({"type": JOINED, "process": PROCESS})

    async def _check_subscription(self, channel: str) -> None:
        """A subscription can die with no error, so test it with a message to ourselves."""
        while True:
            await asyncio.sleep(settings.HEARTBEAT_SECONDS)
            _dispatch({"type": TICK, "process": PROCESS})
            await get_channel_layer().group_add(installation(), channel)  # or the membership would expire
            async with asyncio.timeout(max(settings.HEARTBEAT_SECONDS, 5 * RETRY_SECONDS)):
                await self.echo()

    def _mark_disconnected(self, error: BaseException) -> None:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if self.connected:
            self.connected = False
            logger.error("The channel layer does not answer (%r). Pages catch up by heartbeat.", error)


def _dispatch(message: Message) -> None:
    for listener in _listeners.get(message["type"], ()):
        try:
            listener(message)
        except Exception:
            logger.exception("A %s message could not be handled", message["type"])
