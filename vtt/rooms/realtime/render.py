"""Works out what a page lacks. First load, live play and resume all come through here."""

import hashlib
import json
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field

from vtt.accounts.visitors import Visitor
from vtt.rooms.log import LogCursor, Reading
from vtt.rooms.memory import Memory
from vtt.rooms.models import Room
from vtt.rooms.room_types import Panels, all_own_panels, all_shared_panels, room_type_of
from vtt.rooms.viewers import Audience, Crowd, Viewer


@dataclass(frozen=True)
class ClientState:
    """What a visitor's page is known to show."""

    visitor: Visitor
    place: LogCursor | None = None
    panels: Panels = field(default_factory=dict)
    audience: Audience | None = None
    came_with: str = ""  # before its first frame: the digests of the panels that it was loaded with
    language: str = "en"


class PrintedPanels(Panels):
    """Notes which panels a template prints, so that the socket needn't send them again."""

    def __init__(self, panels: Panels) -> None:
        super().__init__(panels)
        self._printed: set[str] = set()

    def __getitem__(self, name: str) -> str:
        html = super().__getitem__(name)
        self._printed.add(name)
        return html

    def digests(self) -> str:
        return ".".join(_digest(name, html) for name, html in self.items() if name in self._printed)


class FrameRenderer:
    """Renders one moment of a room, in the active language: once for each audience, however many ask."""

    def __init__(
        self,
        room: Room,
        visitors: Collection[Visitor],
        present: Mapping[Visitor, int],
        memory: Memory | None = None,
    ) -> None:
        self.room = room
        self.room_type = room_type_of(room)
        self.room_type.memory = memory or self.room_type.memory
        self.room_type.memory.check(room)
        self._viewers = self.room_type.memory.kept("viewers", dict[Visitor, Viewer | None])
        if strangers := {*visitors, *present} - self._viewers.keys():
            self.room_type.expect(strangers)
            self._viewers |= {visitor: self.room_type.viewer(visitor) for visitor in strangers}
        self.crowd = self.room_type.memory.kept("crowd", lambda: self._count(present))
        self._log = Reading(room)
        self._shared: dict[Audience, Panels] = {}
        self._frames: dict[Hashable, str] = {}

    def viewer(self, visitor: Visitor) -> Viewer | None:
        return self._viewers[visitor]

    def panels(self, viewer: Viewer) -> Panels:
        room_type, audience = self.room_type, viewer.audience
        if audience not in self._shared:
            self._shared[audience] = all_shared_panels(room_type, audience, self.crowd)
        may_speak = room_type.memory.kept(("may speak", viewer), lambda: room_type.may_speak(viewer))
        chat = room_type.memory.kept("chat", lambda: room_type.render("rooms/chat.html")) if may_speak else ""
        return {"chat": chat} | self._shared[audience] | all_own_panels(room_type, viewer, self.crowd)

    def update(self, screen: ClientState) -> tuple[ClientState, str] | None:
        """The screen as it should be, and the frame that gets it there: empty if it lacks nothing.

        None if the visitor no longer belongs here.
        """
        viewer = self.viewer(screen.visitor)
        if viewer is None:
            return None
        place = LogCursor.latest(self.room, viewer.audience, viewer.id)
        panels, shown = self.panels(viewer), screen.panels
        changed = tuple((name, html) for name, html in panels.items() if shown.get(name) != html)
        if screen.came_with:
            changed = tuple(panel for panel in changed if _digest(*panel) not in screen.came_with)
        reader = viewer.id if place.own else ""  # all who have no private entries read the same log
        wants = (changed, screen.place, place, reader)
        if wants not in self._frames:
            self._frames[wants] = self._frame(*wants)
        # A page is live from its first frame, so it gets one even if it lacks nothing.
        frame = self._frames[wants] or ("" if screen.audience else json.dumps({"place": str(place)}))
        return ClientState(screen.visitor, place, panels, viewer.audience, language=screen.language), frame

    def _frame(
        self, changed: Iterable[tuple[str, str]], reached: LogCursor | None, place: LogCursor, reader: str
    ) -> str:
        parts = [_partial(name, "innerMorph", html) for name, html in changed]
        if reached != place:
            parts.append(self._new_entries(reached, place, reader))
        frame = {"place": str(place), "content": "".join(parts)}
        return json.dumps(frame, ensure_ascii=False) if parts else ""

    def _count(self, present: Mapping[Visitor, int]) -> Crowd:
        named, nameless = set(), 0
        for visitor, pages in present.items():
            viewer = self.viewer(visitor)
            if viewer and viewer.id:
                named.add(viewer)
            elif viewer:
                nameless += pages
        return Crowd(tuple(sorted(named, key=lambda viewer: (viewer.name, viewer.id))), nameless)

    def _new_entries(self, reached: LogCursor | None, latest: LogCursor, reader: str) -> str:
        if reached and reached.can_catch_up_with(latest) and not self._log.was_rewritten(reached, latest):
            return _partial("log", "beforeend", self._log.render(latest, reader, after=reached))
        return _partial("log", "innerHTML", self._log.render(latest, reader))


def _digest(name: str, html: str) -> str:
    return hashlib.blake2b(f"{name} {html}".encode(errors="surrogatepass"), digest_size=5).hexdigest()


def _partial(target: str, swap: str, html: str) -> str:
    return f'<hx-partial hx-target="#{target}" hx-swap="{swap}">{html}</hx-partial>'
