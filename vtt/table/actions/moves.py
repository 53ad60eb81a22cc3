"""What a character does. A player moves their own agent; the GM moves anyone."""

from collections.abc import Callable

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from rules.bears import actions
from rules.bears.choices import prompt_id
from rules.bears.gear import item_called
from rules.bears.stats import Points, Stat
from rules.wording.lines import tells_plainly
from vtt.rooms.actions import Fields, Forbidden, check_prompt
from vtt.rooms.viewers import Audience
from vtt.rooms.writes import Write
from vtt.table.actions.undoable import undoable
from vtt.table.fields import REASON_LENGTH, ClaimField, EnumField, NameField, points_field
from vtt.table.room_type import TableRoom

tells_plainly("table.acted_for", gettext_noop("The GM acts for %(name)s."), "ruling")


class MoveForm(forms.Form):
    by = forms.CharField(label=_("Character"))


class PromptedForm(MoveForm):
    prompt = forms.CharField()


class RollForm(PromptedForm):
    claim = ClaimField(label=_("Way"))


class AimedForm(RollForm):
    target = forms.CharField(label=_("Target"))


class AttackForm(AimedForm):
    words = NameField(label=_("What you do"), required=False, max_length=REASON_LENGTH)


class StuntForm(RollForm):
    aim = EnumField(actions.Aim, label=_("Aim"))
    target = forms.CharField(required=False, empty_value=None)
    words = NameField(label=_("What you do"), required=False, max_length=REASON_LENGTH)


class HeckleForm(PromptedForm):
    target = forms.CharField(label=_("Target"))


class WatchForm(RollForm):
    target = forms.CharField(required=False, empty_value=None)


class TryForm(RollForm):
    call = forms.CharField(required=False, empty_value=None)
    reason = NameField(label=_("What you are trying"), required=False, max_length=REASON_LENGTH)


class SearchForm(RollForm):
    item = NameField(label=_("What you are looking for"))
    fancy = forms.BooleanField(required=False)


class DeclineForm(MoveForm):
    call = forms.CharField()


class PointsForm(forms.Form):
    power = points_field(_("Power"))
    speed = points_field(_("Speed"))
    charm = points_field(_("Charm"))
    dbk = points_field(_("DBK"))


class SpreadForm(PromptedForm, PointsForm):
    pass


class DropForm(MoveForm):
    item = NameField(label=_("Item"))


class HandOverForm(DropForm):
    target = forms.CharField(label=_("Receiver"))


def points_in(fields: Fields) -> Points:
    return {stat: fields[stat] for stat in Stat if fields[stat] is not None}


def _less_the_prompt(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if name != "prompt"}


def move(name: str, form: type[MoveForm], build: Callable[[Fields], actions.Move]) -> None:
    @undoable(name, (Audience.GM, Audience.PLAYERS), form, only_plays=True)
    def handle(room_type: TableRoom, write: Write, fields: Fields) -> None:
        table = room_type.table
        if write.by.audience is Audience.GM:
            character = table.game[fields["by"]]
            if table.state.player_of(character):
                write.log("table.acted_for", name=character.name)
        elif not (agent := table.state.agent_of(write.by)) or agent.id != fields["by"]:
            raise Forbidden("not_your_agent", "You can only act for your own agent.")
        if "prompt" in fields:
            moment = prompt_id(table.game, fields["by"])
            check_prompt(fields["prompt"], table.state.prompt(moment, write.by.audience))
        move = build(fields)
        if (
            isinstance(move, actions.Search)
            and (table.setup.searches_wait or table.setup.refereed)
            and write.by.audience is not Audience.GM
        ):
            move = actions.AskToSearch(move.by, move.claim, move.prize)
        table.play(write, move)


move("attack", AttackForm, lambda form: actions.Attack(**_less_the_prompt(form)))
move("stunt", StuntForm, lambda form: actions.Stunt(**_less_the_prompt(form)))
move("heckle", HeckleForm, lambda form: actions.Heckle(form["by"], form["target"]))
move("dodge", RollForm, lambda form: actions.Dodge(form["by"], form["claim"]))
move("watch", WatchForm, lambda form: actions.Watch(form["by"], form["claim"], form["target"]))
move("boost", AimedForm, lambda form: actions.Boost(form["by"], form["claim"], form["target"]))
move("heal", AimedForm, lambda form: actions.Heal(form["by"], form["claim"], form["target"]))
move("test", TryForm, lambda form: actions.Try(form["by"], form["claim"], form["call"], form["reason"]))
move(
    "search",
    SearchForm,
    lambda form: actions.Search(form["by"], form["claim"], item_called(form["item"], form["fancy"])),
)
move("decline", DeclineForm, lambda form: actions.Decline(form["by"], form["call"]))
move("spread", SpreadForm, lambda form: actions.Spread(form["by"], points_in(form)))
move("pass", PromptedForm, lambda form: actions.Pass(form["by"]))
move("hand-over", HandOverForm, lambda form: actions.HandOver(form["by"], form["item"], form["target"]))
move("drop", DropForm, lambda form: actions.Drop(form["by"], form["item"]))
move("pick-up", DropForm, lambda form: actions.PickUp(form["by"], form["item"]))
