"""Showing somebody out of the dojo."""

from typing import Any

from django.dispatch import receiver

from vtt.accounts.models import Person
from vtt.accounts.removal import pre_remove
from vtt.dojo.crowd.models import Remark, Sanction
from vtt.dojo.crowd.tv import TV
from vtt.dojo.models import Bout
from vtt.dojo.removal import leave_the_hall, leave_the_mats
from vtt.dojo.room_types import HALL, LAKESIDE
from vtt.rooms.realtime.notifications import notify_person_changed, notify_room_changed
from vtt.rooms.viewers import viewer_id
from vtt.rooms.writes import writing


def ban(person_id: int, name: str) -> None:
    """Call it with no room locked: their duels' locks have to come before the hall's."""
    leave_the_mats(person_id)
    with writing(HALL):
        Sanction.objects.get_or_create(person_id=person_id, kind=Sanction.Kind.BAN, defaults={"name": name})
        leave_the_hall(person_id)
        Remark.objects.filter(author=viewer_id(person_id)).update(text="")
        notify_person_changed(person_id)
        look_at_everyone_again()


@receiver(pre_remove)
def _take_back_their_remarks(person: Person, **kwargs: Any) -> None:
    if Remark.objects.filter(author=viewer_id(person.pk)).delete()[0]:
        look_at_everyone_again()


def look_at_everyone_again() -> None:
    """Any other room asks the usher before its next frame."""
    live = Bout.objects.filter(ended=None).values_list("room__key", flat=True)
    for room_key in (HALL, LAKESIDE, TV, *live):
        notify_room_changed(room_key)
