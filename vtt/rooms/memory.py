"""Most writes only move a game along. What such a routine write can't change is read and drawn once."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from vtt.rooms.models import Room

# For what changes with neither a write nor a notice, such as a row edited in the database by hand.
LIFE_SECONDS = 120

Value = TypeVar("Value")


class Memory:
    """A hub keeps one for each language, from frame to frame. Any other stage gets an empty one."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, Any]] = {}
        self._footing: int | None = None
        self._until = 0.0

    def check(self, room: Room) -> None:
        """Forget everything, unless only routine writes have come since."""
        footing = room.version - room.routine_writes
        if footing != self._footing or time.monotonic() > self._until:
            self._kept, self._footing, self._until = {}, footing, time.monotonic() + LIFE_SECONDS

    def kept(self, name: Hashable, work: Callable[[], Value], as_of: object = None) -> Value:
        """`as_of` holds whatever the value depends on that a routine write can change."""
        found = self._kept.get(name)
        if found is None or found[0] != as_of:
            found = self._kept[name] = (as_of, work())
        value: Value = found[1]
        return value
