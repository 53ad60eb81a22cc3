"""Keeps many duels on at their real pace, and times how late each die reaches its fighters' pages.

No page is told when a die is due, so that is read from the server's database, which is never written to.
"""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from queue import SimpleQueue
from statistics import mean
from threading import Event

from benchmarks.harness.dojo import bow_in, start_duel
from benchmarks.harness.http_client import Visitor
from benchmarks.harness.server import Bearpit
from benchmarks.harness.sockets import SocketPool, Sockets
from benchmarks.harness.stats import Figures, spread, unmeasured

POLL_SECONDS = 0.2  # dice are at least 0.8 s apart, so none is missed
SECONDS_BETWEEN_STARTS = 0.2
SECONDS_TO_START, SECONDS_TO_ARRIVE = 25, 5
DICE_DUE = """
    SELECT room.key, room.open_entries, deadline.due FROM rooms_deadline deadline
    JOIN rooms_room room ON room.id = deadline.room_id WHERE deadline.name = 'next-die'
"""
DUELS = "SELECT room.key, ended IS NOT NULL FROM dojo_bout JOIN rooms_room room ON room.id = room_id"


class PacedDuels:
    def __init__(self, stack: ExitStack, server: Bearpit, pool: SocketPool, count: int) -> None:
        self._stack, self._server, self._pool, self._count = stack, server, pool, count
        self._free: SimpleQueue[list[Visitor] | None] = SimpleQueue()
        self._fighting: dict[str, list[Visitor]] = {}
        self._pages: dict[str, Sockets] = {}
        self._due: dict[tuple[str, int], float] = {}  # by room, and the length of its log before the die
        self._stopping = Event()
        for number in range(count):
            self._free.put([bow_in(server, f"{name} {number}") for name in ("Ivory", "Markus")])

    def keep_going(self, seconds: int) -> Figures:
        """Starts them one by one, and from when all are on replaces each that ends. Every die counts."""
        address = f"file:{self._server.data / 'bearpit.sqlite3'}?mode=ro"
        with closing(sqlite3.connect(address, uri=True)) as database, ThreadPoolExecutor(1) as thread:
            starter = thread.submit(self._start_duels)
            try:
                deadline = time.monotonic() + SECONDS_TO_START
                while len(self._pages) < self._count and time.monotonic() < deadline:
                    self._poll(database)
                began, before, on = time.monotonic(), self._server.process.processor_seconds, []
                while (elapsed := time.monotonic() - began) < seconds:
                    on.append(self._poll(database))
                busy = (self._server.process.processor_seconds - before) / elapsed
            finally:
                self._stopping.set()
                self._free.put(None)
            ended = time.monotonic()
            starter.result()
        time.sleep(max(0, ended + SECONDS_TO_ARRIVE - time.monotonic()))
        return self._lateness(ended) | {"duels_on": round(mean(on), 1), "busy": round(busy, 2)}

    def _start_duels(self) -> None:
        while (pair := self._free.get()) and not self._stopping.is_set():
            began = time.monotonic()
            room, _ = start_duel(*pair)
            pages = self._pool.connect([self._server.endpoint(room, one, keeps=True) for one in pair])
            self._stack.callback(pages.leave)
            for fighter in pair:
                fighter.post(f"/rooms/{room}/do/standing-orders/", {"attack": "on", "defence": "parry"})
            self._pages[room], self._fighting[room] = pages, pair
            self._stopping.wait(began + SECONDS_BETWEEN_STARTS - time.monotonic())

    def _poll(self, database: sqlite3.Connection) -> int:
        """Notes the dice that are due, frees the fighters who have finished, and counts the duels left."""
        time.sleep(POLL_SECONDS)
        for room, place, due in database.execute(DICE_DUE):
            wait = datetime.fromisoformat(due).replace(tzinfo=UTC).timestamp() - time.time()
            self._due[room, place] = time.monotonic() + wait
        for room, is_over in database.execute(DUELS):
            if is_over and room in self._fighting:
                self._free.put(self._fighting.pop(room))
        return len(self._fighting)

    def _lateness(self, until: float) -> Figures:
        """A die that hasn't come is lost, and counts as late by the time so far."""
        histories = {room: pages.collect(0).histories for room, pages in self._pages.items()}
        now, late, lost = time.monotonic(), [], 0
        for (room, place), due in self._due.items():
            if due < until and room in histories:
                came = max(next((at for new, at in page if new > place), now) for page in histories[room])
                late.append(1000 * (came - due))
                lost += came == now
        return spread(late) | {"lost": lost} if late else unmeasured("No die was due.")
