"""Taking somebody out of the dojo, because they are banned or their account is being removed."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver
from django.utils.translation import gettext as _

from rules.dojo.actions import Forfeit
from rules.dojo.duel import Side
from vtt.accounts.models import Person, access_revoked
from vtt.accounts.removal import Consequence, pre_remove, removal_preview
from vtt.dojo import signals
from vtt.dojo.duels import play
from vtt.dojo.instructors import vacate
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout, Challenge, Corner, Instructor, Member
from vtt.dojo.room_types import HALL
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


@receiver(removal_preview)
def _warn(person: Person, **kwargs: Any) -> list[Consequence]:
    member = Member.objects.filter(person=person).first()
    if member is None:
        return []
    name = {"name": member.name}
    return [
        Consequence(_("%(name)s's place in the dojo, with the belt and any bragging points.") % name),
        Consequence(_("Any challenge, place in a tournament or instructor's seat. A live duel is forfeit.")),
        Consequence(
            _("Past duels, replays and brackets, which still name %(name)s: others fought in them.") % name,
            is_loss=False,
        ),
    ]


@receiver(access_revoked)
def _keep_nobody_waiting(person: Person, **kwargs: Any) -> None:
    """An account in the bin keeps its place in the dojo, since it may come back."""
    if person.binned and (member := Member.objects.filter(person=person).first()):
        leave_the_mats(person.pk)
        with writing(HALL):
            Challenge.objects.involving(member).delete()


@receiver(pre_remove)
def _retire(person: Person, **kwargs: Any) -> None:
    """The member's row stays, with no name and no owner: other fighters' records are counted from it."""
    leave_the_mats(person.pk)
    member = Member.objects.filter(person=person).first()
    if member is None:
        return
    signals.retiring.send(Member, member=member)
    with writing(HALL):
        leave_the_hall(person.pk)
        Corner.objects.filter(member=member).update(wants_rematch=False)
        Member.objects.filter(pk=member.pk).update(person=None, name="", weapon=None)
