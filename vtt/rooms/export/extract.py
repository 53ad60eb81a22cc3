"""One reader's whole log, a stretch at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

from vtt.rooms.log import AnyEntry, Place, in_order, readable
from vtt.rooms.models import PrivateEntry, Room
from vtt.rooms.viewers import Viewer

STRETCH = 500  # entries read and sent at a time


@dataclass(frozen=True)
class Extract:
    """It ends where the log stood when `room` was read, however long the download takes."""

    room: Room
    reader: Viewer
    title: str
    theme: str
    made: datetime = field(default_factory=timezone.now)

    def stretches(self) -> Iterator[list[AnyEntry]]:
        """Oldest first. No query stays open between two, so a slow reader holds nothing up."""
        until = Place.latest(self.room, self.reader.audience, self.reader.id)
        number = own = 0
        while True:
            shared = readable(self.room, until, number)[:STRETCH]
            private = readable(self.room, until, own, private_to=self.reader.id)[:STRETCH]
            stretch = in_order(shared, private if own < until.own else ())[:STRETCH]
            if not stretch:
                return
            for entry in stretch:
                if isinstance(entry, PrivateEntry):
                    own = entry.number
                else:
                    number = getattr(entry, until.column)
            yield stretch
