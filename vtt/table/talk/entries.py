"""How chat and free rolls are worded and drawn in the log, and how the GM reveals a secret roll."""

from dataclasses import replace

from django import forms
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from rules.refusal import Refusal
from rules.wording.dice import in_words
from rules.wording.lines import Args, Line, tell, tells
from vtt.campaigns.models.campaign import TABLE
from vtt.core.links import with_links
from vtt.figures.addresses import face_url
from vtt.rooms.actions import Fields, action
from vtt.rooms.log import AnyEntry, LogCursor, draws_entries, is_undone, readable
from vtt.rooms.models import Entry, PrivateEntry, Room
from vtt.rooms.viewers import Audience
from vtt.rooms.writes import Write
from vtt.table.room_type import TableRoom


@tells("talk.said")
def said(args: Args) -> Line:
    return Line(_words(args), speaker=_name(args), tone="chat")


@tells("talk.emoted")
def emoted(args: Args) -> Line:
    return Line(f"{_name(args)} {_words(args)}", tone="emote")


@tells("talk.whispered")
def whispered(args: Args) -> Line:
    message = _("%(name)s whispers to %(to)s") if args["to"] else _("%(name)s whispers to the GM")
    return Line(_words(args), speaker=message % {"name": _name(args), "to": args["to"]}, tone="chat whisper")


@tells("talk.rolled")
def rolled(args: Args) -> Line:
    return Line(in_words(args["roll"]), speaker=_name(args), tone="rolled")


@tells("talk.revealed")
def revealed(args: Args) -> Line:
    line = tell(args["code"], args["args"])
    return replace(line, verdict=f"{line.verdict} {_('Revealed')}".strip())


@tells("talk.help")
def helped(args: Args) -> Line:
    return Line(_("Commands"), tone="help")


@draws_entries
def draw(room: Room, entry: AnyEntry, line: Line, fresh: bool) -> str | None:
    may_reveal = is_secret_roll(entry, line)
    code, args = entry.code, entry.args
    # Any room can hold a plain line, but only a table's has links: the dojo's chat is among strangers.
    if code == "chat.said" and room.kind == TABLE and ("://" in args["text"] or "portrait" in args):
        code, args = "talk.said", {**args, "parts": [args["text"]]}
    if not (code.startswith("talk.") or may_reveal):
        return None
    was_revealed = code == "talk.revealed"
    if was_revealed:
        code, args = args["code"], args["args"]
    private = isinstance(entry, PrivateEntry)
    context = {
        "room": room,
        "entry": entry,
        "fresh": fresh,
        "private": private,
        "secret": may_reveal or (private and code == "talk.rolled"),
        "mark": may_reveal and mark_of(entry),
        "reveals": was_revealed and entry.args["mark"],
        "code": code,
        "line": tell(code, args) if was_revealed else line,
    }
    if code.startswith("talk."):
        typed = args.get("parts", [])
        parts = [(with_links(part), "") if isinstance(part, str) else ("", part) for part in typed]
        context |= {"name": _name(args), "parts": parts, "roll": args.get("roll")}
        context["face"] = "portrait" in args and face_url(args["portrait"], args["name"])
    return render_to_string("table/talk/entry.html", context)


def _name(args: Args) -> str:
    return args.get("name") or _("A voice")


def _words(args: Args) -> str:
    return "".join(part if isinstance(part, str) else f"[{in_words(part)}]" for part in args["parts"])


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
