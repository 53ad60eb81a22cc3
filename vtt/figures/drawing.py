"""A look as SVG."""

import re
import zlib
from functools import lru_cache

from django.template.loader import render_to_string

from vtt.figures.looks import Look, files_for
from vtt.figures.parts import BUILDS, COLOURS, LIMBS, SKINS, drawn

STANCES = 3  # ways of standing idle, in figures.css


@lru_cache(maxsize=512)
def draw(look: Look, view: str) -> str:
    """`view` is "face" or "body"."""
    build = BUILDS[look.build]
    colours = COLOURS | {"cloth": COLOURS[look.cloth], "trim": COLOURS[look.trim]}
    sleeves, trousers = (colours.get(name) for name in LIMBS.get(look.garment, ("", "")))
    context = colours | {
        # As text, or Russian would put commas in the numbers.
        "build": {name: str(it) if isinstance(it, float) else it for name, it in build._asdict().items()},
        "is_bear": build.puppet == "bear",
        "skin": SKINS[look.skin],
        "ground": COLOURS[look.ground],
        "sleeves": sleeves,
        "trousers": trousers,
        "stance": zlib.crc32(look.code.encode()) % STANCES,
        "moves": view == "body",
    }
    for slot, file in files_for(look.build).items():
        for layer in ("", "_under", "_over"):
            partial = getattr(look, slot) + layer
            part = f"figures/parts/{file}.svg#{partial}"
            context[slot + layer] = render_to_string(part, context) if partial in drawn(file) else ""
    return re.sub(r">\s+<", "><", render_to_string(f"figures/{view}.svg", context)).strip()
