"""What figures are made of: builds and colours, and the drawn parts in `templates/figures/parts`."""

import re
from functools import cache
from typing import NamedTuple

from django.conf import settings

FOLDER = settings.ASSETS / "templates" / "figures"


class Build(NamedTuple):
    """Which puppet to use, and how to scale it and its pieces."""

    puppet: str
    size: float
    girth: float = 1
    arms: float = 1
    head: float = 1
    thumbs: bool = True


BUILDS = {
    "basic": Build("bear", 0.98, thumbs=False),
    "advanced": Build("bear", 1, girth=0.94, arms=1.08),
    "ninja": Build("bear", 0.92, girth=0.86, arms=0.95),
    "kingpin": Build("bear", 1.12, girth=1.16, arms=1.05),
    "cub": Build("bear", 0.62, girth=0.86, head=1.4, thumbs=False),
    "average": Build("person", 0.96, head=1.15),
    "slim": Build("person", 0.98, girth=0.85, arms=0.95, head=1.1),
    "short": Build("person", 0.82, girth=1.2, head=1.3),
    "stout": Build("person", 0.94, girth=1.35, arms=1.1, head=1.17),
    "burly": Build("person", 1.03, girth=1.5, arms=1.35, head=1.05),
}


class Skin(NamedTuple):
    main: str
    light: str  # a bear's muzzle and belly, or a person's cheeks
    dark: str


SKINS = {
    "brown": Skin("#8f5832", "#e0b884", "#5f3820"),
    "honey": Skin("#cf9040", "#f6e3b4", "#96602a"),
    "cocoa": Skin("#774c36", "#c99d6e", "#452a1c"),
    "polar": Skin("#f1ecde", "#d9cdb4", "#b3a892"),
    "grey": Skin("#8d8c8a", "#e0dacb", "#5e5d60"),
    "rust": Skin("#b5582c", "#f0c99a", "#7c371c"),
    "black": Skin("#5d5767", "#cfae82", "#332f39"),
    "pale": Skin("#f3cda8", "#ea9a82", "#e0a27e"),
    "golden": Skin("#e8bb88", "#e38f72", "#cf9662"),
    "tan": Skin("#d69c68", "#d67c5c", "#b97a4a"),
    "bronze": Skin("#b5764a", "#b85e42", "#955a34"),
    "deep": Skin("#8a5433", "#9a4a34", "#6b3d23"),
}
COLOURS = {
    "red": "#c1272d",
    "gold": "#d9a03c",
    "blue": "#4f7088",
    "green": "#5f8250",
    "plum": "#80486c",
    "teal": "#3c8a86",
    "orange": "#dd7230",
    "pink": "#f0b0a8",
    "olive": "#6f6e45",
    "navy": "#354468",
    "coal": "#444655",
    "leather": "#7a4a2a",
    "wood": "#dcb27c",
    "steel": "#c3d3d4",
    "paper": "#efe4cc",
    "white": "#fffaf0",
    "ink": "#1c1714",
}

# The colours of a garment's sleeves and trousers. "cloth" is the garment's own, and "" leaves them bare.
LIMBS = {
    "tracksuit": ("cloth", "cloth"),
    "leathers": ("coal", ""),
    "braces": ("white", "navy"),
    "pyjamas": ("cloth", "cloth"),
    "starched": ("white", ""),
    "gi": ("cloth", "cloth"),
    "dinner-jacket": ("cloth", "cloth"),
    "fur-coat": ("cloth", "coal"),
    "parka": ("cloth", "coal"),
    "suit": ("cloth", "cloth"),
    "pinstripes": ("cloth", "cloth"),
    "frock": ("cloth", "wood"),
    "lab-coat": ("white", "leather"),
    "ballet": ("", "pink"),
    "uniform": ("cloth", "navy"),
    "trench": ("cloth", "coal"),
    "waistcoat": ("white", "coal"),
    "spacesuit": ("cloth", "cloth"),
    "overalls": ("trim", "cloth"),
    "whites": ("white", "cloth"),
    "jersey": ("cloth", "navy"),
}


@cache
def drawn(file: str) -> tuple[str, ...]:
    """The names of the partials in one file of parts."""
    source = (FOLDER / "parts" / f"{file}.svg").read_text(encoding="utf-8")
    return tuple(re.findall(r"{% partialdef ([\w-]+) %}", source))


def choices(file: str) -> tuple[str, ...]:
    """A file's parts, after "" for none. `NAME_under` and `NAME_over` are only layers of the part `NAME`."""
    return ("", *(name for name in drawn(file) if "_" not in name))
