"""The line that a GM pins for the group. It stays out of the log, which onlookers read."""

from django import forms

from vtt.campaigns.models.campaign import PINNED_LENGTH
from vtt.rooms.actions import Fields, action
from vtt.rooms.viewers import GM
from vtt.rooms.writes import Write
from vtt.table.fields import NameField
from vtt.table.room_type import TableRoom


class PinForm(forms.Form):
    text = NameField(max_length=PINNED_LENGTH, required=False)  # none takes it down


@action(TableRoom, "pin", GM, PinForm)
def pin(room_type: TableRoom, write: Write, fields: Fields) -> None:
    campaign = room_type.table.campaign
    campaign.pinned = fields["text"]
    campaign.save(update_fields=["pinned"])
