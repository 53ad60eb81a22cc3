"""Finding words in the log. Entries are worded when shown, so they are worded to be searched too."""

import unicodedata
from dataclasses import dataclass, replace

from rules.wording.lines import tell
from vtt.rooms.log import PAGE, LogCursor, LogReader
from vtt.rooms.models import Entry, Room

STRETCH = 2000  # entries looked at in one request


@dataclass(frozen=True)
class Found:
    entries: list[str]  # as HTML, newest first
    rest: LogCursor | None  # where to go on from, if the start of the log wasn't reached


def search(room: Room, until: LogCursor, reader: str, query: str, wanted: int = PAGE) -> Found:
    """Entries that hold every word of the query, in the stretch of the log that ends at `until`."""
    words = _folded(query).split()
    reading = LogReader(room)
    found: list[str] = []
    rest = until
    for entry in reversed(reading.last(STRETCH, until, reader)):
        if isinstance(entry, Entry):
            rest = replace(rest, number=rest.number - 1)
        else:
            rest = replace(rest, own=entry.number - 1)
        worded = _folded(str(tell(entry.code, entry.args)))
        if all(word in worded for word in words):
            found.append(reading.html(entry))
            if len(found) == wanted:
                break
    return Found(found, rest if rest != until and (rest.number or rest.own) else None)


def _folded(text: str) -> str:
    # Most Russians type a plain letter for yo.
    plain = unicodedata.normalize("NFKC", text).casefold()
    return plain.replace("\N{CYRILLIC SMALL LETTER IO}", "\N{CYRILLIC SMALL LETTER IE}")
