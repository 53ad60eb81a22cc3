"""What the referee keeps in mind between its turns. It is no part of the game, and undo leaves it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter


@dataclass(frozen=True)
class Memory:
    moment: str = ""  # the one that `ready` is about
    ready: Mapping[str, str] = field(default_factory=dict)  # who wants to go on, and what they would choose
    away: tuple[str, ...] = ()  # the viewer ids of players for whom it stands in
    scene: str = ""  # the one that the next two are about
    passed_over: tuple[str, ...] = ()  # planned tests
    searched: tuple[str, ...] = ()  # agents
    taught: tuple[str, ...] = ()

    @staticmethod
    def of(stored: Any) -> "Memory":
        return _MEMORY.validate_python(stored)

    def as_json(self) -> Any:
        return _MEMORY.dump_python(self, mode="json", exclude_defaults=True)


_MEMORY = TypeAdapter(Memory)
