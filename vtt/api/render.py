"""Works out the JSON that a room's API sockets lack. The hub calls this as it does the pages' renderer."""

import json
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field, replace
from functools import cache

from pydantic_core import to_json

from rules.refusal import Refusal
from vtt.accounts.sessions import AT_A_TIME
from vtt.api.errors import error_of, not_found, status_of
from vtt.api.models import Token
from vtt.api.rooms import ROOM_TYPES, choices_in, latest_place, log_after, name_of, place_named, state_of
from vtt.api.tokens import Unauthorised
from vtt.rooms.actions import no_seat
from vtt.rooms.log import PAGE, LogCursor
from vtt.rooms.realtime.room_view import RoomView
from vtt.rooms.realtime.rounds import ClientState, Dismissal, Renderer, Update
from vtt.rooms.room_types import RoomType
from vtt.rooms.viewers import Audience, Viewer

CLOSE_CODES_FROM = 4000  # to which the HTTP status is added

Parts = dict[str, str]  # a key of the message, and its value as JSON


class JsonRenderer(Renderer):
    """State and log are serialised once for each audience, and choices once for each viewer."""

    def __init__(self, view: RoomView | None, clients: Collection["ApiState"]) -> None:
        self._view = view
        ids = list({client.token_id for client in clients})
        self._working = set(ids) if view and view.is_handed_over else _working_tokens(ids)
        self._state, self._choices, self._log, self._message = (
            cache(_state),
            cache(_choices),
            cache(_log),
            cache(_message),
        )

    def update(self, client: "ApiState") -> Update:
        try:
            if self._view is None or self._view.room_type.room.kind not in ROOM_TYPES:
                raise not_found()
            room_type, viewer = self._view.room_type, self._view.viewers.get(client.visitor)
            if client.token_id not in self._working:
                raise Unauthorised
            if viewer is None:
                raise no_seat()
            latest = latest_place(room_type.room, viewer)
            after = place_named(client.place or name_of(latest), room_type.room, viewer)
        except Refusal as refusal:
            return dismissal(refusal)
        # All who have no private entries read the same log.
        log, place, more = self._log(room_type, after, viewer if latest.own else Viewer(viewer.audience))
        parts = self._state(room_type, viewer.audience) | self._choices(room_type, viewer)
        changed = tuple((name, text) for name, text in parts.items() if client.parts.get(name) != text)
        message = self._message(log + changed) if changed or place != name_of(after) else ""
        return replace(client, audience=viewer.audience, place=place, parts=parts, behind=more), message


@dataclass(frozen=True, kw_only=True)
class ApiState(ClientState):
    renderer = JsonRenderer
    is_page = False

    token_id: int
    place: str | None  # None to begin at the log's end
    parts: Parts = field(default_factory=dict)
    socket: object = field(default_factory=object)

    @property
    def group_key(self) -> Hashable:
        """Never shared, since each socket reads a backlog at its own pace."""
        return self.socket

    def heartbeat(self) -> dict[str, object]:
        return {"type": "beat", "place": self.place}


def dismissal(refusal: Refusal) -> Dismissal:
    error = json.dumps({"type": "error"} | error_of(refusal).model_dump())
    return Dismissal(CLOSE_CODES_FROM + status_of(refusal), error)


def _working_tokens(ids: list[int]) -> set[int]:
    batches = (ids[start : start + AT_A_TIME] for start in range(0, len(ids), AT_A_TIME))
    working = Token.objects.working().values_list("pk", flat=True)
    return {pk for batch in batches for pk in working.filter(pk__in=batch)}


def _state(room_type: RoomType, audience: Audience) -> Parts:
    return _serialised(state_of(room_type, audience))


def _choices(room_type: RoomType, viewer: Viewer) -> Parts:
    return _serialised(dict(choices_in(room_type, viewer)))


def _log(
    room_type: RoomType, after: LogCursor, viewer: Viewer
) -> tuple[tuple[tuple[str, str], ...], str, bool]:
    log = log_after(after, room_type.room, viewer, PAGE)
    return tuple(_serialised(dict(log)).items()), log.place, log.more


def _serialised(values: dict[str, object]) -> Parts:
    return {name: to_json(value).decode() for name, value in values.items()}


def _message(parts: tuple[tuple[str, str], ...]) -> str:
    return '{"type":"update",' + ",".join(f'"{name}":{text}' for name, text in parts) + "}"
