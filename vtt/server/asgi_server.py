"""Daphne, with a cap on request bodies. Importing this installs Twisted's reactor, so only `serve` does."""

from vtt.server.event_loop import loop, reactor  # isort: skip

import asyncio
import os
import threading
from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import Server
from django.conf import settings

from vtt.core import process_pool
from vtt.server.protocols import BroadcastingProtocol, send_with_backpressure

BACKLOG = 4096  # Twisted's 50 would have most of an arriving crowd wait a second and try again
SHUTDOWN_SECONDS = 10
SOCKET_MESSAGE_BYTES = 16 * 2**10  # a page sends only cheers, drags and the like, which are far smaller


def run(application: object, host: str, port: int, on_ready: Callable[[], None]) -> OSError | None:
    """Serve until Ctrl-C or SIGTERM. Returns the reason if the port could not be had."""
    server = _Server(
        application,
        [f"{endpoint}:backlog={BACKLOG}" for endpoint in build_endpoint_description_strings(host, port)],
        ready_callable=on_ready,
        websocket_max_message_size=SOCKET_MESSAGE_BYTES,
        websocket_max_frame_size=SOCKET_MESSAGE_BYTES,
    )
    server.run()
    _drain_loop()
    return server.failure


def _drain_loop() -> None:
    """Keep the loop running: a thread in the middle of a write needs it to publish, or it never ends."""
    for task in asyncio.all_tasks(loop):
        # A task that is cancelled before it starts never answers the thread that is waiting for it.
        if getattr(task.get_coro(), "cr_suspended", True):
            task.cancel()
    threading.Thread(target=loop.run_forever, daemon=True).start()


class _CappedRequest(WebRequest):
    """Daphne would store a body of any size, and have Twisted parse it on the event loop."""

    received = 0
    refused = False
    content: Any  # Twisted's spool: in memory, or a temporary file

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        try:
            super().gotLength(length)
        except OSError:
            self.content = BytesIO()
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)  # a chunked body declares no length
        self._check(self.received)
        if self.refused:
            return
        try:
            self.content.write(data)
            self.content.flush()
        except OSError:
            self._keep_in_memory(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if not self.refused:
            super().requestReceived(command, path, version)

    def handle_exception(self, exception: Exception) -> None:
        """Once a download has begun, only a broken connection can tell its reader that it is incomplete."""
        if self._response_started:
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)

    def _keep_in_memory(self, unwritten: bytes) -> None:
        """With a full disk, the request must still arrive, to be told so and to get back what was typed."""
        with self.content.raw as spool:
            spool.seek(0)
            self.content = BytesIO(spool.read(self.received - len(unwritten)) + unwritten)
        self.content.seek(0, os.SEEK_END)

    def _check(self, size: int) -> None:
        if self.refused or size <= settings.MAX_REQUEST_BYTES:
            return
        self.refused = True
        self.requestHeaders.removeHeader(b"Expect")  # or Twisted would invite the body after all
        reason = f"That is too large. The limit is {settings.MAX_REQUEST_BYTES / 2**20:g} MB.\n".encode()
        self.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\n"
            b"X-Content-Type-Options: nosniff\r\nContent-Security-Policy: default-src 'none'\r\n"
            b"Content-Length: %d\r\n\r\n%s" % (len(reason), reason)
        )
        self.channel.loseConnection()


class _CappedFactory(HTTPFactory):
    def buildProtocol(self, addr: object) -> Any:
        most = settings.MOST_SOCKETS
        if most and len({*reactor.getReaders(), *reactor.getWriters()}) >= most:
            return None  # Twisted closes it
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = _CappedRequest
        return protocol


class _Server(Server):
    connections: dict[object, dict[str, Any]]
    failure: OSError | None = None

    def listen_success(self, port: Any) -> None:
        # Daphne has no option for a factory, so swap it here, before the first connection is accepted.
        port.factory = _CappedFactory(self)
        self.ws_factory.protocol = BroadcastingProtocol
        super().listen_success(port)

    def handle_reply(self, protocol: Any, message: dict[str, Any]) -> Awaitable[None]:
        sending: Awaitable[None] = super().handle_reply(protocol, message)
        return send_with_backpressure(protocol, sending) if message.get("more_body") else sending

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.value.socketError
        self.stop()

    def kill_all_applications(self) -> Any:
        process_pool.close()
        # Whatever is still stuck by then has committed or never will, so nothing is lost by leaving it.
        forced_exit = threading.Timer(SHUTDOWN_SECONDS, os._exit, [0])
        forced_exit.daemon = True
        forced_exit.start()
        # Daphne trips over a connection with no application, such as one just upgraded to a socket, and
        # would then leave the others uncancelled.
        everyone = self.connections
        self.connections = {key: value for key, value in everyone.items() if "application_instance" in value}
        try:
            return super().kill_all_applications()
        finally:
            self.connections = everyone
