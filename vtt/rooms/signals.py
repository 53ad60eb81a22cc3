"""Somebody who has a new password, is switched off or is removed loses every page that they have open."""

from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from vtt.accounts.models import Person, access_revoked
from vtt.rooms.realtime.connections import LAGGING, NO_SEAT
from vtt.rooms.realtime.notifications import notify_person_changed


@receiver(access_revoked)
def _when_revoked(person: Person, **kwargs: Any) -> None:
    # The browser that set the password is still signed in, and its pages connect again.
    notify_person_changed(person.pk, close_with=LAGGING if person.is_active else NO_SEAT)


@receiver(post_delete, sender=Person)
def _when_removed(instance: Person, **kwargs: Any) -> None:
    notify_person_changed(instance.pk, close_with=NO_SEAT)
