"""The kinds of room that the API opens, and what it shows of each: state, choices and log."""

from typing import TypeVar

from rules.refusal import Refusal
from vtt.api import dojo, table
from vtt.api.errors import not_found
from vtt.api.schemas import Choices, Entry, Log
from vtt.dojo.hall import Hall
from vtt.dojo.mat import Mat
from vtt.rooms.log import LogCursor, private_to, read_on
from vtt.rooms.log_export import described
from vtt.rooms.models import Room
from vtt.rooms.room_types import RoomType, room_type_of
from vtt.rooms.viewers import Audience, Viewer
from vtt.table.room_type import TableRoom

ROOM_TYPES: dict[str, type[RoomType]] = {"table": TableRoom, "hall": Hall, "duel": Mat}

Wanted = TypeVar("Wanted", bound=RoomType)


def room_called(key: str) -> Room:
    room = Room.objects.filter(key=key, kind__in=ROOM_TYPES).first()
    if room is None:
        raise not_found()
    return room


def room_type_called(key: str, wanted: type[Wanted]) -> Wanted:
    room_type = room_type_of(room_called(key))
    if not isinstance(room_type, wanted):
        raise not_found()
    return room_type


def state_of(room_type: RoomType, audience: Audience) -> dict[str, object]:
    """What the room's own routes answer, under the names that the socket gives it."""
    if isinstance(room_type, TableRoom):
        return {
            "campaign": table.campaign_of(room_type, audience),
            "sheets": table.sheets_of(room_type.state, audience),
        }
    if isinstance(room_type, Mat):
        return {"duel": dojo.duel_of(room_type.snapshot.bout)}
    assert isinstance(room_type, Hall)
    return {"hall": dojo.hall_of(room_type)}


def choices_in(room_type: RoomType, viewer: Viewer, by: str | None = None) -> Choices:
    if isinstance(room_type, TableRoom):
        return table.table_choices(room_type.state, viewer, by)
    if isinstance(room_type, Mat):
        return dojo.duel_choices(room_type, viewer)
    assert isinstance(room_type, Hall)
    return dojo.hall_choices(room_type, viewer)


# An entry's number, and for somebody who has private entries, how many of those have been read.
PLACE = r"^[0-9]{1,15}(-[0-9]{1,15})?$"


def latest_place(room: Room, viewer: Viewer) -> LogCursor:
    return LogCursor.latest(room, viewer.audience, viewer.id)


def place_named(text: str, room: Room, viewer: Viewer) -> LogCursor:
    """`text` matches `PLACE`. A number alone is past the private entries that came before that entry."""
    latest = latest_place(room, viewer)
    number, *own = map(int, text.split("-"))
    if number > latest.number or (own and own[0] > latest.own):
        raise Refusal("past_the_end", "The log ends at %(place)s.", place=name_of(latest))
    if not own and latest.own:
        just_before = LogCursor(latest.with_secrets, number - 1, latest.own)
        own = [private_to(viewer.id, room, just_before).count()]
    return LogCursor(latest.with_secrets, number, *own)


def name_of(place: LogCursor) -> str:
    return f"{place.number}-{place.own}" if place.own else str(place.number)


def log_after(place: LogCursor, room: Room, viewer: Viewer, limit: int) -> Log:
    latest = latest_place(room, viewer)
    entries, reached = read_on(room, viewer.id, place, latest, limit) if place != latest else ([], place)
    return Log(
        entries=[Entry.model_validate(described(entry)) for entry in entries],
        place=name_of(reached),
        more=bool(entries) and reached != latest,
    )
