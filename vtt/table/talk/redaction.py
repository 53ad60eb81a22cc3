"""What is left of the table's talk when its author has their words removed: the dice."""

import re

from rules.wording.lines import Args
from vtt.rooms.log import AnyEntry
from vtt.rooms.models import Entry
from vtt.rooms.redaction import redacts
from vtt.rooms.writes import Write
from vtt.table.talk.models import SavedRoll, Voice
from vtt.table.talk.reveal import mark_of
from vtt.table.talk.typed import Record

LABEL = re.compile(r" ?\[[^\]]*\]")
GAP = " … "


@redacts("talk.said", "talk.emoted", "talk.whispered")
def _dice_alone(args: Args) -> Args | None:
    if all(isinstance(part, str) for part in args["parts"]):
        return None
    return {**args, "parts": [GAP if isinstance(part, str) else _bare(part) for part in args["parts"]]}


@redacts("talk.rolled")
def _without_its_notes(args: Args) -> Args:
    return {**args, "roll": _bare(args["roll"])}


def _bare(roll: Record) -> Record:
    parts = [part for part in roll["parts"] if part["kind"] != "label"]
    return roll | {"expression": LABEL.sub("", roll["expression"]), "comment": "", "parts": parts}


def redact_revealed_rolls(write: Write, entries: list[AnyEntry]) -> None:
    """Revealing a secret roll copied it, into an entry that is the GM's."""
    secret = {mark_of(entry): entry for entry in entries if isinstance(entry, Entry) and entry.secret}
    for copy in write.room.entries.filter(code="talk.revealed") if secret else ():
        if original := secret.get(copy.args["mark"]):
            copy.args["args"] = original.args
            copy.save(update_fields=["args"])


def empty_the_tray(owner: str) -> None:
    SavedRoll.objects.filter(owner=owner).delete()
    Voice.objects.filter(owner=owner).delete()
