"""The GM shows everybody a roll that was secret."""

from django import forms
from django.utils.crypto import salted_hmac

from rules.refusal import Refusal
from rules.wording.lines import Line, tell
from vtt.rooms.actions import Fields, action
from vtt.rooms.log import AnyEntry, LogCursor, is_undone, readable
from vtt.rooms.models import Entry
from vtt.rooms.viewers import Audience
from vtt.rooms.writes import Write
from vtt.table.room_type import TableRoom


class RevealForm(forms.Form):
    entry = forms.IntegerField(min_value=1, max_value=10**15)


def is_secret_roll(entry: AnyEntry, line: Line) -> bool:
    """A /gmroll, or the referee's roll for a hidden bear. Never a whisper, whatever dice are in it."""
    return isinstance(entry, Entry) and entry.secret and (entry.code == "talk.rolled" or bool(line.dice))


def mark_of(entry: AnyEntry) -> str:
    """Ties a roll to its revealing. Its number would tell the players how many secrets there are."""
    return salted_hmac(__name__, f"{entry.room_id}.{entry.number}", algorithm="sha256").hexdigest()[:16]


@action(TableRoom, "reveal-roll", (Audience.GM,), RevealForm)
def reveal_roll(room_type: TableRoom, write: Write, fields: Fields) -> None:
    since = readable(write.room, LogCursor.latest(write.room, write.by.audience), after=fields["entry"] - 1)
    entry = since.first()
    if entry is None or not is_secret_roll(entry, tell(entry.code, entry.args)):
        raise Refusal("not_a_secret_roll", "That isn't a secret roll.")
    if is_undone(entry):
        raise Refusal("undone", "That roll has been undone.")
    if since.filter(code="talk.revealed", args__mark=mark_of(entry)).exists():
        raise Refusal("already_revealed", "That roll has already been revealed.")
    write.log("talk.revealed", mark=mark_of(entry), code=entry.code, args=entry.args)
