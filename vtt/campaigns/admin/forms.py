"""What every form of a campaign's has in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns import bin
from vtt.campaigns.admin.concurrent_edits import MergingForm, MergingRows
from vtt.campaigns.models import Campaign, Character, Kind


@contextmanager
def as_validation_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(explain(refusal)) from refusal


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


class PartForm(ProseForm):
    """A form for a part of one campaign. It offers nothing from any other."""

    campaign: Campaign

    def __init__(self, *args: Any, campaign: Campaign | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign = campaign or self.campaign
        if self.instance._state.adding and hasattr(self.instance, "campaign_id"):
            self.instance.campaign = self.campaign
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField):
                self._limit_to_campaign(field)

    def _limit_to_campaign(self, field: "forms.ModelChoiceField[Any]") -> None:
        assert field.queryset is not None
        if field.empty_label:
            field.empty_label = _("Choose…") if field.required else _("None")
        if field.queryset.model is Kind:
            field.queryset = Kind.usable_in(self.campaign)
        elif field.queryset.model is Character:
            field.queryset = field.queryset.filter(campaign=self.campaign, extra=False)
        else:
            field.queryset = field.queryset.filter(campaign=self.campaign)
        field.error_messages["invalid_choice"] = _("That isn't in this campaign any more. Choose again.")


class PartRows(MergingRows):
    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        return {**super().get_form_kwargs(index), "campaign": self.instance.campaign}

    def delete_existing(self, obj: Any, commit: bool = True) -> None:
        bin.put_in_part(obj, self.instance.campaign)
