from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils.translation import gettext as _

from vtt.accounts.models import Person, access_revoked
from vtt.accounts.removal import Consequence, removal_preview
from vtt.api.models import Token
from vtt.campaigns.models import Seat
from vtt.rooms.realtime.notifications import notify_person_changed, notify_room_changed


@receiver(post_delete, sender=Token)
def _close_its_sockets(instance: Token, **kwargs: Any) -> None:
    if instance.person_id:
        notify_person_changed(instance.person_id)
    for key in Seat.objects.filter(pk=instance.seat_id or 0).values_list("campaign__room__key", flat=True):
        notify_room_changed(key)


@receiver(access_revoked)
def _end_them_all(person: Person, **kwargs: Any) -> None:
    person.api_tokens.all().delete()


@receiver(removal_preview)
def _warn(person: Person, **kwargs: Any) -> list[Consequence]:
    return [Consequence(_("The account's API tokens."))] if person.api_tokens.exists() else []
