"""One version of a room, together with who is looking at it."""

from collections.abc import Collection, Mapping
from copy import copy
from typing import Self

from django.db import connection
from django.utils.translation import get_language

from vtt.accounts.visitors import Visitor
from vtt.rooms import snapshots
from vtt.rooms.models import Room
from vtt.rooms.room_types import Panels, room_type_of
from vtt.rooms.snapshots import RoomVersion
from vtt.rooms.viewers import Audience, Crowd, Viewer


class RoomView:
    def __init__(self, room: Room, visitors: Collection[Visitor], present: Mapping[Visitor, int]) -> None:
        """Reads who may see the room, and its snapshot unless that is kept. Call it inside `read_only`."""
        self.room_type = room_type = room_type_of(room)
        everyone = {*visitors, *present}
        room_type.expect(everyone)
        self.viewers = {visitor: room_type.viewer(visitor) for visitor in everyone}
        admitted = set(filter(None, self.viewers.values()))
        self._speakers = set(filter(room_type.may_speak, admitted))
        named = {one for who in present if (one := self.viewers[who]) and one.id}
        self._crowd = Crowd(
            tuple(sorted(named, key=lambda one: (one.name, one.id))),
            sum(pages for who, pages in present.items() if (one := self.viewers[who]) and not one.id),
        )
        self._panels: dict[tuple[Audience | Viewer, str | None], Panels] = {}
        self.is_handed_over = False
        self.version = self._load(room) if admitted else None

    def after(self, version: RoomVersion) -> Self | None:
        """The same viewers at a later version, with no query. None unless moves handed it over from ours."""
        if self.version is None or version.loaded_at != self.version.loaded_at:
            return None
        view = copy(self)
        view.version, view.is_handed_over, view.room_type = version, True, room_type_of(version.room)
        view.room_type.snapshot, view.room_type.extras = version.snapshot, self.room_type.extras
        if version.snapshot is not self.version.snapshot:
            view._panels = {}
        return view

    def panels(self, viewer: Viewer) -> Panels:
        """In the active language."""
        room_type, crowd, language = self.room_type, self._crowd, get_language()
        shared, own = (viewer.audience, language), (viewer, language)
        if shared not in self._panels:
            self._panels[shared] = room_type.shared_panels(viewer.audience, crowd)
        if own not in self._panels:
            self._panels[own] = {
                "chat": room_type.panel("rooms/chat.html") if viewer in self._speakers else "",
                **self._panels[shared],
                **room_type.own_panels(viewer, crowd),
            }
        return self._panels[own]

    def _load(self, room: Room) -> RoomVersion:
        if connection.in_atomic_block:  # its rows may be half changed, or yet be rolled back
            return RoomVersion(room, self.room_type.snapshot)
        version = snapshots.current(room) or RoomVersion(room, self.room_type.snapshot)
        self.room_type.snapshot = version.snapshot
        snapshots.keep(version)
        return version
