"""What rooms do when an account loses its access, or is removed."""

from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils.translation import gettext as _

from vtt.accounts.models import Person, access_revoked
from vtt.accounts.removal import Consequence, pre_remove, removal_preview
from vtt.rooms.realtime.connections import LAGGING, NO_SEAT
from vtt.rooms.realtime.notifications import notify_person_changed
from vtt.rooms.redaction import redact_everywhere
from vtt.rooms.viewers import viewer_id


@receiver(access_revoked)
def _when_revoked(person: Person, **kwargs: Any) -> None:
    # The browser that set the password is still signed in, and its pages connect again.
    notify_person_changed(person.pk, close_with=LAGGING if person.is_active else NO_SEAT)


@receiver(post_delete, sender=Person)
def _when_removed(instance: Person, **kwargs: Any) -> None:
    notify_person_changed(instance.pk, close_with=NO_SEAT)


@receiver(removal_preview)
def _warn(**kwargs: Any) -> list[Consequence]:
    return [
        Consequence(_("Chat lines, whispers and notes on rolls, in every log. Each shows as removed.")),
        Consequence(_("Every roll and result in the logs, under the name that it was made in."), False),
    ]


@receiver(pre_remove)
def _redact_everywhere(person: Person, **kwargs: Any) -> None:
    redact_everywhere(viewer_id(person.pk))
