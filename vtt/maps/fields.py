import math
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from vtt.maps import limits

Point = tuple[float, float]
MARGIN = 50  # a drag may stray this many squares off the map


def is_coordinate(value: object) -> bool:
    return (
        isinstance(value, int | float) and -MARGIN <= value <= limits.SIDE + MARGIN and math.isfinite(value)
    )


class PointsField(forms.Field):
    """Reads `x y x y ...`."""

    def __init__(self, fewest: int = 1, most: int = limits.STROKE_POINTS) -> None:
        super().__init__(label=_("Place"))
        self.counts = range(2 * fewest, 2 * most + 1, 2)

    def to_python(self, value: Any) -> list[Point]:
        try:
            numbers = [round(float(word), 3) for word in str(value or "").split()]
        except ValueError:
            numbers = []
        if len(numbers) not in self.counts or not all(map(is_coordinate, numbers)):
            raise forms.ValidationError(_("That isn't on the map, or has too many points."))
        return list(zip(numbers[::2], numbers[1::2], strict=True))
