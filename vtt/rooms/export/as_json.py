"""The log for a program to read. docs/talk.md describes the format."""

import json
from collections.abc import Iterator

from rules.wording.lines import tell
from vtt.rooms.export.extract import Extract
from vtt.rooms.log import AnyEntry, is_undone, place_of
from vtt.rooms.models import PrivateEntry

FORMAT = "bearpit-log"
VERSION = 1

_encode = json.JSONEncoder(ensure_ascii=False).encode


def as_json(extract: Extract) -> Iterator[str]:
    head = {
        "format": FORMAT,
        "version": VERSION,
        "room": {"kind": extract.room.kind, "title": extract.title},
        "reader": {"audience": extract.reader.audience, "name": extract.reader.name},
        "exported": extract.made.isoformat(timespec="seconds"),
    }
    yield _encode(head).removesuffix("}") + ', "entries": ['
    before = "\n"
    for batch in extract.batches():
        yield before + ",\n".join(_encode(described(entry)) for entry in batch)
        before = ",\n"
    yield "\n]}\n"


def described(entry: AnyEntry) -> dict[str, object]:
    private = isinstance(entry, PrivateEntry)
    return {
        "number": None if private else place_of(entry),
        "at": entry.at.isoformat(timespec="seconds"),
        "seen_by": "reader" if isinstance(entry, PrivateEntry) else "gms" if entry.secret else "all",
        "undone": is_undone(entry),
        "text": str(tell(entry.code, entry.args)),
        "code": entry.code,
        "version": entry.version,
        "args": entry.args,
    }
