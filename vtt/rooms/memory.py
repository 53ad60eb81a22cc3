"""Most writes only move a game along. What such a routine write can't change is read and drawn once."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

# For what changes with neither a write nor a notice, such as a row edited in the database by hand.
LIFE_SECONDS = 120

Value = TypeVar("Value")


class Memory:
    """A hub keeps one for each language, from frame to frame. Any other stage gets an empty one."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, Any]] = {}

    def kept(self, name: Hashable, work: Callable[[], Value], as_of: object = None) -> Value:
        """`as_of` holds whatever the value depends on that a routine write can change."""
        found = self._kept.get(name)
        if found is None or found[0] != as_of:
            found = self._kept[name] = (as_of, work())
        value: Value = found[1]
        return value
