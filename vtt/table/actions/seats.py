"""Who may sit at the table, and by which link."""

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from rules import limits
from rules.refusal import Refusal
from rules.wording.lines import tells_plainly
from vtt.accounts.models import new_token
from vtt.accounts.visitors import digest
from vtt.campaigns import bin
from vtt.campaigns.models import Seat
from vtt.rooms.actions import Fields, Forbidden, action
from vtt.rooms.redaction import redact
from vtt.rooms.viewers import GM, Audience
from vtt.rooms.writes import Write
from vtt.table import seat_links
from vtt.table.actions.undoable import undoable
from vtt.table.auto_gm.turns import SHORTEST_PAUSE, TURN
from vtt.table.room_type import TableRoom
from vtt.table.table import Table

tells_plainly("table.removed", gettext_noop("The GM removes %(name)s from the table."), "ruling")
tells_plainly(
    "table.shown_out", gettext_noop("%(name)s shows %(other)s out. The invitation is renewed."), "ruling"
)
tells_plainly("table.left", gettext_noop("%(name)s leaves the table."), "ruling")


class SeatForm(forms.Form):
    seat = forms.CharField()


class LeaveForm(forms.Form):
    erase_chat = forms.BooleanField(required=False)


class RemoveForm(SeatForm, LeaveForm):
    pass


class RenewForm(forms.Form):
    link = forms.ChoiceField(choices=[(name, name) for name in ("invitation", "onlookers")])


class ShowForm(forms.Form):
    shown = forms.BooleanField(required=False)


class AnswersForm(forms.Form):
    answers = forms.ChoiceField(choices=Seat.Answers.choices)


class NotesForm(forms.Form):
    text = forms.CharField(label=_("Notes"), max_length=limits.NOTES_LENGTH, required=False, strip=False)
    was = forms.CharField(required=False, strip=False)


@action(TableRoom, "remove-player", GM, RemoveForm)
def remove_player(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """The agent stays, for the GM to run or another player to take."""
    seat = _seat(room_type, fields["seat"])
    bin.put_in_part(seat, room_type.table.campaign)
    write.log("table.removed", name=seat.name)
    if fields["erase_chat"]:
        redact(write, seat.viewer_id)


@action(TableRoom, "leave-table", (Audience.PLAYERS,), LeaveForm)
def leave(room_type: TableRoom, write: Write, fields: Fields) -> None:
    if seat := room_type.table.seat_of(write.by):
        give_up(room_type.table, write, seat, fields["erase_chat"])
        write.go_to = reverse("home")


def give_up(table: Table, write: Write, seat: Seat, erase: bool = False) -> None:
    write.log("table.left", name=seat.name)
    _vacate(table, write, seat, erase)


@action(TableRoom, "show-out", (Audience.PLAYERS,), RemoveForm)
def show_out(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """With no GM, an invitation in the wrong hands would otherwise spoil the game for good."""
    table, seat = room_type.table, _seat(room_type, fields["seat"])
    if seat not in table.may_show_out(write.by):
        raise Forbidden("wrong_role", "That isn't yours to do.")
    _renew(table, "invitation")
    write.log("table.shown_out", name=write.by.name, other=seat.name)
    _vacate(table, write, seat, fields["erase_chat"])


def _vacate(table: Table, write: Write, seat: Seat, erase: bool) -> None:
    if erase:
        seat.delete()
        redact(write, seat.viewer_id)
    else:
        bin.put_in_part(seat, table.campaign)
    if table.setup.refereed:
        write.schedule(TURN, SHORTEST_PAUSE)  # the game may have been waiting for them


@action(TableRoom, "reissue-link", GM, SeatForm)
def reissue(room_type: TableRoom, write: Write, fields: Fields) -> None:
    seat_links.issue(_seat(room_type, fields["seat"]), write)


@action(TableRoom, "renew-link", GM, RenewForm)
def renew(room_type: TableRoom, write: Write, fields: Fields) -> None:
    _renew(room_type.table, fields["link"])


def _renew(table: Table, link: str) -> None:
    setattr(table.campaign, link, new_token())
    table.campaign.save(update_fields=[link])


@action(TableRoom, "show-invitation", GM, ShowForm)
def show_invitation(room_type: TableRoom, write: Write, fields: Fields) -> None:
    campaign = room_type.table.campaign
    campaign.on_tv = digest(campaign.invitation) if fields["shown"] else ""
    campaign.save(update_fields=["on_tv"])


@undoable("set-answers", (Audience.PLAYERS,), AnswersForm)
def answers(room_type: TableRoom, write: Write, fields: Fields) -> None:
    if seat := room_type.table.seat_of(write.by):
        seat.answers = fields["answers"]
        seat.save(update_fields=["answers"])
        room_type.table.play(write)


@action(TableRoom, "save-notes", (Audience.PLAYERS,), NotesForm)
def notes(room_type: TableRoom, write: Write, fields: Fields) -> None:
    if seat := room_type.table.seat_of(write.by):
        if seat.notes.splitlines() not in (fields["was"].splitlines(), fields["text"].splitlines()):
            raise Refusal(
                "changed_elsewhere",
                "Not saved: your notes were changed on another page. Copy what you wrote here, then reload.",
            )
        seat.notes = fields["text"]
        seat.save(update_fields=["notes"])


def _seat(room_type: TableRoom, key: str) -> Seat:
    seat = next((seat for seat in room_type.table.seats if seat.key == key), None)
    if seat is None:
        raise Refusal("no_such_seat", "That player is no longer at the table.")
    return seat
