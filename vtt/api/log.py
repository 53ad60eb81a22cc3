"""The log, a page at a time, in its reader's own numbering."""

from rules.refusal import Refusal
from vtt.api.schemas import Entry, Log
from vtt.rooms.export.as_json import described
from vtt.rooms.log import LogCursor, read_on, readable
from vtt.rooms.models import Room
from vtt.rooms.viewers import Viewer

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
        own = [readable(room, just_before, 0, private_to=viewer.id).count()]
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
