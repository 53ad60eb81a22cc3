from django import forms
from django.utils.translation import gettext_lazy as _

from rules import limits
from vtt.accounts.fields import LineField
from vtt.dojo.models import SERIES_LENGTHS


class TournamentForm(forms.Form):
    name = LineField(label=_("Name"), max_length=limits.NAME_LENGTH)
    plain_defences = forms.BooleanField(required=False)
    best_of = forms.TypedChoiceField(
        label=_("Best of"),
        choices=[(it, it) for it in SERIES_LENGTHS],
        coerce=int,
        required=False,
    )


class EntrantForm(forms.Form):
    fighter = forms.CharField(label=_("Fighter"))
