"""What a move changed in a room's snapshot, so that no process has to read the room again."""

import base64
import json
import pickle
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from cryptography.fernet import Fernet
from django.db.models import Model
from django.utils.crypto import salted_hmac

from vtt.rooms import snapshots
from vtt.rooms.log import PAGE
from vtt.rooms.models import Entry, Room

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
        before = snapshots.latest(self.room["key"])
        if before and before.room.version == self.room["version"] - 1:
            snapshot = replace(before.snapshot, **self.changes) if self.changes else before.snapshot
            entries = (*before.entries, *(Entry(**columns) for columns in self.entries))[-PAGE:]
            snapshots.keep(snapshots.RoomVersion(Room(**self.room), snapshot, before.loaded_at, entries))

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
