"""What the dojo does when an account is put in the bin or removed."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from vtt.accounts.models import Person, access_revoked
from vtt.accounts.removal import Consequence, pre_remove, removal_preview
from vtt.dojo.challenges import Why, end_challenges
from vtt.dojo.crowd.models import Remark
from vtt.dojo.models import Challenge, Corner, Member
from vtt.dojo.removal import leave_the_hall, leave_the_mats
from vtt.dojo.room_types import HALL, WHOLE_DOJO
from vtt.dojo.tournaments.entries import leave_those_not_begun
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.viewers import viewer_id
from vtt.rooms.writes import writing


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
            end_challenges(Challenge.objects.involving(member), Why.LEFT, by=member)


@receiver(pre_remove)
def _retire(person: Person, **kwargs: Any) -> None:
    """The member's row stays, with no name and no owner: other fighters' records are counted from it."""
    leave_the_mats(person.pk)
    if Remark.objects.filter(author=viewer_id(person.pk)).delete()[0]:
        notify_room_changed(WHOLE_DOJO)
    member = Member.objects.filter(person=person).first()
    if member is None:
        return
    leave_those_not_begun(member)
    with writing(HALL):
        leave_the_hall(person.pk)
        Corner.objects.filter(member=member).update(wants_rematch=False)
        Member.objects.filter(pk=member.pk).update(person=None, name="", weapon=None, news=None, news_at=None)
