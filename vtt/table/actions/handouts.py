"""Showing handouts, to everybody or to chosen players, and taking them back."""

from django import forms
from django.utils.translation import gettext_noop

from rules.refusal import Refusal
from rules.wording.lines import tells_plainly
from vtt.rooms.actions import Fields
from vtt.rooms.viewers import GM
from vtt.rooms.writes import Write
from vtt.table import prepared
from vtt.table.actions.plot import found
from vtt.table.actions.undoable import undoable
from vtt.table.room_type import TableRoom

tells_plainly("table.handout_taken", gettext_noop("The GM takes back a handout."))
tells_plainly("table.handout_slipped", gettext_noop("The GM slips %(name)s a handout: %(title)s."), "ruling")


class HandoutForm(forms.Form):
    handout = forms.CharField()


class SlipForm(HandoutForm):
    reader = forms.CharField()  # a player's viewer id


@undoable("show-handout", GM, HandoutForm)
def show_handout(room_type: TableRoom, write: Write, fields: Fields) -> None:
    prepared.show_handout(write, found(room_type.table.campaign.handouts.all(), fields["handout"]))


@undoable("slip-handout", GM, SlipForm)
def slip_handout(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """To one more player. An action of its own, so that no slip of a form can show it to everybody."""
    handout = found(room_type.table.campaign.handouts.all(), fields["handout"])
    seat = next((one for one in room_type.table.seats if one.viewer_id == fields["reader"]), None)
    if seat is None:
        raise Refusal("no_such_seat", "That player is no longer at the table.")
    if handout.shown and not handout.readers:
        raise Refusal("no_change", "Everybody has that handout. Take it back first.")
    readers = handout.readers if handout.shown else []
    if seat.key not in readers:
        handout.shown, handout.readers = True, [*readers, seat.key]
        handout.save(update_fields=["shown", "readers"])
        write.log("table.handout_slipped", secret=True, name=seat.name, title=handout.title)


@undoable("take-back-handout", GM, HandoutForm, untold="table.handout_taken")
def take_back_handout(room_type: TableRoom, write: Write, fields: Fields) -> None:
    for handout in room_type.table.campaign.handouts.filter(key=fields["handout"]):
        handout.shown, handout.readers = False, []
        handout.save(update_fields=["shown", "readers"])
