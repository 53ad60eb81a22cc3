"""No server can do less: one frame, built once, written to each raw socket in turn.

Its time is what the kernel and the load generator cost, so a contender near it can't be told from it.
"""

import re
import socket
import sys
from base64 import b64encode
from contextlib import suppress
from hashlib import sha1
from selectors import EVENT_READ, DefaultSelector

from benchmarks.harness.protocols import TEXT, frame

WEBSOCKET_GUID = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"


class Floor:
    def __init__(self, port: int) -> None:
        self._door = socket.create_server(("127.0.0.1", port), backlog=4096)
        self._selector = DefaultSelector()
        self._selector.register(self._door, EVENT_READ, self._door)
        self._requests: dict[socket.socket, bytes] = {}
        self._audience: dict[socket.socket, None] = {}

    def run(self) -> None:
        while True:
            for key, _ in self._selector.select():
                if key.data is self._door:
                    line = self._door.accept()[0]
                    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    self._selector.register(line, EVENT_READ, line)
                else:
                    self._attend(key.data)

    def publish(self, message: bytes, audience: list[socket.socket]) -> None:
        for line in audience:
            try:  # noqa: SIM105 - `suppress` is slower
                line.sendall(message)
            except OSError:
                pass

    def _attend(self, line: socket.socket) -> None:
        with suppress(OSError):
            if data := line.recv(65536):
                self._read(line, self._requests.pop(line, b"") + data)
                return
        self._audience.pop(line, None)
        self._selector.unregister(line)
        line.close()

    def _read(self, line: socket.socket, request: bytes) -> None:
        head, whole, body = request.partition(b"\r\n\r\n")
        length = re.search(rb"Content-Length: (\d+)", head)
        if not whole or (length and len(body) < int(length[1])):
            self._requests[line] = request
        elif key := re.search(rb"Sec-WebSocket-Key: (\S+)", head):
            proof = b64encode(sha1(key[1] + WEBSOCKET_GUID).digest())
            line.sendall(
                b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                b"Sec-WebSocket-Accept: %s\r\n\r\n" % proof
            )
            self._audience[line] = None
        else:
            self.publish(frame(TEXT, body, masked=False), list(self._audience))
            line.sendall(b"HTTP/1.1 204 No Content\r\n\r\n")


if __name__ == "__main__":
    Floor(int(sys.argv[1])).run()
