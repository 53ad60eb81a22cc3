"""Where a character's pictures are. `portrait` is a stored value, such as "agents/1" or "bears/ninja"."""

import zlib
from functools import cache, lru_cache

from django.urls import reverse

from vtt import __version__
from vtt.core.staticfiles import version
from vtt.figures import parts
from vtt.figures.wardrobe import look_of


def face_url(portrait: str, name: str = "") -> str:
    """A square portrait, which can be cropped round. Without a name, a foe has its kind's usual look."""
    return _url("figure-face", portrait, name)


def body_url(portrait: str, name: str = "") -> str:
    """The jointed puppet, for a page to inline and `figures.css` to pose."""
    return _url("figure-body", portrait, name)


@cache
def art_version() -> str:
    """Changes with the drawings, and with the colours and sizes that they are given."""
    given = repr((__version__, parts.BUILDS, parts.SKINS, parts.COLOURS, parts.LIMBS))
    return f"{zlib.crc32((version(parts.FOLDER) + given).encode()):08x}"


@lru_cache(maxsize=2048)
def _url(route: str, portrait: str, name: str) -> str:
    return f"{reverse(route, args=[look_of(portrait, name).code])}?v={art_version()}"
