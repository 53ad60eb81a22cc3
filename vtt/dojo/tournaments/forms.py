from django import forms
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.dojo.bracket import FEWEST, MOST
from vtt.accounts.fields import LineField
from vtt.dojo.forms import TermsForm


class TournamentForm(TermsForm):
    name = LineField(label=_("Name"), max_length=limits.NAME_LENGTH)


class EntrantForm(forms.Form):
    fighter = forms.CharField(label=_("Fighter"))


class FillForm(forms.Form):
    places = forms.IntegerField(label=_("Places"), min_value=FEWEST, max_value=MOST)
