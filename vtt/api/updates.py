"""Works out what each socket of a room lacks, from one moment of it."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cache

from django.utils import translation
from pydantic_core import to_json

from rules.refusal import Refusal
from vtt.accounts.sessions import AT_A_TIME
from vtt.api.log import latest_place, log_after, name_of, place_named
from vtt.api.models import Token
from vtt.api.rooms import choices_in, room_called, state_of
from vtt.api.tokens import Unauthorised
from vtt.rooms.actions import let_in
from vtt.rooms.log import PAGE, LogCursor
from vtt.rooms.reads import read_only
from vtt.rooms.room_types import RoomType, room_type_of
from vtt.rooms.viewers import Audience, Viewer

Parts = dict[str, str]  # a key of the message, and its value as JSON


@dataclass(frozen=True)
class Reader:
    """Who is at a socket, and what they have been sent."""

    token_id: int
    language: str
    place: str | None  # None to begin at the log's end
    parts: Parts = field(default_factory=dict)
    behind: bool = False


Update = tuple[Reader, str] | Refusal  # the message is empty if there is no news


def updates_for(room_key: str, readers: Collection[Reader]) -> list[Update]:
    with read_only():
        try:
            room_type = room_type_of(room_called(room_key))
        except Refusal as refusal:
            return [refusal] * len(readers)
        moment = Moment(room_type, [*{reader.token_id for reader in readers}])
        return [moment.update(reader) for reader in readers]


class Moment:
    """State and log are read and serialised once for each audience, and choices once for each viewer."""

    def __init__(self, room_type: RoomType, token_ids: list[int]) -> None:
        self._room_type, self._room = room_type, room_type.room
        self._visitors = {
            token.pk: token.visitor
            for start in range(0, len(token_ids), AT_A_TIME)
            for token in Token.objects.working().filter(pk__in=token_ids[start : start + AT_A_TIME])
        }
        room_type.expect(self._visitors.values())
        self._state, self._choices = cache(self._read_state), cache(self._read_choices)
        self._log, self._message = cache(self._read_log), cache(_message)

    def update(self, reader: Reader) -> Update:
        try:
            if reader.token_id not in self._visitors:
                raise Unauthorised
            viewer = let_in(self._room_type, self._visitors[reader.token_id])
            latest = latest_place(self._room, viewer)
            after = place_named(reader.place or name_of(latest), self._room, viewer)
        except Refusal as refusal:
            return refusal
        # All who have no private entries read the same log.
        log, place, more = self._log(
            after, viewer if latest.own else Viewer(viewer.audience), reader.language
        )
        parts = self._state(viewer.audience) | self._choices(viewer)
        changed = tuple((name, text) for name, text in parts.items() if reader.parts.get(name) != text)
        message = self._message(log + changed) if changed or place != name_of(after) else ""
        return replace(reader, place=place, parts=parts, behind=more), message

    def _read_state(self, audience: Audience) -> Parts:
        return _serialised(state_of(self._room_type, audience))

    def _read_choices(self, viewer: Viewer) -> Parts:
        return _serialised(dict(choices_in(self._room_type, viewer)))

    def _read_log(
        self, after: LogCursor, viewer: Viewer, language: str
    ) -> tuple[tuple[tuple[str, str], ...], str, bool]:
        with translation.override(language):
            log = log_after(after, self._room, viewer, PAGE)
        return tuple(_serialised(dict(log)).items()), log.place, log.more


def _serialised(values: dict[str, object]) -> Parts:
    return {name: to_json(value).decode() for name, value in values.items()}


def _message(parts: tuple[tuple[str, str], ...]) -> str:
    return '{"type":"update",' + ",".join(f'"{name}":{text}' for name, text in parts) + "}"
