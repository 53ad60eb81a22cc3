"""Effects that the GM sets off by hand."""

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from rules import limits
from rules.bears import actions
from rules.bears.effects import AGENTS, ON_CHARACTERS, Effect, What
from rules.bears.sheet import Lasts
from rules.refusal import Refusal
from rules.wording.lines import tells_plainly
from vtt.campaigns.models import PlannedTest
from vtt.rooms.actions import Fields
from vtt.rooms.viewers import GM
from vtt.rooms.writes import Write
from vtt.table.actions.directions import PromptForm, WhoForm, direction
from vtt.table.actions.plot import found
from vtt.table.actions.undoable import undoable
from vtt.table.fields import EnumField, ModifierField, NameField
from vtt.table.room_type import TableRoom
from vtt.table.state import effect_id

BY_HAND = sorted(ON_CHARACTERS - {What.ARRIVE, What.GAIN_ITEM})  # the GM has other ways to do those

tells_plainly("table.objective", gettext_noop("The objective: %(words)s"), "ruling set-off")
tells_plainly("table.objective_shown", gettext_noop("The GM shows the objective."), "ruling")


class EffectForm(WhoForm):
    what = EnumField(What, label=_("Effect"), choices=[(one.value, one.value) for one in BY_HAND])
    amount = ModifierField()  # with none, a modifier is +1 and damage is a d6
    lasts = EnumField(Lasts, required=False)
    words = NameField(label=_("Mark"), required=False, max_length=limits.MARK_LENGTH)

    def clean(self) -> None:
        super().clean()
        what, amount = self.cleaned_data.get("what"), self.cleaned_data.get("amount", 0)
        if what is What.DAMAGE and amount < 0:
            self.add_error("amount", _("Damage can't be below 0."))
        if what is What.MARK and self.cleaned_data.get("words") == "":
            self.add_error("words", _("Write a word or two, such as “on fire”."))


class UnmarkForm(WhoForm):
    label = forms.CharField(required=False)


class CountForm(forms.Form):
    counter = forms.CharField()
    by = forms.IntegerField(min_value=-limits.COUNTER_SIZE, max_value=limits.COUNTER_SIZE)


class CueForm(forms.Form):
    cue = forms.CharField()


class FactForm(forms.Form):
    fact = NameField()


class OutcomeForm(forms.Form):
    test = forms.CharField()
    outcome = forms.ChoiceField(choices=[(name, name) for name in ("success", "failure")])


def _effect(form: Fields) -> actions.Apply:
    amount = form["amount"] or int(form["what"] is What.MODIFIER)
    return actions.Apply(
        Effect(form["what"], form["who"], amount, form["words"], form["lasts"] or Lasts.TEST)
    )


direction("effect", EffectForm, _effect)
direction("unmark", UnmarkForm, lambda form: actions.Unmark(form["who"], form["label"]))
direction("get-up", forms.Form, lambda form: actions.Apply(Effect(What.GET_UP, AGENTS)))
direction("count", CountForm, lambda form: actions.Apply(Effect(What.COUNT, form["counter"], form["by"])))
direction("cue", CueForm, lambda form: actions.Cue(form["cue"]))
direction("remember", FactForm, lambda form: actions.Apply(Effect(What.REMEMBER, words=form["fact"])))


@undoable("dismiss", GM, PromptForm, only_plays=True)
def dismiss(room_type: TableRoom, write: Write, fields: Fields) -> None:
    waiting = {effect_id(one): one for one in room_type.table.game.story.waiting}
    if fields["prompt"] not in waiting:
        raise Refusal("too_late", "That is no longer waiting.")
    room_type.table.play(write, actions.Dismiss(waiting[fields["prompt"]]))


@undoable("tell-outcome", GM, OutcomeForm, only_plays=True)
def tell_outcome(room_type: TableRoom, write: Write, fields: Fields) -> None:
    table = room_type.table
    test = found(PlannedTest.objects.filter(scene__campaign=table.campaign), fields["test"])
    passage = getattr(test, fields["outcome"])
    if passage not in ("", *table.game.story.told[-1:]):
        table.play(write, actions.Apply(Effect(What.TELL, words=passage)))
    elif table.game.story.due:
        table.play(write)
    else:
        raise Refusal("no_change", "The players have heard all that there is to tell of that.")


@undoable("show-objective", GM, only_plays=True)
def show_objective(room_type: TableRoom, write: Write, fields: Fields) -> None:
    table = room_type.table
    planned = table.game.encounter.planned if table.game.encounter else ""
    words = table.campaign.encounters.filter(key=planned).values_list("objective", flat=True).first()
    write.log("table.objective" if words else "table.objective_shown", words=words)
    table.play(write, actions.ShowObjective())
