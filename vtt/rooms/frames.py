"""Works out what a page lacks. First load, live play and resume all come through here."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache

from vtt.accounts.visitors import Visitor
from vtt.rooms.log import Place, Reading
from vtt.rooms.models import Room
from vtt.rooms.stages import Panels, all_own_panels, all_shared_panels, load_stage
from vtt.rooms.viewers import Audience, Crowd, Viewer


@dataclass(frozen=True)
class Screen:
    """What a visitor's page is known to show."""

    visitor: Visitor
    place: Place | None = None
    panels: Panels = field(default_factory=dict)
    audience: Audience | None = None


class Painter:
    """Renders one moment of a room: shared panels and log once for each audience, however many ask."""

    def __init__(self, room: Room, visitors: Collection[Visitor], present: Mapping[Visitor, int]) -> None:
        self.room = room
        self.stage = load_stage(room)
        self.stage.expect({*visitors, *present})
        self.crowd = self._count(present)
        self._shared = cache(self._shared_panels)
        self._log = Reading(room)
        self.panels = cache(self._all_panels)

    def update(self, screen: Screen) -> tuple[Screen, str] | None:
        """The screen as it should be, and the frame that gets it there: empty if it lacks nothing.

        None if the visitor no longer belongs here.
        """
        viewer = self.stage.viewer(screen.visitor)
        if viewer is None:
            return None
        place = Place.latest(self.room, viewer.audience, viewer.id)
        panels = self.panels(viewer)
        parts = [
            _partial(name, "innerMorph", html)
            for name, html in panels.items()
            if screen.panels.get(name) != html
        ]
        if screen.place != place:
            parts.append(self._new_entries(screen.place, place, viewer.id))
        frame = (
            json.dumps({"place": str(place), "content": "".join(parts)}, ensure_ascii=False) if parts else ""
        )
        return Screen(screen.visitor, place, panels, viewer.audience), frame

    def _count(self, present: Mapping[Visitor, int]) -> Crowd:
        named, nameless = set(), 0
        for visitor, pages in present.items():
            viewer = self.stage.viewer(visitor)
            if viewer and viewer.id:
                named.add(viewer)
            elif viewer:
                nameless += pages
        return Crowd(tuple(sorted(named, key=lambda viewer: (viewer.name, viewer.id))), nameless)

    def _shared_panels(self, audience: Audience) -> Panels:
        return all_shared_panels(self.stage, audience, self.crowd)

    def _all_panels(self, viewer: Viewer) -> Panels:
        chat = self.stage.render("rooms/chat.html") if self.stage.may_speak(viewer) else ""
        return {"chat": chat} | self._shared(viewer.audience) | all_own_panels(self.stage, viewer, self.crowd)

    def _new_entries(self, reached: Place | None, latest: Place, reader: str) -> str:
        if reached and reached.can_catch_up_with(latest) and not self._log.was_rewritten(reached, latest):
            return _partial("log", "beforeend", self._log.render(latest, reader, after=reached))
        return _partial("log", "innerHTML", self._log.render(latest, reader))


def _partial(target: str, swap: str, html: str) -> str:
    return f'<hx-partial hx-target="#{target}" hx-swap="{swap}">{html}</hx-partial>'
