from typing import Any

from django import forms

from rules.names import without_overrides


class LineField(forms.CharField):
    """One line of text, without the Unicode direction overrides that would reorder a sentence round it."""

    def to_python(self, value: Any) -> Any:
        return super().to_python(without_overrides(value) if isinstance(value, str) else value)
