from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened: a code and plain JSON arguments, worded only when shown."""

    code: str
    args: Mapping[str, Any] = field(default_factory=dict)
    secret: bool = False
    about: tuple[str, ...] = field(default=(), compare=False)  # the ids of those whom `args` only names
