"""The latest snapshot of each room that has a socket open in this process. The rows stay the truth."""

import base64
import json
import pickle
import time
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self, TypeVar

from cryptography.fernet import Fernet
from django.db.models import Model
from django.utils.crypto import salted_hmac

from vtt.rooms.log import PAGE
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


View = TypeVar("View")


def copy_of(row: Model, view_model: type[View], /, **given: object) -> View:
    """Each field that isn't `given` is the row's attribute of the same name."""
    names = (name for name in view_model.__annotations__ if name not in given)
    return view_model(**{name: getattr(row, name) for name in names}, **given)


Columns = dict[str, Any]


@dataclass(frozen=True)
class Handover:
    room: Columns
    changes: dict[str, Any]  # the fields of the snapshot that differ
    entries: list[Columns]

    @classmethod
    def of(cls, room: Room, before: Any, after: Any, entries: list[Entry]) -> Self:
        names = [] if after is before else [field.name for field in fields(after)]
        changes = {
            name: getattr(after, name) for name in names if getattr(after, name) is not getattr(before, name)
        }
        # Through JSON, as a reader of the database would get them.
        logged = [_columns(entry) | {"args": json.loads(json.dumps(entry.args))} for entry in entries]
        return cls(_columns(room), changes, logged)

    def apply(self) -> None:
        """Call it once the move is committed. A process that lacks the version before will load the room."""
        before = latest(self.room["key"])
        if before and before.room.version == self.room["version"] - 1:
            snapshot = replace(before.snapshot, **self.changes) if self.changes else before.snapshot
            entries = (*before.entries, *(Entry(**columns) for columns in self.entries))[-PAGE:]
            keep(RoomVersion(Room(**self.room), snapshot, before.loaded_at, entries))

    def encrypted(self) -> bytes:
        """For the other processes. It holds the GM's secrets, and only ours may be unpickled."""
        return _cipher().encrypt(pickle.dumps(self))

    @staticmethod
    def decrypt(sealed: bytes) -> "Handover":
        handover: Handover = pickle.loads(_cipher().decrypt(sealed))
        return handover


def _columns(row: Model) -> Columns:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def _cipher() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(salted_hmac("handover", "", algorithm="sha256").digest()))
