"""Form fields for the game's own values."""

from enum import StrEnum
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.bears.sheet import Claim
from rules.bears.stats import Stat
from vtt.accounts.fields import LineField

REASON_LENGTH = 200


class NameField(LineField):
    """One short line: a name, a skill or an item."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": limits.NAME_LENGTH, **options})

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class StatField(forms.TypedChoiceField):
    def __init__(self, **options: Any) -> None:
        choices = [(stat.value, stat.term) for stat in Stat]
        super().__init__(label=_("Stat"), choices=choices, coerce=Stat, empty_value=None, **options)


class EnumField(forms.TypedChoiceField):
    def __init__(self, members: type[StrEnum], **options: Any) -> None:
        choices = [(one.value, one.value) for one in members]
        super().__init__(**{"choices": choices, "coerce": members, "empty_value": None, **options})


class CharactersField(forms.MultipleChoiceField):
    def valid_value(self, value: Any) -> bool:
        return True  # the rules know who is at the table


class ModifierField(forms.IntegerField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Modifier"), required=False, min_value=-limits.MODIFIER, max_value=limits.MODIFIER
        )

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0


def points_field(label: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=limits.STAT_POINTS)


def claim_value(claim: Claim) -> str:
    return f"{claim.stat}:{'skill' if claim.skill else ''}:{claim.item or ''}"


class ClaimField(forms.Field):
    """Reads what `claim_value` writes. Later parts may be left out: `power` alone is a plain test."""

    def to_python(self, value: Any) -> Claim | None:
        if not value:
            return None
        stat, skill, item = [*str(value).split(":", 2), "", ""][:3]
        if stat not in list(Stat) or skill not in ("", "skill"):
            raise forms.ValidationError(_("That isn't a way to make a test. Reload the page."))
        return Claim(Stat(stat), bool(skill), item or None)
