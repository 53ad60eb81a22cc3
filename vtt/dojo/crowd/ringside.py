"""The two places from which a duel is watched: its own room, and the TV while it is showing."""

from vtt.dojo.crowd.tv import TV, Tv, is_on_air
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout
from vtt.dojo.room_types import DojoRoom
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.realtime.presence import present_in
from vtt.rooms.viewers import Audience, viewer_id

Ringside = Mat | Tv

# At a duel's own page its fighters are the players. On TV, everyone who has bowed in is.
AT_THE_MAT = (Audience.SPECTATORS,)
ON_TV = (Audience.PLAYERS, Audience.SPECTATORS)


def bout_of(room_type: DojoRoom) -> Bout | None:
    return room_type.bout if isinstance(room_type, Ringside) else None


def fighters_in(bout: Bout) -> set[str]:
    return {viewer_id(corner.member.person_id) for corner in bout.seats.values() if corner.member.person_id}


def head_count(bout: Bout) -> int:
    """A person counts once however many pages they have open, and a nameless visitor once a page."""
    named, nameless = set(), 0
    for room_key in _rooms_showing(bout):
        for visitor, pages in present_in(room_key).items():
            if visitor.person_id:
                named.add(viewer_id(visitor.person_id))
            else:
                nameless += pages
    return len(named - fighters_in(bout)) + nameless


def tell_the_crowd(bout: Bout) -> None:
    for room_key in _rooms_showing(bout):
        notify_room_changed(room_key, debounced=True)


def _rooms_showing(bout: Bout) -> list[str]:
    return [bout.room.key, TV] if is_on_air(bout) else [bout.room.key]
