"""What a line typed at the table does."""

import re
from collections.abc import Callable
from functools import partial

from rules.events import Event
from rules.refusal import Refusal
from vtt.accounts.models import Person
from vtt.rooms.actions import Fields, action
from vtt.rooms.chat import SayForm
from vtt.rooms.viewers import Audience
from vtt.rooms.writes import Write
from vtt.table.room_type import TableRoom
from vtt.table.table import Table
from vtt.table.talk.recipients import GMS, addressee
from vtt.table.talk.typed import Record, Typed, rolled, with_inline_rolls
from vtt.table.talk.voices import signature

SEATED = (Audience.GM, Audience.PLAYERS)
COMMAND = re.compile(r"/([^\W\d]*)")
MOST_MESSAGES = 10


@action(TableRoom, "say", SEATED, SayForm)
def say(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """Overrides the `say` of `vtt.rooms.chat`, to add commands."""
    write.keep_snapshot()
    messages = Typed(fields["text"]).messages()
    if len(messages) > MOST_MESSAGES:
        too_many = Refusal(
            "too_many_lines", "Nothing was sent: the limit is %(most)s messages at once.", most=MOST_MESSAGES
        )
        raise messages[MOST_MESSAGES].mistake(too_many, 0, 1)
    for typed in messages:
        _obey(room_type.table, write, typed)


def _obey(table: Table, write: Write, typed: Typed) -> None:
    command = COMMAND.match(typed.text)
    if command is None:
        _speak(table, write, typed)
    elif typed.text.startswith("//"):
        _speak(table, write, typed.after(1))
    elif obey := COMMANDS.get(command[1].casefold()):
        obey(table, write, typed.after(command.end()))
    else:
        unknown = Refusal(
            "unknown_command",
            "Nothing was sent: there is no command %(name)s. See /help, or start with // to say it aloud.",
            name=command[0][:20],
        )
        raise typed.mistake(unknown, 0, command.end())


def log_roll(write: Write, record: Record, secret: bool) -> None:
    args = {"name": signature(write)["name"], "roll": record}
    if secret:
        _log_for_gms(write, "talk.rolled", args)
    else:
        write.log("talk.rolled", secret=False, **args)


def _speak(table: Table, write: Write, typed: Typed) -> None:
    signed, parts = signature(write), with_inline_rolls(typed, write.dice)
    if signed["name"] and parts == [typed.text]:
        write.record([Event("chat.said", {**signed, "text": typed.text})])
    else:
        write.record([Event("talk.said", {**signed, "parts": parts})])


def _roll(table: Table, write: Write, typed: Typed, secret: bool = False) -> None:
    _require(typed, Refusal("no_roll", "Say what to roll, such as 2d6+1."))
    log_roll(write, rolled(typed, write.dice), secret)


def _emote(table: Table, write: Write, typed: Typed) -> None:
    _require(typed, Refusal("no_deed", "Say what you do, as in “/me ducks”."))
    write.record([Event("talk.emoted", {**signature(write), "parts": with_inline_rolls(typed, write.dice)})])


def _whisper(table: Table, write: Write, typed: Typed) -> None:
    to, words = addressee(table, typed)
    _require(words, Refusal("no_words", "Write what to whisper after the name."))
    args: dict[str, object] = {
        **signature(write),
        "to": "" if to.id == GMS else to.name,
        "parts": with_inline_rolls(words, write.dice),
    }
    if to.id == GMS:
        _log_for_gms(write, "talk.whispered", args)
    else:
        write.log_privately([write.by.id, to.id], "talk.whispered", **args)


def _help(table: Table, write: Write, typed: Typed) -> None:
    write.log_privately([write.by.id], "talk.help")


def _log_for_gms(write: Write, code: str, args: Record) -> None:
    # With no GM it is for the writer alone, and not for whoever adopts the campaign later.
    if write.by.audience.sees_secrets or Person.objects.filter(campaigns__room=write.room).exists():
        write.log(code, secret=True, **args)
    if not write.by.audience.sees_secrets:
        write.log_privately([write.by.id], code, **args)


def _require(typed: Typed, otherwise: Refusal) -> None:
    if not typed.text:
        raise typed.mistake(otherwise)


COMMANDS: dict[str, Callable[[Table, Write, Typed], None]] = {
    **dict.fromkeys(["roll", "r"], _roll),
    **dict.fromkeys(["gmroll", "gr"], partial(_roll, secret=True)),
    **dict.fromkeys(["whisper", "w"], _whisper),
    **dict.fromkeys(["me", "em"], _emote),
    "help": _help,
}
