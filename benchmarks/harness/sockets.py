"""Groups of sockets, held by the load generator in a process of its own."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from multiprocessing import Pipe
from threading import Lock, Thread
from typing import Any

from benchmarks.harness.messages import Delivery, Endpoint
from benchmarks.harness.processes import Failure, Process

TIMEOUT_SECONDS = 30.0
TIMEOUT_FOR_EACH_SECONDS = 0.03
# Fewer than any server's queue of connections holds, so that none has to be tried again.
DIALLED_AT_ONCE = 40
PANEL = re.compile(r'<hx-partial hx-target="#([\w-]+)"[^>]*>(.*?)</hx-partial>', re.DOTALL)


class SocketPool:
    """Safe to use from several threads."""

    def __init__(self, stack: ExitStack) -> None:
        self._orders, theirs = Pipe()
        command = [sys.executable, "-m", "benchmarks.harness.load_generator", str(theirs.fileno())]
        self._process = Process(stack, "the load generator", command, inherits=[theirs.fileno()])
        self._process.start()
        theirs.close()
        self._answers: dict[int, Future[Any]] = {}
        self._tickets = count()
        self._sending = Lock()
        self._stopped = False
        Thread(target=self._take_answers, daemon=True).start()

    def connect(
        self, endpoints: list[Endpoint], at_once: int = DIALLED_AT_ONCE, reconnects: bool = False
    ) -> "Sockets":
        """Start dialling. `collect` then waits until they are all live."""
        sockets = Sockets(self, str(next(self._tickets)))
        self.ask("join", sockets.name, endpoints, at_once, reconnects)
        return sockets

    @contextmanager
    def connected(self, endpoints: list[Endpoint], reconnects: bool = False) -> Iterator["Sockets"]:
        sockets = self.connect(endpoints, reconnects=reconnects)
        try:
            if lost := sockets.collect(TIMEOUT_SECONDS + TIMEOUT_FOR_EACH_SECONDS * len(endpoints)).lost:
                raise Failure(f"{lost} of {len(endpoints)} sockets could not join {endpoints[0].path}.")
            yield sockets
        except Failure:  # the run may go on. After anything else the generator is about to be ended.
            sockets.leave()
            raise
        sockets.leave()

    def ask(self, order: str, *arguments: object) -> Any:
        answer: Future[Any] = Future()
        with self._sending:
            if self._stopped:
                raise Failure("The load generator has stopped.")
            self._answers[ticket := next(self._tickets)] = answer
            self._orders.send((ticket, order, arguments))
        return answer.result()

    def _take_answers(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                ticket, answer = self._orders.recv()
                self._answers.pop(ticket).set_result(answer)
        with self._sending:
            self._stopped = True
            self._orders.close()
        for unanswered in self._answers.values():
            unanswered.set_exception(Failure(f"The load generator has stopped.\n{self._process.output}"))


class Sockets:
    """Say what they should expect, make it happen, and collect the times at which it reached them."""

    def __init__(self, pool: SocketPool, name: str) -> None:
        self._pool, self.name = pool, name
        # What the page of each endpoint that keeps its frames shows, as of the last delivery.
        self.panels: dict[int, dict[str, str]] = defaultdict(dict)

    def expect_news(self) -> None:
        """A later place in the log than each has now."""
        self._pool.ask("expect_news", self.name)

    def expect_place(self, place: int) -> None:
        self._pool.ask("expect_place", self.name, place)

    def expect_lines(self, numbers: range) -> None:
        self._pool.ask("expect_lines", self.name, numbers)

    def expect_text(self, text: str) -> None:
        self._pool.ask("expect_text", self.name, text)

    def collect(self, timeout: float = TIMEOUT_SECONDS) -> Delivery:
        delivery: Delivery = self._pool.ask("collect", self.name, timeout)
        for endpoint, frames in enumerate(delivery.frames):
            for frame in frames:
                self.panels[endpoint].update(PANEL.findall(json.loads(frame)["content"]))
        return delivery

    def leave(self) -> None:
        self._pool.ask("leave", self.name)
