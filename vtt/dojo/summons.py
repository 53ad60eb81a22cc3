"""Getting fighters to their duel, from wherever in the dojo they are, and only once."""

from vtt.dojo.duels import arrive
from vtt.dojo.models import Bout, Challenge, Corner
from vtt.dojo.room_types import HALL
from vtt.rooms.models import Room
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.writes import writing


def note_arrival(person_id: int, room: Room, ready: bool = True) -> None:
    """Somebody opened a room's page: it may be the duel that they were called to, or where they now wait."""
    called = Corner.objects.filter(member__person=person_id, bout__room=room, summoned=True)
    if ready and called.exists():
        with writing(room.key) as write:
            bout = Bout.objects.get(room=room)
            arrive(bout, write, next(one for one in bout.seats.values() if one.member.person_id == person_id))
            notify_room_changed(HALL)
    waiting = Challenge.objects.filter(challenger__person=person_id).exclude(waiting_in=room)
    if waiting.exists():
        with writing(HALL):
            waiting.update(waiting_in=room)
