"""What is left of somebody's chat and rolls when their words are removed from a table: the dice.

An overrule, an undo and a revealed roll each copy words into an entry of the GM's, as do undo steps.
"""

import re
from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from rules.wording.lines import Args
from vtt.campaigns.models import Play
from vtt.rooms.log import AnyEntry
from vtt.rooms.models import Entry
from vtt.rooms.redaction import BATCH, redacts
from vtt.rooms.writes import Write
from vtt.table.models import Step
from vtt.table.talk.entries import mark_of
from vtt.table.talk.models import SavedRoll, Voice
from vtt.table.talk.typed import Record

TESTS = ("bears.tested", "bears.called", "bears.asked", "bears.attacked", "bears.stunt")
COPIES = ("table.undone", "talk.revealed")
# What takes the place of each field. A search must still read as a search.
ERASED = {"reason": "", "sought": "…", "words": ""}

redacts(*TESTS)(lambda args: args)  # left whole, since the words are needed to find their copies


def erase_reasons(write: Write, entries: list[AnyEntry]) -> None:
    log = write.room.entries
    typed = {entry.args.get(field) for entry in entries if entry.code in TESTS for field in ERASED}
    # The answer to a called test repeats the words of the GM who called it.
    called = log.filter(code="bears.called").exclude(author="").values_list("args", flat=True)
    if words := typed - {args["reason"] for args in called} - {"", None}:
        _erase(log.filter(code__in=TESTS + COPIES), ["args"], words)
        _erase(Step.objects.filter(campaign__room=write.room), ["title", "changes"], words)
        _erase(Play.objects.filter(campaign__room=write.room), ["state", "last_roll"], words)


def _erase(rows: QuerySet[Any], columns: list[str], words: Collection[object]) -> None:
    changed = []
    for row in rows:
        before = [getattr(row, column) for column in columns]
        if (after := _without(before, words)) != before:
            vars(row).update(zip(columns, after, strict=True))
            changed.append(row)
    rows.bulk_update(changed, columns, batch_size=BATCH)


def _without(value: Any, words: Collection[object]) -> Any:
    if isinstance(value, list):
        return [_without(one, words) for one in value]
    if not isinstance(value, dict):
        return value
    if (prize := value.get("prize")) and prize["name"] in words:  # a search that waits, or can be overruled
        value = value | {"prize": prize | {"name": ERASED["sought"]}}
    # The GM's effects have `words` too, which may happen to be the same. A roll has a claim or a face.
    fields = ERASED.keys() if value.keys() & {"claim", "face"} else ERASED.keys() - {"words"}
    return {
        key: ERASED[key] if key in fields and one in words else _without(one, words)
        for key, one in value.items()
    }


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
