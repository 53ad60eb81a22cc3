"""Forms that may have been open for an hour while the game went on. Only what the GM touched is saved."""

import hashlib
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _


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

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        columns = [name for name in self.fields if name not in self.declared_fields]
        present = {name: self.fields[name].prepare_value(self[name].initial) for name in columns}
        self.initial["as_shown"] = _packed({name: _fingerprint(value) for name, value in present.items()})
        shown = _unpacked(self["as_shown"].data or "")
        untouched = [name for name in columns if shown.get(name) == _fingerprint(self[name].data)]
        self.touched = any(name not in untouched for name in shown)
        stored = {} if self.instance._state.adding else present
        overtaken = {name: value for name, value in stored.items() if _differs(shown.get(name), value)}
        self.conflicts = {
            name: self._in_words(name, value)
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

    def _in_words(self, name: str, value: Any) -> str:
        choices = getattr(self.fields[name], "choices", ())
        labels = {str(key): str(label) for key, label in choices}
        return ", ".join(labels.get(text, text) for text in _texts(value))

    def clean(self) -> None:
        super().clean()
        if self.vanished and self.touched:
            raise forms.ValidationError(
                _("This has gone since you opened the page. Tick Remove; add it again if you want it back.")
            )
        for name in self.conflicts:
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
