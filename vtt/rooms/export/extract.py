"""One reader's whole log, read in batches."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

from vtt.rooms.log import AnyEntry, LogCursor, read_on
from vtt.rooms.models import Room
from vtt.rooms.viewers import Viewer

BATCH_SIZE = 500  # entries read and sent at a time


@dataclass(frozen=True)
class Extract:
    """It ends where the log stood when `room` was read, however long the download takes."""

    room: Room
    reader: Viewer
    title: str
    theme: str
    made: datetime = field(default_factory=timezone.now)

    def batches(self) -> Iterator[list[AnyEntry]]:
        """Oldest first. Each is a query of its own, so a slow reader holds no cursor or transaction."""
        until = LogCursor.latest(self.room, self.reader.audience, self.reader.id)
        place = LogCursor(until.with_secrets, 0)
        while True:
            batch, place = read_on(self.room, self.reader.id, place, until, BATCH_SIZE)
            if not batch:
                return
            yield batch
