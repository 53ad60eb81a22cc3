from typing import Any

from django.dispatch import receiver

from vtt.accounts.models import Person
from vtt.accounts.removal import pre_remove
from vtt.campaigns import photos
from vtt.rooms.log import AnyEntry
from vtt.rooms.redaction import redacted
from vtt.rooms.viewers import viewer_id
from vtt.rooms.writes import Write
from vtt.table.redaction import empty_the_tray, erase_reasons, redact_revealed_rolls


@receiver(redacted)
def _redact_copies(write: Write, author: str, entries: list[AnyEntry], **kwargs: Any) -> None:
    erase_reasons(write, entries)
    redact_revealed_rolls(write, entries)
    empty_the_tray(author)
    photos.erase_uploads_of(author)


@receiver(pre_remove)
def _forget_saved_rolls(person: Person, **kwargs: Any) -> None:
    empty_the_tray(viewer_id(person.pk))
