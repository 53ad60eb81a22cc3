"""Showing handouts, and taking them back."""

from django import forms
from django.utils.translation import gettext_noop

from rules.wording.lines import tells_plainly
from vtt.rooms.actions import Fields
from vtt.rooms.viewers import GM
from vtt.rooms.writes import Write
from vtt.table import prepared
from vtt.table.actions.plot import found
from vtt.table.actions.undoable import undoable
from vtt.table.room_type import TableRoom

tells_plainly("table.handout_taken", gettext_noop("The GM takes back a handout."))


class HandoutForm(forms.Form):
    handout = forms.CharField()


@undoable("show-handout", GM, HandoutForm)
def show_handout(room_type: TableRoom, write: Write, fields: Fields) -> None:
    prepared.show_handout(write, found(room_type.table.campaign.handouts.all(), fields["handout"]))


@undoable("take-back-handout", GM, HandoutForm, untold="table.handout_taken")
def take_back_handout(room_type: TableRoom, write: Write, fields: Fields) -> None:
    for handout in room_type.table.campaign.handouts.filter(key=fields["handout"]):
        handout.shown = False
        handout.save(update_fields=["shown"])
