"""What a game gives to a room: who may come in, and what their pages show."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from django.template.loader import render_to_string

from vtt.accounts.visitors import Visitor
from vtt.rooms.memory import Memory
from vtt.rooms.models import Room
from vtt.rooms.panel_cache import remembered
from vtt.rooms.viewers import Audience, Crowd, Viewer

Panels = dict[str, str]  # the id of an element of the page, and the HTML inside it


class RoomType(ABC):
    """A room's game as it stands now. One is loaded for each write and each round of frames."""

    # Shows things that change without a write to this room, so every heartbeat draws it afresh.
    restless: ClassVar[bool] = False
    theme: ClassVar[str] = "bears"  # a class in tokens.css

    def __init__(self, room: Room) -> None:
        self.room = room
        self.memory = Memory()

    @property
    def title(self) -> str:
        """What a saved copy of its log is headed with."""
        return "Bearpit"

    def expect(self, visitors: Collection[Visitor]) -> None:  # noqa: B027
        """Load in one go whatever `viewer` would otherwise look up for each of these."""

    @abstractmethod
    def viewer(self, visitor: Visitor) -> Viewer | None:
        """What this visitor is here, or None if they may not even watch. No routine write changes it."""

    @abstractmethod
    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        """What everyone in one audience sees alike."""

    @abstractmethod
    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        """One viewer's controls."""

    def may_speak(self, viewer: Viewer) -> bool:
        return bool(viewer.id)

    @classmethod  # noqa: B027
    def watched(cls, room: Room) -> None:
        """Called outside any transaction when a process gets its first page here, and at each heartbeat."""

    def render(self, template: str, **context: object) -> str:
        return render_to_string(template, {"room": self.room, **context})

    def render_remembered(self, template: str, **values: object) -> str:
        """The `repr` of the values must hold all that is shown: dataclasses will do, and rows won't."""
        shown = hashlib.blake2b(repr(values).encode(errors="surrogatepass"), digest_size=16).digest()
        return remembered((self.room.key, template, shown), lambda: self.render(template, **values))


AnyRoomType = TypeVar("AnyRoomType", bound=RoomType)
RoomTypeClass = TypeVar("RoomTypeClass", bound=type[RoomType])
_room_types: dict[str, type[RoomType]] = {}


def register(kind: str) -> Callable[[RoomTypeClass], RoomTypeClass]:
    """Register the stage for rooms of one kind."""

    def decorate(room_class: RoomTypeClass) -> RoomTypeClass:
        _room_types[kind] = room_class
        return room_class

    return decorate


def room_class_of(room: Room) -> type[RoomType]:
    return _room_types[room.kind]


def room_type_of(room: Room) -> RoomType:
    return room_class_of(room)(room)


Whom = TypeVar("Whom", Audience, Viewer)
Draw = Callable[[AnyRoomType, Whom, Crowd], Panels]


class Additions(Generic[Whom]):
    """Lets a higher app put panels of its own on a lower app's pages.

    They are drawn again after a routine write only if they are `moving`.
    """

    def __init__(self) -> None:
        self._draws: dict[bool, list[tuple[type[RoomType], Draw[Any, Whom]]]] = {True: [], False: []}

    def __call__(
        self, room_class: type[AnyRoomType], moving: bool = False
    ) -> Callable[[Draw[AnyRoomType, Whom]], Draw[AnyRoomType, Whom]]:
        def register(draw: Draw[AnyRoomType, Whom]) -> Draw[AnyRoomType, Whom]:
            self._draws[moving].append((room_class, draw))
            return draw

        return register

    def drawn(self, room_type: RoomType, whom: Whom, crowd: Crowd) -> Panels:
        draw = partial(self._draw, room_type, whom, crowd)
        return room_type.memory.kept((self, whom), partial(draw, False)) | draw(True)

    def _draw(self, room_type: RoomType, whom: Whom, crowd: Crowd, moving: bool) -> Panels:
        panels: Panels = {}
        for owner, draw in self._draws[moving]:
            if isinstance(room_type, owner):
                panels |= draw(room_type, whom, crowd)
        return panels


adds_shared_panels = Additions[Audience]()
adds_own_panels = Additions[Viewer]()


def all_shared_panels(room_type: RoomType, audience: Audience, crowd: Crowd) -> Panels:
    return room_type.shared_panels(audience, crowd) | adds_shared_panels.drawn(room_type, audience, crowd)


def all_own_panels(room_type: RoomType, viewer: Viewer, crowd: Crowd) -> Panels:
    return room_type.own_panels(viewer, crowd) | adds_own_panels.drawn(room_type, viewer, crowd)
