"""The load generator: one thread and one selector. `sockets.SocketPool` starts it and gives the orders."""

import gc
import heapq
import random
import sys
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from multiprocessing.connection import Connection
from selectors import EVENT_READ, DefaultSelector
from time import monotonic, process_time

from benchmarks.harness.listener import Listener
from benchmarks.harness.messages import Delivery, Endpoint

FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.5, 4.0  # as a room's page has them


@dataclass
class Group:
    listeners: list[Listener]
    reconnects: bool  # whether a socket that was live dials again when its line is lost
    undialled: deque[Listener]
    has_it: Callable[[Listener], bool] = lambda listener: True
    waiting: set[Listener] = field(default_factory=set)
    dropped: set[Listener] = field(default_factory=set)
    asked_by: int | None = None
    retries: int = 0
    page_errors: int = 0
    busy_from: float = 0.0


class Generator:
    def __init__(self, orders: Connection) -> None:
        self._orders = orders
        self._selector = DefaultSelector()
        self._selector.register(orders, EVENT_READ)
        self._groups: dict[str, Group] = {}
        self._timers: list[tuple[float, int, Callable[[], None]]] = []
        self._serial = count()

    def run(self) -> None:
        while True:
            timeout = max(0, self._timers[0][0] - monotonic()) if self._timers else None
            for key, _ in self._selector.select(timeout):
                if key.data:
                    self._attend(key.data)
                else:
                    ticket, order, arguments = self._orders.recv()
                    if order == "collect":
                        self._collect(ticket, *arguments)
                    else:
                        self._orders.send((ticket, getattr(self, order)(*arguments)))
            while self._timers and self._timers[0][0] <= monotonic():
                heapq.heappop(self._timers)[2]()

    def join(self, name: str, endpoints: list[Endpoint], at_once: int, reconnects: bool) -> None:
        listeners = [Listener(endpoint, name, self._selector) for endpoint in endpoints]
        self._groups[name] = Group(listeners, reconnects, deque(listeners[at_once:]))
        self._wait_for(name, lambda listener: True)
        for listener in listeners[:at_once]:
            listener.dial()

    def leave(self, name: str) -> None:
        for listener in self._groups.pop(name).listeners:
            listener.hang_up()

    def expect_news(self, name: str) -> None:
        before = {listener: listener.place for listener in self._groups[name].listeners}
        self._wait_for(name, lambda listener: listener.place > before[listener])

    def expect_place(self, name: str, place: int) -> None:
        self._wait_for(name, lambda listener: listener.place >= place)

    def expect_lines(self, name: str, numbers: range) -> None:
        wanted = sum(1 << number for number in numbers)
        self._wait_for(name, lambda listener: listener.lines & wanted == wanted)

    def expect_text(self, name: str, text: str) -> None:
        for listener in self._groups[name].listeners:
            listener.awaited = text.encode()
        self._wait_for(name, lambda listener: not listener.awaited)

    def _wait_for(self, name: str, has_it: Callable[[Listener], bool]) -> None:
        group = self._groups[name]
        group.has_it = has_it
        group.waiting = {one for one in group.listeners if not (one.live and has_it(one))} - group.dropped
        group.busy_from = process_time()

    def _attend(self, listener: Listener) -> None:
        group, was_live = self._groups.get(listener.group), listener.live
        if group is None:
            return
        try:
            listener.attend()
        except OSError:
            self._lose(listener, group)
        if listener.live:
            if not was_live and group.undialled:
                group.undialled.popleft().dial()
            if group.has_it(listener):
                group.waiting.discard(listener)
        if not group.waiting and group.asked_by is not None:
            self._answer(group, group.asked_by)

    def _lose(self, listener: Listener, group: Group) -> None:
        was_live = listener.live
        listener.hang_up()
        if was_live and not group.reconnects:
            group.dropped.add(listener)
            group.waiting.discard(listener)
            return
        group.retries += 1
        group.page_errors += bool(listener.page_to_load)
        delay = min(FIRST_RETRY_SECONDS * 2**listener.failures, LONGEST_RETRY_SECONDS)
        listener.failures += 1

        def dial_again() -> None:
            if self._groups.get(listener.group) is group:
                listener.dial()

        self._later(delay * random.uniform(0.7, 1.3), dial_again)

    def _collect(self, ticket: int, name: str, timeout: float) -> None:
        group = self._groups[name]
        group.asked_by = ticket
        self._later(timeout if group.waiting else 0, lambda: self._answer(group, ticket))

    def _answer(self, group: Group, ticket: int) -> None:
        if group.asked_by != ticket:
            return
        group.asked_by = None
        busy = process_time() - group.busy_from
        times = sorted(one.moved_at for one in group.listeners if one.live and group.has_it(one))
        keepers = [one for one in group.listeners if one.endpoint.keeps_frames]
        delivery = Delivery(
            times=times,
            lost=len(group.listeners) - len(times),
            lowest_place=min((one.place for one in group.listeners if one.live), default=0),
            frames=[[frame.decode() for frame in one.frames] for one in keepers],
            histories=[one.history for one in keepers],
            retries=group.retries,
            page_errors=group.page_errors,
            busy_seconds=busy,
        )
        group.retries = group.page_errors = 0
        for one in keepers:
            one.frames = []
        self._orders.send((ticket, delivery))

    def _later(self, seconds: float, job: Callable[[], None]) -> None:
        heapq.heappush(self._timers, (monotonic() + seconds, next(self._serial), job))


if __name__ == "__main__":
    gc.disable()  # its pauses would be put down to the server
    Generator(Connection(int(sys.argv[1]))).run()
