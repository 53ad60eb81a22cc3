"""The latest snapshot of each room that has a socket open in this process. The rows stay the truth."""

import time
from dataclasses import dataclass, field
from typing import Any

from vtt.rooms.models import Entry, Room

# For a row that was edited without the room's lock, such as by hand in the database.
MAX_AGE_SECONDS = 120


@dataclass(frozen=True)
class RoomVersion:
    """A room at one committed version."""

    room: Room
    snapshot: Any
    # When the rows were last read. A snapshot that a move hands over inherits this from the one before.
    loaded_at: float = field(default_factory=time.perf_counter)
    entries: tuple[Entry, ...] = ()  # the end of the log, as far as moves have handed it over


_latest: dict[str, list[RoomVersion | None]] = {}  # a cell each, so that a late `keep` can't revive a room


def start_keeping(room_key: str) -> None:
    _latest[room_key] = [None]


def stop_keeping(room_key: str) -> None:
    _latest.pop(room_key, None)


def latest(room_key: str) -> RoomVersion | None:
    kept = _latest.get(room_key, [None])[0]
    return kept if kept and time.perf_counter() - kept.loaded_at < MAX_AGE_SECONDS else None


def current(room: Room) -> RoomVersion | None:
    """The kept snapshot, if it is of the version that this row has."""
    kept = latest(room.key)
    return kept if kept and kept.room.version == room.version else None


def keep(version: RoomVersion) -> None:
    """Only for what is committed: after a rollback, the next write takes the same version number."""
    kept, cell = latest(version.room.key), _latest.get(version.room.key)
    if cell and (kept is None or kept.room.version < version.room.version):
        cell[0] = version
