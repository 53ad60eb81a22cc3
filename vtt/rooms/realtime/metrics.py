"""How each process is doing, for the host's status page. Each tells the others at every heartbeat."""

import os
import socket
import time
from collections import deque
from dataclasses import asdict, dataclass

from vtt.core import logs
from vtt.rooms.realtime.presence import pages_here
from vtt.rooms.realtime.pubsub import JOINED, PROCESS, TICK, Message, is_connected, publish, subscribe

METRICS = "vitals"
LATELY_SECONDS = 300
FORGET_SECONDS = 600  # a process that has gone is shown for this long


class Timings:
    """The latest thousand durations. Only those of the last few minutes are summarised."""

    def __init__(self) -> None:
        self._taken: deque[tuple[float, float]] = deque(maxlen=1000)

    def note(self, seconds: float) -> None:
        self._taken.append((time.monotonic(), seconds))

    def summary(self) -> dict[str, int]:
        since = time.monotonic() - LATELY_SECONDS
        taken = sorted(round(1000 * seconds) for at, seconds in self._taken.copy() if at > since)
        return {"count": len(taken), "median": taken[len(taken) // 2], "worst": taken[-1]} if taken else {}


ACTIONS = Timings()  # from asking for the room's lock to the commit
FRAMES = Timings()  # from hearing of a change to having written it to the last page


@dataclass(frozen=True)
class Metrics:
    name: str
    started: float
    taken: float
    connected: bool
    pages: int
    actions: dict[str, int]
    frames: dict[str, int]
    error_count: int
    errors: list[tuple[float, str]]


_started = time.time()
_others: dict[str, Metrics] = {}


def of_every_process() -> list[Metrics]:
    """This process comes first."""
    limit = time.time() - FORGET_SECONDS
    return [_own(), *(one for one in _others.copy().values() if one.taken > limit)]


def _own() -> Metrics:
    return Metrics(
        name=f"{socket.gethostname()}, {os.getpid()}",
        started=_started,
        taken=time.time(),
        connected=is_connected(),
        pages=pages_here(),
        actions=ACTIONS.summary(),
        frames=FRAMES.summary(),
        error_count=logs.RecordingStreamHandler.count,
        errors=list(logs.RecordingStreamHandler.latest.copy()),
    )


@subscribe(TICK)
@subscribe(JOINED)
def _tell_the_others(message: Message) -> None:
    publish({"type": METRICS, "vitals": asdict(_own())})


@subscribe(METRICS)
def _note(message: Message) -> None:
    if message["process"] != PROCESS:
        _others[message["process"]] = Metrics(**message["vitals"])
