"""What the dice tray can do."""

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.refusal import Refusal
from vtt.rooms.actions import Fields, action
from vtt.rooms.chat import LINE_LENGTH, check_all_public
from vtt.rooms.writes import Write
from vtt.table.fields import NameField
from vtt.table.room_type import TableRoom
from vtt.table.talk.commands import SEATED, log_roll
from vtt.table.talk.typed import Typed, checked, rolled
from vtt.table.talk.voices import characters_for

SAVED_ROLLS = 30


class RollForm(forms.Form):
    text = forms.CharField(label=_("Dice"), max_length=LINE_LENGTH)
    secret = forms.BooleanField(required=False)
    name = NameField(label=_("Name"), required=False)


class ForgetForm(forms.Form):
    roll = forms.CharField()


class VoiceForm(forms.Form):
    who = forms.CharField(required=False)


@action(TableRoom, "roll-dice", SEATED, RollForm)
def roll_dice(room_type: TableRoom, write: Write, fields: Fields) -> None:
    write.keep_snapshot()
    check_all_public(fields["text"])  # a second line would be the roll's comment
    record = rolled(Typed(fields["text"]), write.dice)
    log_roll(write, record | {"comment": record["comment"] or fields["name"]}, fields["secret"])


@action(TableRoom, "save-roll", SEATED, RollForm)
def save_roll(room_type: TableRoom, write: Write, fields: Fields) -> None:
    checked(Typed(fields["text"]))
    mine = write.room.saved_rolls.filter(owner=write.by.id)
    if mine.filter(name=fields["name"], expression=fields["text"], secret=fields["secret"]).exists():
        return
    if fields["name"] and mine.filter(name=fields["name"]).exists():
        raise Refusal("name_taken", "You already have a roll called %(name)s.", name=fields["name"])
    if mine.count() >= SAVED_ROLLS:
        raise Refusal("too_many_rolls", "You can keep %(most)s rolls. Forget one first.", most=SAVED_ROLLS)
    write.room.saved_rolls.create(
        owner=write.by.id, name=fields["name"], expression=fields["text"], secret=fields["secret"]
    )


@action(TableRoom, "forget-roll", SEATED, ForgetForm)
def forget_roll(room_type: TableRoom, write: Write, fields: Fields) -> None:
    write.room.saved_rolls.filter(owner=write.by.id, key=fields["roll"]).delete()


@action(TableRoom, "speak-as", SEATED, VoiceForm)
def speak_as(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """With nobody chosen, people speak as themselves."""
    write.room.voices.filter(owner=write.by.id).delete()
    if fields["who"]:
        character = characters_for(room_type.table, write.by).filter(key=fields["who"]).first()
        if character is None:
            raise Refusal("not_your_voice", "You can't speak as that character.")
        write.room.voices.create(
            owner=write.by.id, character=character, chosen_offstage=not character.at_table
        )
