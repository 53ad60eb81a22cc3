from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from vtt.maps import limits
from vtt.maps.importer import grids
from vtt.maps.importer.tiling import LONGEST_SIDE
from vtt.maps.models import Map


class BlankForm(forms.Form):
    columns = forms.IntegerField(label=_("Squares across"), min_value=1, max_value=limits.SIDE, initial=24)
    rows = forms.IntegerField(label=_("Squares down"), min_value=1, max_value=limits.SIDE, initial=16)


class GridForm(forms.Form):
    square = forms.FloatField(label=_("Pixels a square"))
    grid_x = forms.FloatField(label=_("Shift right"), min_value=-LONGEST_SIDE, max_value=LONGEST_SIDE)
    grid_y = forms.FloatField(label=_("Shift down"), min_value=-LONGEST_SIDE, max_value=LONGEST_SIDE)
    shows_grid = forms.BooleanField(
        label=_("Draw the grid at the table"),
        help_text=_("Leave it off if the picture has its own. Tokens snap either way."),
        required=False,
    )

    def __init__(self, map: Map, data: Any = None) -> None:
        pixels = {name: str(getattr(map, name)).removesuffix(".0") for name in ("square", "grid_x", "grid_y")}
        super().__init__(data, initial={**pixels, "shows_grid": map.shows_grid})
        self.map = map

    def clean_square(self) -> float:
        square: float = self.cleaned_data["square"]
        if not grids.fits(square, self.map.width, self.map.height):
            message = _("A map's longer side must have from 1 to %(most)s squares.")
            raise forms.ValidationError(message, params={"most": limits.SIDE})
        return square
