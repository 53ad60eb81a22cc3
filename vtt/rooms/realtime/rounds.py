"""One round of frames for one room, which the hub runs in a thread.

Each kind of client has a `Renderer`: pages are sent HTML (see `render`), and the API's sockets JSON.
"""

import time
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django.utils import translation

from vtt.accounts.visitors import Visitor
from vtt.rooms import snapshots
from vtt.rooms.models import Room
from vtt.rooms.reads import read_only
from vtt.rooms.realtime.room_view import RoomView
from vtt.rooms.room_types import room_class_of
from vtt.rooms.viewers import Audience


@dataclass(frozen=True, kw_only=True)
class ClientState(ABC):
    """Who is at a socket, and what they have been sent."""

    renderer: ClassVar[type["Renderer"]]
    is_page: ClassVar[bool]  # counts as present, and is sent ephemeral messages

    visitor: Visitor
    language: str = "en"
    audience: Audience | None = None  # known from its first frame
    behind: bool = False  # has more of the log to come, once it has answered a heartbeat

    @property
    @abstractmethod
    def group_key(self) -> Hashable:
        """Clients with the same key are sent the same frames."""

    @abstractmethod
    def heartbeat(self) -> dict[str, object]: ...


@dataclass(frozen=True)
class Dismissal:
    close_code: int
    last_message: str = ""


Update = tuple[ClientState, str] | Dismissal  # the frame is empty if there is no news


class Renderer(ABC):
    """Works out what the clients of one kind lack, in the active language. It lasts for one round."""

    @abstractmethod
    def __init__(self, view: RoomView | None, clients: Collection[Any]) -> None:
        """There is no view if the room has been deleted."""

    @abstractmethod
    def update(self, client: Any) -> Update: ...


class Rounds:
    def __init__(self, room_key: str) -> None:
        self._room_key = room_key
        self._view: RoomView | None = None
        self.follows: Collection[str] = ()
        self.load_seconds = 0.0  # the processor time of the last round that read the rows

    def can_wait(self, version: int) -> bool:
        """Whether the frame for this write may be debounced."""
        kept = snapshots.latest(self._room_key)
        return bool(kept and kept.room.version < version and room_class_of(kept.room).debounces_writes)

    def run(
        self, clients: Sequence[ClientState], present: Mapping[Visitor, int], version: int | None
    ) -> list[Update]:
        """What each client lacks. A `version` says that nothing but writes, up to that one, are new."""
        previous, self._view = self._view, None  # so that the round after a failure reads everything
        kept = snapshots.latest(self._room_key)
        handed_over = previous and kept and version is not None and kept.room.version >= version
        if previous and kept and handed_over and (view := previous.after(kept)):
            updates = _render(view, clients)
        else:
            began = time.thread_time()
            with read_only():
                room = Room.objects.filter(key=self._room_key).first()
                view = RoomView(room, [client.visitor for client in clients], present) if room else None
                updates = _render(view, clients)
                self.follows = view.room_type.follows() if view and view.version else ()
            self.load_seconds = time.thread_time() - began
        self._view = view
        return updates


def _render(view: RoomView | None, clients: Sequence[ClientState]) -> list[Update]:
    alike: dict[tuple[type[Renderer], str], dict[int, ClientState]] = defaultdict(dict)
    for number, client in enumerate(clients):
        alike[client.renderer, client.language][number] = client
    updates: dict[int, Update] = {}
    for (renderer_class, language), numbered in alike.items():
        with translation.override(language):
            renderer = renderer_class(view, numbered.values())
            updates |= {number: renderer.update(client) for number, client in numbered.items()}
    return [updates[number] for number in range(len(clients))]
