"""What every form of a campaign's has in common."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django import forms
from django.db import models
from django.utils.choices import flatten_choices
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.bears.effects import What
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.accounts.fields import LineField
from vtt.campaigns import bin
from vtt.campaigns.admin.concurrent_edits import MergingForm, MergingRows
from vtt.campaigns.models import Campaign, Character, Kind, Mission

CONDITION = ("only_if", "unless")
NOT_THERE = gettext_lazy("That isn't in this campaign any more. Choose again.")


@contextmanager
def as_validation_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(explain(refusal)) from refusal


def plain_field(db_field: Any, **kwargs: Any) -> Any:
    """Without Django's pop-ups for related rows."""
    if db_field.name in ("portrait", "false_portrait", "backdrop"):
        kwargs["widget"] = forms.RadioSelect
    elif db_field.choices:
        blank = gettext_lazy("Guess") if db_field.name == "use" else gettext_lazy("Choose…")
        kwargs["choices"] = db_field.get_choices(not db_field.has_default(), [("", blank)])
    elif db_field.name == "scene":
        kwargs["label"] = capfirst(gettext_lazy("scene"))
    elif db_field.many_to_many:
        kwargs["widget"] = forms.CheckboxSelectMultiple
    elif isinstance(db_field, models.CharField):
        kwargs["form_class"] = LineField
    return db_field.formfield(**kwargs)


class Select(forms.Select):
    """`about` has more attributes for some of the options, by their values."""

    def __init__(
        self, choices: Sequence[Any], about: Mapping[str, Mapping[str, object]] | None = None
    ) -> None:
        super().__init__(choices=choices)
        self.about = about or {}

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"] |= self.about.get(value, {})
        return option


def offer(field: forms.Field, select: Select) -> None:
    """Have a text field's value chosen from a list."""
    values: dict[str, str] = dict(flatten_choices(select.choices))

    def is_offered(value: str) -> None:
        if value not in values:
            raise forms.ValidationError(NOT_THERE)

    assert isinstance(field, forms.CharField)
    field.widget, field.strip, field.validators = select, False, [is_offered]


class Textarea(forms.Textarea):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        """A browser counts a line break as one character, and then sends two."""
        text = super().value_from_datadict(data, files, name)
        return text and text.replace("\r\n", "\n")


class ProseForm(MergingForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        prose = [field for field in self if field.widget_type == "textarea"]
        for field in prose:
            field.field.widget = Textarea(field.field.widget.attrs | {"rows": 4})
        if self.prefix:  # an inline's row
            return
        if prose:
            markdown = _("Long texts take Markdown: **bold**, *italic*, - lists.")
            prose[0].help_text = f"{prose[0].help_text} {markdown}"
        if self.instance._state.adding and not self.is_bound:
            self.visible_fields()[0].field.widget.attrs["autofocus"] = True

    @property
    def changed_columns(self) -> set[str]:
        """What to save of a row that play may have changed since it was read."""
        return {field.name for field in self.instance._meta.concrete_fields}.intersection(self.changed_data)


class PartForm(ProseForm):
    """A form for a part of one campaign. It offers nothing from any other."""

    campaign: Campaign
    mission: Mission | None = None  # if given, it offers nothing from any other mission either

    class Meta:
        formfield_callback = plain_field

    def __init__(self, *args: Any, campaign: Campaign | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign = campaign or self.campaign
        if self.instance._state.adding and hasattr(self.instance, "campaign_id"):
            self.instance.campaign = self.campaign
        if self.instance._state.adding and self.mission and hasattr(self.instance, "mission_id"):
            self.instance.mission = self.mission
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField):
                self._limit_to_campaign(field)
        if conditions := [name for name in CONDITION if name in self.fields]:
            self._offer_facts(conditions)

    def clean(self) -> None:
        super().clean()
        only_if, unless = (self.cleaned_data.get(name, "").casefold() for name in CONDITION)
        if only_if and only_if == unless:
            self.add_error("unless", _("With the same fact in both, this would never happen."))

    def _offer_facts(self, conditions: list[str]) -> None:
        remembered = self.campaign.effects.filter(what=What.REMEMBER).values_list("words", flat=True)
        facts = {fact.casefold(): fact for fact in remembered}
        held = [fact for name in conditions if (fact := getattr(self.instance, name))]
        forgotten = _("%(fact)s (no effect remembers this)")
        choices = {fact: fact for fact in facts.values()}
        choices |= {fact: fact if fact.casefold() in facts else forgotten % {"fact": fact} for fact in held}
        for name in conditions:
            offer(self.fields[name], Select([("", "–"), *choices.items()]))
            if not choices and not self[name].data:
                self.fields[name].widget = forms.HiddenInput()

    def _limit_to_campaign(self, field: "forms.ModelChoiceField[Any]") -> None:
        assert field.queryset is not None
        if field.empty_label:
            field.empty_label = _("Choose…") if field.required else _("None")
        if field.queryset.model is Kind:
            field.queryset = Kind.usable_in(self.campaign)
        elif field.queryset.model is Character:
            field.queryset = field.queryset.filter(campaign=self.campaign, extra=False)
        elif self.mission:
            field.queryset = field.queryset.filter(mission=self.mission)
        else:
            field.queryset = field.queryset.filter(campaign=self.campaign)
        field.error_messages["invalid_choice"] = NOT_THERE


class PartRows(MergingRows):
    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        return {**super().get_form_kwargs(index), "campaign": self.instance.campaign}

    def delete_existing(self, obj: Any, commit: bool = True) -> None:
        bin.put_in_part(obj, self.instance.campaign)
