"""The log as one page that needs no server, to read or print."""

import re
from base64 import b64encode
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from html import escape
from pathlib import Path

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import formats, timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from rules.wording.lines import tell
from vtt.rooms.export.extract import Extract
from vtt.rooms.log import AnyEntry, is_undone
from vtt.rooms.models import PrivateEntry

STYLE_SHEETS = ("site/tokens.css", "site/site.css", "rooms/room.css", "rooms/export.css")


def as_html(extract: Extract) -> Iterator[str]:
    yield render_to_string("rooms/export/opening.html", {"extract": extract, "style": _style()})
    writer = _EntryWriter()
    for batch in extract.batches():
        yield f'<div class="stretch">{"".join(map(writer.write, batch))}</div>\n'
    yield render_to_string("rooms/export/closing.html", {"empty": writer.minute is None})


class _EntryWriter:
    """Writes entries with the page's own classes. A template for each would take several times as long."""

    def __init__(self) -> None:
        self.minute: datetime | None = None
        self._zone = timezone.get_current_timezone()
        self._secret = f'<span class="tag">{escape(_("Secret"))}</span> '
        self._private = f'<span class="tag">{escape(_("Private"))}</span> '
        self._undone = render_to_string("rooms/undone.html")

    def write(self, entry: AnyEntry) -> str:
        line, undone = tell(entry.code, entry.args), is_undone(entry)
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
        classes, mark = (f"{line.tone} undone", self._undone) if undone else (line.tone, "")
        return f'{day}<div class="entry {classes}">{time}{mark}{dice}<p>{words}</p></div>\n'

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
def _style() -> SafeString:
    return SafeString("\n".join(_with_fonts(settings.ASSETS / "static" / name) for name in STYLE_SHEETS))


def _with_fonts(sheet: Path) -> str:
    def embedded(found: re.Match[str]) -> str:
        return f'url("data:font/woff2;base64,{b64encode((sheet.parent / found[1]).read_bytes()).decode()}")'

    return re.sub(r'url\("([^"]+\.woff2)"\)', embedded, sheet.read_text(encoding="utf-8"))
