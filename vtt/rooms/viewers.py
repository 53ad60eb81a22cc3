from dataclasses import dataclass
from enum import StrEnum


class Audience(StrEnum):
    """People who are all shown the same thing."""

    GM = "gm"
    PLAYERS = "players"
    SPECTATORS = "spectators"

    @property
    def sees_secrets(self) -> bool:
        return self is Audience.GM


@dataclass(frozen=True)
class Viewer:
    """A visitor's role and name in one room. Somebody with no id can only watch."""

    audience: Audience
    id: str = ""
    name: str = ""


NAMELESS = Viewer(Audience.SPECTATORS)
GM = (Audience.GM,)  # the audiences of an action that is the GM's alone


def viewer_id(person_id: int | None) -> str:
    return f"person-{person_id}"


@dataclass(frozen=True)
class Crowd:
    """Who has the room open."""

    named: tuple[Viewer, ...] = ()
    nameless: int = 0

    @property
    def ids(self) -> frozenset[str]:
        return frozenset(viewer.id for viewer in self.named)
