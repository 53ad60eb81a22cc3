import re

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.refusal import Refusal
from rules.wording.lines import Args, Line, tells
from vtt.rooms.actions import Fields, Forbidden, action
from vtt.rooms.room_types import RoomType
from vtt.rooms.viewers import Audience
from vtt.rooms.writes import Write

LINE_LENGTH = 2000
# Text copied from elsewhere may begin with marks that nobody can see.
INDENT = re.compile(r"[\s\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]*")
PRIVATE_COMMAND = re.compile(r"/(?:w|whisper|gr|gmroll|msg|pm|dm|tell)(?![^\W\d])", re.IGNORECASE)


class SayForm(forms.Form):
    text = forms.CharField(label=_("Message"), max_length=LINE_LENGTH)


def check_all_public(text: str) -> None:
    """Where there are no whispers, one would be read by everybody."""
    if any(PRIVATE_COMMAND.match(line, indent_of(line)) for line in text.splitlines()):
        raise Refusal("no_whispers", "Nothing was sent: everybody would read it. There are no whispers here.")


def indent_of(line: str) -> int:
    indent = INDENT.match(line)
    return indent.end() if indent else 0


@action(RoomType, "say", tuple(Audience), SayForm)  # type: ignore[type-abstract]
def say(room_type: RoomType, write: Write, fields: Fields) -> None:
    if not room_type.may_speak(write.by):
        raise Forbidden("silent", "You can read along here, but not write.")
    check_all_public(fields["text"])
    write.log("chat.said", name=write.by.name, text=fields["text"])
    write.keep_snapshot()


@tells("chat.said")
def said(args: Args) -> Line:
    return Line(args["text"], speaker=args["name"], tone="chat")
