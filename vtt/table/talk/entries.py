"""The words for what was said and rolled, and how it is drawn in the log."""

from dataclasses import replace

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from rules.wording.dice import in_words
from rules.wording.lines import Args, Line, tell, tells
from vtt.rooms.log import AnyEntry, draws_entries
from vtt.rooms.models import PrivateEntry, Room
from vtt.table.talk.reveal import is_secret_roll, mark_of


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
    if not (entry.code.startswith("talk.") or may_reveal):
        return None
    was_revealed = entry.code == "talk.revealed"
    code, args = (entry.args["code"], entry.args["args"]) if was_revealed else (entry.code, entry.args)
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
        parts = [(part, "") if isinstance(part, str) else ("", part) for part in args.get("parts", [])]
        context |= {"name": _name(args), "parts": parts, "roll": args.get("roll")}
    return render_to_string("table/talk/entry.html", context)


def _name(args: Args) -> str:
    return args.get("name") or _("A voice")


def _words(args: Args) -> str:
    return "".join(part if isinstance(part, str) else f"[{in_words(part)}]" for part in args["parts"])
