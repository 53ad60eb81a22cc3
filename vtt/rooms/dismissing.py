"""Somebody who is switched off or removed loses every page that they have open, in any room."""

from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from vtt.accounts.models import Person
from vtt.rooms.notices import look_again_at


@receiver(post_save, sender=Person)
def _if_switched_off(instance: Person, **kwargs: Any) -> None:
    if not instance.is_active:
        look_again_at(instance.pk, dismissed=True)


@receiver(post_delete, sender=Person)
def _when_removed(instance: Person, **kwargs: Any) -> None:
    look_again_at(instance.pk, dismissed=True)
