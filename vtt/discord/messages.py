"""Turns a run of log entries into one message, in Discord's Markdown."""

import html
import re
import string
from datetime import timedelta

from django.utils import timezone
from django.utils.html import strip_tags
from django.utils.translation import gettext as _

from rules.wording.lines import Line, tell
from vtt.campaigns.templatetags.prose import prose
from vtt.discord.models import Webhook
from vtt.rooms.log import LogCursor, place_of, readable
from vtt.rooms.models import Entry, Room
from vtt.rooms.viewers import Audience

MOST_CHARACTERS = 2000
MOST_ENTRIES = 200
STALE = timedelta(minutes=10)  # so that the end of an outage, or a restore, floods no channel
RULINGS_ON_A_ROLL = ("bears.overruled", "bears.voided")

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")


def next_message(webhook: Webhook) -> tuple[str, int]:
    """As many new public rolls and passages as fit, perhaps none, and the last entry that this deals with."""
    room = webhook.campaign.room
    latest = LogCursor.latest(room, Audience.SPECTATORS)
    unread = readable(room, latest, webhook.read_up_to).filter(at__gt=timezone.now() - STALE)
    entries = list(unread[:MOST_ENTRIES])
    lines = []
    if webhook.test_due:
        text = _("The wire is open. Public rolls from “%(name)s” will be posted here.")
        lines.append(markdown(Line(text % {"name": webhook.campaign.name})))
    for entry in entries:
        if _is_posted(entry) or entry.code in RULINGS_ON_A_ROLL or _undoes_a_post(entry, room, latest):
            line = markdown(tell(entry.code, entry.args))
            if _length("\n".join([*lines, line])) > MOST_CHARACTERS:
                return "\n".join(lines), place_of(entry) - 1
            lines.append(line)
    return "\n".join(lines), place_of(entries[-1]) if len(entries) == MOST_ENTRIES else latest.number


def markdown(line: Line) -> str:
    """One line, which fits a message even if escaping doubles it. A roll's total is near its end."""
    if line.is_markdown:
        return f"> {_as_text(html.unescape(strip_tags(prose(line.text))), head=950, tail=0)}"
    speaker = _as_text(line.speaker, head=90, tail=0)
    body = _as_text(f"{line.text} {line.working}", head=250, tail=520)
    verdict = _as_text(line.verdict, head=90, tail=0)
    return " ".join(filter(None, [speaker and f"**{speaker}:**", body, verdict and f"**{verdict}**"]))


def _is_posted(entry: Entry) -> bool:
    """A passage of the story, or a roll: the referee's, a free one, one in a line of chat or one revealed."""
    if entry.code in ("bears.told", "talk.revealed") or "roll" in entry.args:
        return True
    inline = any(isinstance(part, dict) for part in entry.args.get("parts", ()))
    return inline or bool(tell(entry.code, entry.args).dice)


def _undoes_a_post(entry: Entry, room: Room, latest: LogCursor) -> bool:
    if entry.code != "table.undone":
        return False
    return any(map(_is_posted, readable(room, latest, 0).filter(strike__room=room, strike__by=entry.number)))


def _as_text(words: str, head: int, tail: int) -> str:
    """Discord drops a backslash before any punctuation, so none is left to start a link, mention or style."""
    words = " ".join(words.split())
    if len(words) > head + tail:
        words = f"{words[:head]}…{words[len(words) - tail :]}"
    return _PUNCTUATION.sub(r"\\\g<0>", words)


def _length(text: str) -> int:
    """In UTF-16, the stricter way of counting."""
    return len(text.encode("utf-16-le")) // 2
