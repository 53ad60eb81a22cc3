"""Django's ASGI handler, changed so that a request has a thread only while its code is running."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from typing import IO, Any

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.http import HttpResponseBase, StreamingHttpResponse

from vtt.core import threads


class QueuedHandler(ASGIHandler):
    """Runs the signals, middleware and view in one trip to a thread, where Django's own makes three.

    The response is sent from the event loop, so a slow reader holds no thread or database connection.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def serve(
        self, queue: threads.RequestQueue, scope: dict[str, Any], receive: Any, send: Any
    ) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        response = await queue.run(self._respond, scope, body)
        if not isinstance(response, StreamingHttpResponse):
            await self.send_response(response, send)
            return
        disconnect = asyncio.ensure_future(receive())
        try:
            response.streaming_content = _pieces(iter(response), disconnect)
            await self.send_response(response, send)
        finally:
            disconnect.cancel()
            await threads.DOWNLOADS.run(response.close)  # its generator may hold locks and files

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        request_started.send(sender=type(self), scope=scope)
        request, rejection = self.create_request(scope, body)
        response = self.get_response(request) if request else rejection
        assert response is not None
        if not response.streaming:
            response.close()
        return response


async def _pieces(content: Iterator[bytes], disconnect: asyncio.Future[Any]) -> AsyncIterator[bytes]:
    """Any thread may make the next piece, so a generator must not keep a transaction or cursor open."""
    while not disconnect.done() and (piece := await threads.DOWNLOADS.run(next, content, None)) is not None:
        yield piece
