"""A server on loopback that takes messages as Discord does, and enforces its limits."""

import json
import math
import re
import threading
import time
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.discord.transport import PORT_FILE

ID, TOKEN = "123456789012345678", "Honey-and_vodka" * 4
ADDRESS = f"https://discord.com/api/webhooks/{ID}/{TOKEN}"
HANG_UP = "hang up"


class StandIn(ThreadingHTTPServer):
    """Allows `most` requests in `seconds`. `planned` answers, each a status and headers, are given first."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.most, self.seconds, self.clock = 5, 2, time.time
        self.planned, self.requests, self.statuses, self.messages = deque(), [], [], []
        self.meanwhile = lambda: None  # called while a request waits for its answer
        self._file, self._lock = folder / PORT_FILE, threading.Lock()
        self._window_ends = self._used = 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01]).start()
        self._file.write_text(str(self.server_port))
        return self

    def __exit__(self, *_):
        self._file.unlink()
        self.shutdown()
        self.server_close()

    @property
    def lines(self):
        return [line for message in self.messages for line in message.split("\n")]

    def answer(self, path, headers, body):
        with self._lock:
            self.requests.append((headers["X-Meant-For"] + path, body))
            status, said = self.planned.popleft() if self.planned else self._judge(path, body)
            if not re.match(r"DiscordBot \(https?://\S+, [\d.]+\)", headers["User-Agent"]):
                status = 403
            self.statuses.append(status)
        self.meanwhile()
        return status, said

    def _judge(self, path, body):
        if path.partition("?")[0] != f"/api/v10/webhooks/{ID}/{TOKEN}":
            return 401 if f"/{ID}/" in path else 404, {}
        now = self.clock()
        if now >= self._window_ends:
            self._window_ends, self._used = now + self.seconds, 0
        self._used += 1
        left = self._window_ends - now
        said = {"X-RateLimit-Remaining": max(0, self.most - self._used), "X-RateLimit-Reset-After": left}
        if self._used > self.most:
            return 429, said | {"Retry-After": math.ceil(left)}
        if not 0 < len(body["content"].encode("utf-16-le")) // 2 <= 2000:
            return 400, said
        self.messages.append(body["content"])
        return 200, said


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, said = self.server.answer(self.path, self.headers, body)
        if status != HANG_UP:
            self.send_response(status)
            for name, value in (said | {"Content-Length": 0}).items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_):
        pass
