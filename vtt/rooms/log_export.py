"""One reader's whole log as a file: a page that needs no server, or JSON as docs/talk.md describes it."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import cache
from html import escape
from pathlib import Path

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import formats, timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from rules.wording.lines import tell
from vtt.rooms.log import AnyEntry, LogCursor, is_undone, place_of, read_on, strike_on
from vtt.rooms.models import PrivateEntry, Room, Strike
from vtt.rooms.viewers import Viewer

BATCH_SIZE = 500  # entries read and sent at a time


@dataclass(frozen=True)
class Extract:
    """It ends where the log stood when `room` was read, however long the download takes."""

    room: Room
    reader: Viewer
    title: str
    theme: str
    zone: tzinfo
    made: datetime = field(default_factory=timezone.now)

    def batches(self) -> Iterator[list[AnyEntry]]:
        """Oldest first. Each is a query of its own, so a slow reader holds no cursor or transaction."""
        until = LogCursor.latest(self.room, self.reader.audience, self.reader.id)
        place = LogCursor(until.with_secrets, 0)
        while True:
            batch, place = read_on(self.room, self.reader.id, place, until, BATCH_SIZE)
            if not batch:
                return
            yield batch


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
        "overruled": strike_on(entry) == Strike.OVERRULED,
        "text": str(tell(entry.code, entry.args)),
        "code": entry.code,
        "version": entry.version,
        "args": entry.args,
    }


STYLE_SHEETS = ("site/tokens.css", "site/site.css", "rooms/room.css", "table/log.css", "rooms/export.css")


def as_html(extract: Extract) -> Iterator[str]:
    yield render_to_string("rooms/export/opening.html", {"extract": extract, "style": inlined(STYLE_SHEETS)})
    writer = _EntryWriter(extract.zone)
    for batch in extract.batches():
        yield f'<div class="stretch">{"".join(map(writer.write, batch))}</div>\n'
    yield render_to_string("rooms/export/closing.html", {"empty": writer.minute is None})


class _EntryWriter:
    """Writes entries with the page's own classes. A template for each would take several times as long."""

    def __init__(self, zone: tzinfo) -> None:
        self.minute: datetime | None = None
        self._zone = zone
        self._secret = f'<span class="tag">{escape(_("Secret"))}</span> '
        self._private = f'<span class="tag">{escape(_("Private"))}</span> '
        self._strike_tags = {
            kind: render_to_string("rooms/strike_tag.html", {"kind": kind})
            for kind in (Strike.UNDONE, Strike.OVERRULED)
        }

    def write(self, entry: AnyEntry) -> str:
        line, struck = tell(entry.code, entry.args), strike_on(entry)
        day, time = self._when(entry.at)
        dice = "".join(
            f'<span class="die" data-face="{face:d}" aria-hidden="true"></span>' for face in line.dice
        )
        words = self._private if isinstance(entry, PrivateEntry) else self._secret if entry.secret else ""
        if line.speaker:
            words += f"<b><bdi>{escape(line.speaker)}</bdi></b> "
        words += f"<bdi>{escape(line.text)}</bdi>"
        if line.working or line.verdict:
            working = f"<bdi>{escape(line.working)}</bdi> <strong>{escape(line.verdict)}</strong>"
            words += f' <span class="working">{working}</span>'
        classes, mark = (f"{line.tone} {struck}", self._strike_tags[struck]) if struck else (line.tone, "")
        body = (
            render_to_string("rooms/passage.html", {"line": line}) if line.is_markdown else f"<p>{words}</p>"
        )
        return f'{day}<div class="entry {classes}">{time}{mark}{dice}{body}</div>\n'

    def _when(self, at: datetime) -> tuple[str, str]:
        """A heading for a new day, and the time if it is a new minute."""
        last, now = self.minute, at.astimezone(self._zone).replace(second=0, microsecond=0)
        self.minute = now
        if now == last:
            return "", ""
        same_day = last is not None and last.date() == now.date()
        day = "" if same_day else f"<h2>{escape(formats.date_format(now, 'l j F Y'))}</h2>\n"
        return day, f"<time>{now:%H:%M}</time>"


@cache
def inlined(sheets: tuple[str, ...]) -> SafeString:
    """Static style sheets as one, for a page that needs no server."""
    return SafeString("\n".join(_with_fonts(settings.ASSETS / "static" / name) for name in sheets))


def _with_fonts(sheet: Path) -> str:
    def embedded(found: re.Match[str]) -> str:
        return f'url("data:font/woff2;base64,{b64encode((sheet.parent / found[1]).read_bytes()).decode()}")'

    return re.sub(r'url\("([^"]+\.woff2)"\)', embedded, sheet.read_text(encoding="utf-8"))
