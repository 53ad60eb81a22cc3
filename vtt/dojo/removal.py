"""Taking somebody out of the dojo, because they are banned or their account is being removed."""

from django.db.models import Q

from rules.dojo.actions import Forfeit
from rules.dojo.duel import Side
from vtt.dojo.crowd.models import Remark, Sanction
from vtt.dojo.duels import play
from vtt.dojo.instructors import vacate
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout, Challenge, Instructor, Member
from vtt.dojo.room_types import HALL, WHOLE_DOJO
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.viewers import viewer_id
from vtt.rooms.writes import writing


def leave_the_mats(person_id: int) -> None:
    """Call it with no room locked: a duel's lock has to come before the hall's."""
    who = viewer_id(person_id)
    live = Bout.objects.filter(
        Q(corners__member__person=person_id) | Q(instructors__person=person_id), ended=None
    )
    for key in sorted(set(live.values_list("room__key", flat=True))):
        with writing(key) as write:
            mat = Mat(write.room)
            if mat.duel.over:
                continue
            if mat.is_instructor(who):
                vacate(mat, write, mat.volunteers[who])
            mat.bout.instructors.filter(person=person_id).delete()
            if who in mat.sides:
                play(mat.bout, write, Forfeit(frozenset({Side(mat.sides[who])})))


def leave_the_hall(person_id: int) -> None:
    with writing(HALL):
        for member in Member.objects.filter(person=person_id):
            Challenge.objects.involving(member).delete()
            member.inside = False
            member.save(update_fields=["inside"])
        Instructor.objects.filter(person=person_id, standing=Instructor.Standing.OFFERED).delete()


def ban(person_id: int, name: str) -> None:
    """Call it with no room locked: their duels' locks have to come before the hall's."""
    leave_the_mats(person_id)
    with writing(HALL):
        Sanction.objects.get_or_create(person_id=person_id, kind=Sanction.Kind.BAN, defaults={"name": name})
        leave_the_hall(person_id)
        Remark.objects.filter(author=viewer_id(person_id)).update(text="")
        notify_room_changed(WHOLE_DOJO)
