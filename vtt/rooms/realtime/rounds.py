"""One round of frames for one room. This is the part of a hub that runs in a thread."""

import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from django.utils import translation

from vtt.accounts.visitors import Visitor
from vtt.rooms import snapshots
from vtt.rooms.models import Room
from vtt.rooms.reads import read_only
from vtt.rooms.realtime.clients import ClientState, Renderer, Update
from vtt.rooms.realtime.room_view import RoomView
from vtt.rooms.room_types import room_class_of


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
