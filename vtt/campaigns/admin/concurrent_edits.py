"""Forms whose rows were changed or deleted while they were open. Only what the GM touched is saved."""

import hashlib
import re
from typing import Any

from django import forms
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model, Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.template.response import TemplateResponse
from django.utils.choices import flatten_choices
from django.utils.translation import gettext as _

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns import bin
from vtt.campaigns.access import binned_of
from vtt.campaigns.models import BinItem, Campaign
from vtt.campaigns.models.bin import CAMPAIGN
from vtt.core import idempotency
from vtt.core.responses import is_htmx


class FingerprintField(forms.CharField):
    """A fingerprint of each value that the form showed."""

    widget = forms.HiddenInput

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class MergingForm(forms.ModelForm[Any]):
    """A field that the user didn't edit takes the row's current value, before validation.

    A field that both they and somebody else edited is refused once, with the other value beside it.
    """

    as_shown = FingerprintField(required=False)
    vanished = False  # an inline's row that has since been deleted, or has changed hands
    also_merged: tuple[str, ...] = ()  # declared fields whose initial values come from the row

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        columns = [
            name for name in self.fields if name not in self.declared_fields or name in self.also_merged
        ]
        present = {name: self.fields[name].prepare_value(self[name].initial) for name in columns}
        self.initial["as_shown"] = _packed({name: _fingerprint(value) for name, value in present.items()})
        shown = _unpacked(self["as_shown"].data or "")
        untouched = [name for name in columns if shown.get(name) == _fingerprint(self[name].data)]
        self.touched = any(name not in untouched for name in shown)
        stored = {} if self.instance._state.adding else present
        overtaken = {name: value for name, value in stored.items() if _differs(shown.get(name), value)}
        self._theirs = {
            name: value
            for name, value in overtaken.items()
            if name not in untouched and _fingerprint(self[name].data) != _fingerprint(value)
        }
        if overtaken:
            self._use_stored_values(overtaken, untouched, shown)

    def _use_stored_values(self, values: dict[str, Any], untouched: list[str], shown: dict[str, str]) -> None:
        assert isinstance(self.data, QueryDict)
        self.data = data = self.data.copy()
        for name, value in values.items():
            if name in untouched:
                data.setlist(self.add_prefix(name), _texts(value))
            shown[name] = _fingerprint(value)
        data[self.add_prefix("as_shown")] = _packed(shown)

    @property
    def conflicts(self) -> dict[str, str]:
        return {name: self._in_words(name, value) for name, value in self._theirs.items()}

    def _in_words(self, name: str, value: Any) -> str:
        choices: Any = flatten_choices(getattr(self.fields[name].widget, "choices", ()))
        labels = {str(key): str(label) for key, label in choices}
        return ", ".join(labels.get(text, text) for text in _texts(value))

    def clean(self) -> None:
        super().clean()
        if self.vanished and self.touched:
            raise forms.ValidationError(
                _("This has gone since you opened the page. Tick Remove; add it again if you want it back.")
            )
        for name in self._theirs:
            self.add_error(name, _("Somebody else has changed this too. Combine the two, and save again."))


class MergingRows(forms.BaseInlineFormSet[Any, Any, Any]):
    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        if index is not None and index < self.initial_form_count() and form.instance._state.adding:
            # The row is gone, and Django would put an error on its hidden id field. It won't be saved.
            form.fields["id"] = forms.CharField(widget=forms.HiddenInput)
            form.vanished = True

    def rows_once_saved(self) -> list[Any]:
        """For `clean`: the form's rows, and those that have appeared since it was opened."""
        in_form = {form.instance.pk for form in self.initial_forms}
        kept = [
            form.instance
            for form in self.forms
            if form.cleaned_data and not form.vanished and not form.cleaned_data.get("DELETE")
        ]
        return [*kept, *(row for row in self.get_queryset() if row.pk not in in_form)]


def edits_in(data: QueryDict) -> list[str]:
    """The texts that were typed into a posted form and its inlines."""
    return [
        text
        for key in data
        if key.endswith("as_shown")
        for name, shown in _unpacked(str(data[key])).items()
        if (text := str(data.get(key.removesuffix("as_shown") + name, ""))) not in ("", "on")
        and _differs(shown, text)
    ]


def _differs(fingerprint: str | None, value: Any) -> bool:
    return fingerprint not in (None, _fingerprint(value))


def _texts(value: Any) -> list[str]:
    """A value as a browser would send it."""
    values = value if isinstance(value, list) else [value]
    return sorted("" if one is None else str(one) for one in values)


def _fingerprint(value: Any) -> str:
    text = "\n".join(line for one in _texts(value) for line in one.strip().splitlines())
    return hashlib.blake2s(text.encode(), digest_size=8).hexdigest()


def _packed(fingerprints: dict[str, str]) -> str:
    return " ".join(f"{name}:{fingerprint}" for name, fingerprint in fingerprints.items())


def _unpacked(packed: str) -> dict[str, str]:
    return dict(pair.partition(":")[::2] for pair in packed.split())


RESTORE = "_restore"
NOT_SENT_AGAIN = ("csrfmiddlewaretoken", idempotency.FIELD, RESTORE)


def rescue(request: HttpRequest, model: type[Model], object_id: str | None) -> HttpResponse | None:
    """A page with the typed text. None once the row has been brought back, and can be saved after all."""
    item, fault = _binned_item(request, model, object_id), ""
    if item and RESTORE in request.POST:
        try:
            bin.bring_back(item)
            return None
        except ObjectDoesNotExist:
            item = None
        except Refusal as refusal:
            fault = explain(refusal)
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    context = {
        "title": _("Not saved: this has been deleted") if item else _("Not saved: this is no longer here"),
        "item": item,
        "fault": fault,
        "edits": edits_in(request.POST),
        "fields": [(name, value) for name, value in sent if name not in NOT_SENT_AGAIN],
    }
    if is_htmx(request):  # which puts only a success on the page
        return TemplateResponse(request, "admin/campaigns/unsaved.html#rescue", context | {"in_place": True})
    return TemplateResponse(request, "admin/campaigns/unsaved.html", context, status=409 if item else 404)


def row_number(text: str | None) -> int:
    return int(text) if text and re.fullmatch(r"[0-9]{1,18}", text) else 0


def _binned_item(request: HttpRequest, model: type[Model], object_id: str | None) -> BinItem | None:
    """The row itself, its campaign, or the scene or mission that took it along."""
    pk, items = row_number(object_id), binned_of(request)
    campaign: object = row_number(request.GET.get("campaign"))
    if object_id and model is not Campaign:
        path = "campaign" if hasattr(model, "campaign") else "scene__campaign"
        campaign = model._base_manager.filter(pk=pk).values(path)[:1]
    label = model._meta.label_lower
    if item := items.filter(Q(model=label, row_id=pk) | Q(model=CAMPAIGN, campaign=campaign)).first():
        return item
    for item in items.filter(model__in=("campaigns.scene", "campaigns.mission")):
        if any((row["model"], row["pk"]) == (label, pk) for row in item.contents["rows"]):
            return item
    return None
