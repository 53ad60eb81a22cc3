from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.dojo.actions import Order
from rules.dojo.exchange import Move
from vtt.accounts.fields import LineField
from vtt.dojo.models import COLOURS, LINE_LENGTH, SERIES_LENGTHS, Member, Species, Terms, Weapon


class BowForm(forms.Form):
    name = LineField(
        label=_("Your name"),
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )
    species = forms.ModelChoiceField(
        Species.objects.filter(retired=False),
        label=_("Species"),
        to_field_name="name",
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose a species.")},
    )


class FighterForm(BowForm):
    # With the retired, since somebody who has one keeps it.
    species = forms.ModelChoiceField(Species.objects.all(), label=_("Species"), to_field_name="name")
    colour = forms.ChoiceField(label=_("Colours"), choices=COLOURS, required=False)
    entering_line = LineField(label=_("As you enter"), max_length=LINE_LENGTH, required=False)
    winning_line = LineField(label=_("When you win"), max_length=LINE_LENGTH, required=False)
    losing_line = LineField(label=_("When you lose"), max_length=LINE_LENGTH, required=False)


class WeaponForm(forms.Form):
    weapon = forms.ModelChoiceField(
        Weapon.objects.all(),
        label=_("Weapon"),
        required=False,
        to_field_name="name",
        error_messages={"invalid_choice": _("Practice weapons only: that one is not on the rack.")},
    )


class TermsForm(forms.Form):
    plain_defences = forms.BooleanField(required=False)
    best_of = forms.TypedChoiceField(
        label=_("Best of"), choices=[(it, it) for it in SERIES_LENGTHS], coerce=int, required=False
    )
    bruises = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        return given | {
            "terms": Terms(not given["plain_defences"], given["bruises"], given.get("best_of") or 1)
        }


class ChallengeForm(TermsForm):
    opponent = forms.ModelChoiceField(
        Member.objects.filter(inside=True),
        label=_("Opponent"),
        required=False,
        to_field_name="key",
        error_messages={"invalid_choice": _("They have left the dojo.")},
    )


class AnswerForm(forms.Form):
    challenge = forms.CharField(label=_("Challenge"))


class RollForm(forms.Form):
    prompt = forms.CharField(label=_("Prompt"))
    move = forms.TypedChoiceField(label=_("Move"), choices=[(move, move) for move in Move], coerce=Move)


class StandingOrdersForm(forms.Form):
    attack = forms.BooleanField(required=False)
    defence = forms.ChoiceField(
        label=_("Defence"), choices=[(move, move) for move in (Move.PARRY, Move.DODGE)], required=False
    )


class OrderForm(forms.Form):
    order = forms.TypedChoiceField(label=_("Order"), choices=[(it, it) for it in Order], coerce=Order)


class InstructorForm(forms.Form):
    instructor = forms.CharField(label=_("Instructor"))
