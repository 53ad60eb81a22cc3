"""One visitor in the load generator: a raw socket that loads a page if asked to, and then listens."""

import gzip
import re
import socket
import struct
from selectors import EVENT_READ, EVENT_WRITE, BaseSelector
from time import monotonic

from benchmarks.harness.messages import Endpoint
from benchmarks.harness.protocols import NOWHERE, Parsed, parse

PLACE_IN_PAGE = re.compile(rb'id="line"[^>]* data-place="([\w-]+)"')
RESET_ON_CLOSE = struct.pack("ii", 1, 0)  # or thousands of ports would be left waiting


class Listener:
    # A crowd is sent the same bytes, so most sockets cost one comparison.
    _last: tuple[bytes, Parsed] = (b"", Parsed())

    def __init__(self, endpoint: Endpoint, group: str, selector: BaseSelector) -> None:
        self.endpoint, self.group, self._selector = endpoint, group, selector
        self.page_to_load = endpoint.page
        self.place, self.lines, self.live = NOWHERE, 0, False
        self.moved_at = 0.0  # when it last went live, reached a later place, or saw a new line or `awaited`
        self.awaited = b""  # until a frame has it
        self.failures = 0  # in a row
        self.frames: list[bytes] = []
        self.history: list[tuple[int, float]] = []
        self._place_in_page = ""
        self._socket: socket.socket | None = None
        self._sent = self._upgraded = False
        self._rest = b""

    def dial(self) -> None:
        self._socket = socket.socket()
        self._socket.setblocking(False)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET_ON_CLOSE)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.connect_ex(("127.0.0.1", self.endpoint.port))
        self._sent = self._upgraded = False
        self._rest = b""
        self._selector.register(self._socket, EVENT_WRITE, self)

    def hang_up(self) -> None:
        self.live = False
        if self._socket:
            self._selector.unregister(self._socket)
            self._socket.close()
            self._socket = None

    def attend(self) -> None:
        """Do what the socket is ready for. Raises `OSError` when the line is lost."""
        if self._socket is None:
            return
        if not self._sent:
            self._socket.send(self._request())
            self._sent = True
            self._selector.modify(self._socket, EVENT_READ, self)
            return
        data = self._socket.recv(65536)
        if self.page_to_load:
            self._load_page(data)
        elif not data:
            raise ConnectionResetError
        elif self._upgraded:
            self._listen(self._socket, self._rest + data)
        else:
            self._upgrade(self._socket, self._rest + data)

    def _request(self) -> bytes:
        host = f"127.0.0.1:{self.endpoint.port}"
        if self.page_to_load:
            # HTTP/1.0, whose body simply ends with the connection.
            lines = [f"GET {self.page_to_load} HTTP/1.0", "Accept-Encoding: gzip"]
        else:
            place = f"open-{self.place}" if self.place != NOWHERE else self._place_in_page
            query = f"?place={place}" if place and self.endpoint.live_after == "frame" else ""
            lines = [
                f"GET {self.endpoint.path}{query} HTTP/1.1",
                f"Origin: http://{host}",
                "Connection: Upgrade",
                "Upgrade: websocket",
                "Sec-WebSocket-Version: 13",
                "Sec-WebSocket-Key: QmVhcnBpdCBsaXN0ZW5lcg==",
            ]
        cookie = [f"Cookie: {self.endpoint.cookie}"] if self.endpoint.cookie else []
        return "\r\n".join([*lines, f"Host: {host}", *cookie, "", ""]).encode()

    def _load_page(self, data: bytes) -> None:
        if data:
            self._rest += data
            return
        head, _, body = self._rest.partition(b"\r\n\r\n")
        try:
            html = gzip.decompress(body) if b"content-encoding: gzip" in head.lower() else body
        except EOFError as error:
            raise ConnectionResetError from error
        found = PLACE_IN_PAGE.search(html)
        if not found:
            raise ConnectionRefusedError
        self.page_to_load, self._place_in_page = "", found[1].decode()
        self.hang_up()
        self.dial()

    def _upgrade(self, line: socket.socket, data: bytes) -> None:
        head, whole, rest = data.partition(b"\r\n\r\n")
        if not whole:
            self._rest = data
            return
        if not head.startswith(b"HTTP/1.1 101"):
            raise ConnectionRefusedError
        self._upgraded = True
        if self.endpoint.live_after == "handshake":
            self._go_live()
        self._listen(line, rest)

    def _listen(self, line: socket.socket, data: bytes) -> None:
        known, parsed = Listener._last
        if data != known:
            parsed = parse(data)
            Listener._last = data, parsed
        self._rest = parsed.rest
        if parsed.place > self.place or parsed.lines & ~self.lines:
            self.place, self.lines = max(self.place, parsed.place), self.lines | parsed.lines
            self.moved_at = monotonic()
        if self.awaited and any(self.awaited in frame for frame in parsed.frames):
            self.awaited, self.moved_at = b"", monotonic()
        if not self.live and (parsed.welcomed or parsed.frames):
            self._go_live()
        if self.endpoint.keeps_frames:
            self.frames += parsed.frames
            if parsed.frames:
                self.history.append((self.place, monotonic()))
        if parsed.reply:
            line.send(parsed.reply)
        if parsed.closed:
            raise ConnectionResetError

    def _go_live(self) -> None:
        self.live, self.failures, self.moved_at = True, 0, monotonic()
