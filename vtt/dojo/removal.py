"""Taking somebody out of the dojo, because they are banned or their account is being removed."""

from django.db.models import Q

from rules.dojo.actions import Forfeit
from rules.dojo.duel import Side
from vtt.dojo.challenges import Why, end_challenges
from vtt.dojo.crowd.models import Remark, Sanction
from vtt.dojo.duels import NEXT_DUEL, play
from vtt.dojo.instructors import vacate
from vtt.dojo.mat import Mat
from vtt.dojo.models import LINES, Bout, Challenge, Instructor, Member
from vtt.dojo.room_types import HALL, WHOLE_DOJO
from vtt.dojo.series import give_up_series
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.viewers import viewer_id
from vtt.rooms.writes import writing


def leave_the_mats(person_id: int) -> None:
    """Call it with no room locked: a duel's lock has to come before the hall's."""
    who = viewer_id(person_id)
    theirs = Bout.objects.filter(Q(corners__member__person=person_id) | Q(instructors__person=person_id))
    live = theirs.filter(Q(ended=None) | Q(room__deadlines__name=NEXT_DUEL))
    for key in sorted(set(live.values_list("room__key", flat=True))):
        with writing(key) as write:
            mat = Mat(write.room)
            if not mat.series_is_here:
                continue
            if mat.is_instructor(who):
                vacate(mat, write, mat.volunteers[who])
            mat.bout.instructors.filter(person=person_id).delete()
            if who in mat.sides and mat.duel.over:
                give_up_series(mat.bout, write, mat.sides[who])
            elif who in mat.sides:
                play(mat.bout, write, Forfeit(frozenset({Side(mat.sides[who])})))


def leave_the_hall(person_id: int) -> None:
    with writing(HALL):
        for member in Member.objects.filter(person=person_id):
            end_challenges(Challenge.objects.involving(member), Why.LEFT, by=member)
        Member.objects.filter(person=person_id).update(inside=False, left_with="", **dict.fromkeys(LINES, ""))
        Instructor.objects.filter(person=person_id, standing=Instructor.Standing.OFFERED).delete()


def ban(person_id: int, name: str) -> None:
    """Call it with no room locked: their duels' locks have to come before the hall's."""
    leave_the_mats(person_id)
    with writing(HALL):
        Sanction.objects.get_or_create(person_id=person_id, kind=Sanction.Kind.BAN, defaults={"name": name})
        leave_the_hall(person_id)
        Remark.objects.filter(author=viewer_id(person_id)).update(text="")
        notify_room_changed(WHOLE_DOJO)
