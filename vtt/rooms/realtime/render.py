"""Works out the HTML that a page lacks. First load, live play and resume all come through here."""

import hashlib
import json
import re
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, field

from django.utils.safestring import SafeString

from vtt.rooms.log import LogCursor, LogReader
from vtt.rooms.realtime.connections import NO_SEAT
from vtt.rooms.realtime.room_view import RoomView
from vtt.rooms.realtime.rounds import ClientState, Dismissal, Renderer, Update
from vtt.rooms.room_types import Panels

SLOT = re.compile(r"<!--slot:([\w-]+)-->")  # what `{% slot %}` leaves


class FrameRenderer(Renderer):
    def __init__(self, view: RoomView | None, clients: Collection["PageState"]) -> None:
        self._view = view
        self._log = LogReader(view.room_type.room, view.version.entries) if view and view.version else None
        self._frames: dict[Hashable, str] = {}

    def update(self, client: "PageState") -> Update:
        viewer = self._view and self._view.viewers[client.visitor]
        if not (self._view and self._log and viewer):
            return Dismissal(NO_SEAT)
        place = LogCursor.latest(self._log.room, viewer.audience, viewer.id)
        panels = self._view.panels(viewer)
        reader = viewer.id if place.own else ""  # all who have no private entries read the same log
        wants = (_changed(panels, client), client.place, place, reader)
        if wants not in self._frames:
            self._frames[wants] = _frame(self._log, *wants)
        # A page is live from its first frame, so it gets one even if it lacks nothing.
        frame = self._frames[wants] or ("" if client.audience else json.dumps({"place": str(place)}))
        state = PageState(
            visitor=client.visitor,
            language=client.language,
            audience=viewer.audience,
            place=place,
            panels=panels,
        )
        return state, frame


@dataclass(frozen=True, kw_only=True)
class PageState(ClientState):
    renderer = FrameRenderer
    is_page = True

    place: LogCursor | None = None
    panels: Panels = field(default_factory=dict)
    came_with: str = ""  # before its first frame: the digests of the panels that it was loaded with

    @property
    def group_key(self) -> Hashable:
        return self.visitor, self.language, self.place, self.came_with

    def heartbeat(self) -> dict[str, object]:
        return {"beat": str(self.place)}


class PrintedPanels(Panels):
    """Notes which panels a page's template prints, so that its socket needn't send them again."""

    def __init__(self, panels: Panels) -> None:
        super().__init__(panels)
        self._printed: set[str] = set()

    def __getitem__(self, name: str) -> str:
        html = super().__getitem__(name)
        self._printed.add(name)
        return SafeString(_filled(html, self)) if isinstance(html, SafeString) else html

    def digests(self) -> str:
        return ".".join(_digest(name, html) for name, html in self.items() if name in self._printed)


def _changed(panels: Panels, page: PageState) -> tuple[tuple[str, str], ...]:
    if panels is page.panels:
        return ()
    changed = {name: html for name, html in panels.items() if page.panels.get(name) != html}
    if page.came_with:
        changed = {name: html for name, html in changed.items() if _digest(name, html) not in page.came_with}
    # A panel is sent with those in its slots, which then needn't be sent by themselves.
    nested = {inner for html in changed.values() for inner in SLOT.findall(html)}
    return tuple(
        (name, _filled(html, panels) if nested else html)
        for name, html in changed.items()
        if name not in nested
    )


def _filled(html: str, panels: Panels) -> str:
    return SLOT.sub(lambda slot: panels[slot[1]], html)


def _frame(
    log: LogReader,
    changed: Iterable[tuple[str, str]],
    reached: LogCursor | None,
    place: LogCursor,
    reader: str,
) -> str:
    parts = [_partial(name, "innerMorph", html) for name, html in changed]
    if reached != place:
        if reached and reached.can_catch_up_with(place) and not log.was_rewritten(reached, place):
            parts.append(_partial("log", "beforeend", log.render(place, reader, after=reached)))
        else:
            parts.append(_partial("log", "innerHTML", log.render(place, reader)))
    return json.dumps({"place": str(place), "content": "".join(parts)}, ensure_ascii=False) if parts else ""


def _digest(name: str, html: str) -> str:
    return hashlib.blake2b(f"{name} {html}".encode(errors="surrogatepass"), digest_size=5).hexdigest()


def _partial(target: str, swap: str, html: str) -> str:
    return f'<hx-partial hx-target="#{target}" hx-swap="{swap}">{html}</hx-partial>'
