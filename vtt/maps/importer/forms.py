from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from vtt.maps import limits
from vtt.maps.importer import grids
from vtt.maps.importer.tiling import LONGEST_SIDE
from vtt.maps.models import BACKINGS, Map


class BlankForm(forms.Form):
    columns = forms.IntegerField(label=_("Squares across"), min_value=1, max_value=limits.SIDE, initial=24)
    rows = forms.IntegerField(label=_("Squares down"), min_value=1, max_value=limits.SIDE, initial=16)


class GridForm(forms.Form):
    square = forms.FloatField(label=_("Pixels a square"))
    square_height = forms.FloatField(label=_("Its height, if different"), required=False)
    grid_x = forms.FloatField(label=_("Shift right"), min_value=-LONGEST_SIDE, max_value=LONGEST_SIDE)
    grid_y = forms.FloatField(label=_("Shift down"), min_value=-LONGEST_SIDE, max_value=LONGEST_SIDE)
    shows_grid = forms.BooleanField(
        label=_("Draw the grid at the table"),
        help_text=_("Leave it off if the picture has its own. Tokens snap either way."),
        required=False,
    )

    backing = forms.ChoiceField(label=_("Behind the see-through parts"), choices=BACKINGS, required=False)

    def __init__(self, map: Map, data: Any = None) -> None:
        pixels = {name: str(getattr(map, name)).removesuffix(".0") for name in ("square", "grid_x", "grid_y")}
        height = "" if map.aspect == 1 else f"{map.square_height:.10g}"
        others = {"square_height": height, "shows_grid": map.shows_grid, "backing": map.backing}
        super().__init__(data, initial=pixels | others)
        if not map.backing:
            del self.fields["backing"]
        self.map = map

    def clean(self) -> dict[str, Any]:
        """Gives `aspect` in place of the height."""
        given, height = self.cleaned_data, self.cleaned_data.pop("square_height", None)
        if (square := given.get("square")) is None:
            return given
        aspect = height / square if height is not None and square else 1
        if not 1 / limits.ASPECT <= aspect <= limits.ASPECT:
            self.add_error("square_height", _("A square can be from half to twice as tall as it is wide."))
        elif not grids.fits(square, self.map.width, self.map.height / aspect):
            message = _("A map's longer side must have from 1 to %(most)s squares.")
            self.add_error("square", message % {"most": limits.SIDE})
        return given | {"aspect": aspect}
