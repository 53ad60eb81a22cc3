"""The kinds of room that the API opens, and what it shows of each."""

from typing import TypeVar

from vtt.api import dojo, table
from vtt.api.errors import not_found
from vtt.api.schemas import Choices
from vtt.dojo.hall import Hall
from vtt.dojo.mat import Mat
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
