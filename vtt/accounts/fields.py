from typing import Any

from django import forms

from rules.names import without_overrides


class LineField(forms.CharField):
    """A short text that may be set inside a sentence."""

    def to_python(self, value: Any) -> Any:
        return super().to_python(without_overrides(value) if isinstance(value, str) else value)
