"""Taking somebody's words out of a log. Every entry keeps its place, and every die its face."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q
from django.dispatch import Signal
from django.utils.translation import gettext_noop

from rules.wording.lines import Args, tells_plainly
from vtt.rooms.log import REDACTED, REWORDED, AnyEntry
from vtt.rooms.models import Entry, PrivateEntry, Room
from vtt.rooms.writes import Write, writing

REMOVED = "chat.removed"  # what a line becomes
BATCH = 500

Redactor = Callable[[Args], Args | None]
_redactors: dict[str, Redactor] = {"chat.said": lambda args: None}

redacted = Signal()  # with the `write`, the `author`, and their `entries` as they now are

tells_plainly(REMOVED, gettext_noop("A line was removed."), "ruling")
tells_plainly(REWORDED, gettext_noop("The host has changed a name."), "ruling")
tells_plainly(REDACTED, gettext_noop("Somebody has left, and their words have been removed."), "ruling")


def redacts(*codes: str) -> Callable[[Redactor], Redactor]:
    """Register what is left of an event without its typed words: new arguments, or None for nothing."""

    def register(redactor: Redactor) -> Redactor:
        _redactors.update(dict.fromkeys(codes, redactor))
        return redactor

    return register


def redact(write: Write, author: str) -> None:
    """Remove this author's words from the room's log, and delete the whispers that they could read."""
    room = write.room
    # A reader with a suffix holds whispers that were sealed when the seat changed hands.
    room.private_entries.filter(Q(reader=author) | Q(reader__startswith=f"{author}/")).delete()
    entries: list[AnyEntry] = []
    for model in (Entry, PrivateEntry):
        theirs: list[Any] = list(model.objects.filter(room=room, author=author, code__in=_redactors))
        for entry in theirs:
            left = _redactors[entry.code](entry.args)
            entry.code, entry.args = (REMOVED, {}) if left is None else (entry.code, left)
            entry.author = ""
        model.objects.bulk_update(theirs, ["code", "args", "author"], batch_size=BATCH)
        entries += theirs
    redacted.send(Room, write=write, author=author, entries=entries)
    if entries:
        write.log(REDACTED)


def redact_everywhere(who: str) -> None:
    keys = {
        *Entry.objects.filter(author=who, code__in=_redactors).values_list("room__key", flat=True),
        *PrivateEntry.objects.filter(author=who, code__in=_redactors).values_list("room__key", flat=True),
    }
    for key in sorted(keys):
        try:
            with writing(key) as write:
                redact(write, who)
        except Room.DoesNotExist:
            continue
    PrivateEntry.objects.filter(reader=who).delete()
