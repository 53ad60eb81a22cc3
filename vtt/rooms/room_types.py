"""What a game gives to a room: who may come in, its snapshot, and the panels that are drawn from that."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from rules.refusal import Refusal
from vtt.accounts.visitors import Visitor
from vtt.rooms.models import Room
from vtt.rooms.panel_cache import render_panel
from vtt.rooms.viewers import Audience, Crowd, Viewer
from vtt.rooms.writes import Write

Panels = dict[str, str]  # the id of an element of the page, and the HTML inside it


@dataclass(frozen=True)
class RoomAddress:
    """All that a panel's template knows of its room."""

    key: str


class RoomType(ABC):
    """One kind of room. An instance lasts for one request, one write or one round of frames."""

    theme: ClassVar[str] = "bears"  # a class in tokens.css
    # For a crowded room where nobody waits on a move: writes that aren't handed over share a frame.
    debounces_writes: ClassVar[bool] = False

    def __init__(self, room: Room) -> None:
        self.room = room

    @property
    def title(self) -> str:
        """What a saved copy of its log is headed with."""
        return "Bearpit"

    @cached_property
    def snapshot(self) -> Any:
        """What changes only under the room's lock: one frozen value, with no rows and no translated words.

        It is loaded only if this process has none of the room's current version.
        """
        return ()

    @cached_property
    def extras(self) -> Any:
        """What else the panels show, as frozen values. Only a frame that a move hands over reuses these."""
        return ()

    def follows(self) -> Collection[str]:
        """The keys of other rooms whose changes show in `extras`."""
        return ()

    def expect(self, visitors: Collection[Visitor]) -> None:  # noqa: B027
        """Load in one go whatever `viewer` would otherwise look up for each of these."""

    @abstractmethod
    def viewer(self, visitor: Visitor) -> Viewer | None:
        """What this visitor is here, or None if they may not even watch. Never decided by the snapshot."""

    def reason_to_refuse(self, visitor: Visitor) -> Refusal | None:
        """For somebody whom `viewer` turns away, unless a new link would help them."""
        return None

    @abstractmethod
    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        """What everyone in one audience sees alike."""

    @abstractmethod
    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        """One viewer's controls."""

    def may_speak(self, viewer: Viewer) -> bool:
        return bool(viewer.id)

    def after_edit(self, write: Write) -> None:  # noqa: B027
        """Carry the game on, after a lower app has changed its rows from outside, as the admin does."""

    @classmethod  # noqa: B027
    def watched(cls, room: Room) -> None:
        """Called outside any transaction when a process gets its first page here, and at each heartbeat."""

    def panel(self, template: str, /, **values: object) -> SafeString:
        return render_panel(template, room=RoomAddress(self.room.key), **values)


AnyRoomType = TypeVar("AnyRoomType", bound=RoomType)
RoomTypeClass = TypeVar("RoomTypeClass", bound=type[RoomType])
Handler = TypeVar("Handler")

_room_types: dict[str, type[RoomType]] = {}


def register(kind: str) -> Callable[[RoomTypeClass], RoomTypeClass]:
    """Register the class for rooms of one kind."""

    def decorate(room_class: RoomTypeClass) -> RoomTypeClass:
        _room_types[kind] = room_class
        return room_class

    return decorate


def room_class_of(room: Room) -> type[RoomType]:
    return _room_types[room.kind]


def room_type_of(room: Room) -> RoomType:
    return room_class_of(room)(room)


def find_handler(
    registry: Mapping[tuple[type[RoomType], str], Handler], room_type: RoomType, name: str
) -> Handler | None:
    """What is registered under this name for the room's class, or else for the nearest of its bases."""
    return next((registry[base, name] for base in type(room_type).__mro__ if (base, name) in registry), None)
