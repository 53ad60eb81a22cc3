"""The GM's undo button."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules.bears.referee import settle
from rules.bears.secrets import without_secrets
from rules.events import Event
from rules.refusal import Refusal
from rules.wording.lines import Args, Line, tell, tells, tells_plainly
from vtt.rooms.actions import Fields, action
from vtt.rooms.log import LogCursor, readable, strikes
from vtt.rooms.models import Entry, Room, Strike
from vtt.rooms.viewers import GM, Audience
from vtt.rooms.writes import Write
from vtt.table.actions.directions import PromptForm
from vtt.table.models import Step
from vtt.table.room_type import TableRoom
from vtt.table.table import Table
from vtt.table.talk.entries import mark_of
from vtt.table.undo.journal import Change, put_back
from vtt.table.undo.steps import latest_step, title_of

tells_plainly("table.untold", gettext_noop("The table is rearranged."))
strikes("table.undone")


@action(TableRoom, "undo", GM, PromptForm)
def undo(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """The referee doesn't carry on afterwards: the table is back at a moment when it waited for a person."""
    last = latest_step(room_type.table.campaign)
    if last is None or last.key != fields["prompt"]:
        raise Refusal("too_late", "That is no longer the last action, so nothing was undone.")
    seen_before = without_secrets(room_type.table.game)
    put_back([Change(*change) for change in last.changes])
    last.delete()

    entries = _entries_of(last, write.room)
    # Players are told only of lines that they have read.
    told = [entry for entry in entries if not entry.secret]
    what = title_of(told) if told else last.title
    write.strike(entries, Strike.UNDONE, Event("table.undone", {"what": what}, secret=not told))

    table = Table(write.room)
    play = table.campaign.play
    game, events = settle(table.game)  # somebody whom it waited for may have been deleted since
    play.undos += 1
    play.open_undos += bool(told) or without_secrets(game) != seen_before
    play.last_roll = play.last_roll if last.overrulable else None
    table.stored.save(game)
    write.record(events)
    table.set_out_tokens()


def _entries_of(step: Step, room: Room) -> list[Entry]:
    """With the copies of any secret rolls among them that the GM has revealed."""
    since = readable(room, LogCursor.latest(room, Audience.GM), after=step.first_entry - 1)
    entries = list(since[: step.entry_count])
    if marks := {mark_of(entry) for entry in entries if entry.secret}:
        entries += [copy for copy in since.filter(code="talk.revealed") if copy.args["mark"] in marks]
    return entries


@tells("table.undone")
def undone(args: Args) -> Line:
    return Line(_("The GM undoes: %(what)s") % {"what": tell(**args["what"]).text}, tone="ruling undoing")
