"""Erases what somebody typed into a test, when their words are removed from a table.

An overrule, an undo and a revealed roll each copy it into an entry of the GM's, and undo steps hold it too.
"""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from vtt.campaigns.models import Play
from vtt.rooms.log import AnyEntry
from vtt.rooms.redaction import BATCH, redacts
from vtt.rooms.writes import Write
from vtt.table.models import Step

TESTS = ("bears.tested", "bears.called")
COPIES = ("table.undone", "talk.revealed")
# What takes the place of each field. A search must still read as a search.
ERASED = {"reason": "", "sought": "…"}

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
    if (prize := value.get("prize")) and prize["name"] in words:  # a search that can still be overruled
        value = value | {"prize": prize | {"name": ERASED["sought"]}}
    return {
        key: ERASED[key] if key in ERASED and one in words else _without(one, words)
        for key, one in value.items()
    }
