"""A board as the layers of a page. Each layer is a panel, so a move sends only the few that it changes."""

import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from django.templatetags.static import static
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import get_language

from rules.bears.game import Game
from vtt.core.middleware import known_language
from vtt.figures.addresses import face_url
from vtt.maps import tiles
from vtt.maps.models import PROPS, Map
from vtt.maps.snapshot import BoardSnapshot, Placed
from vtt.rooms.panel_cache import render_panel
from vtt.rooms.room_types import Panels
from vtt.rooms.viewers import Audience

TOKEN_LAYERS = [f"tokens{number}" for number in range(12)]
LAYERS = ["ground", "ink", "fog", "walls", *TOKEN_LAYERS]


def board_panels(board: BoardSnapshot | None, game: Game, audience: Audience) -> Panels:
    panels: Panels = dict.fromkeys([*LAYERS, "maptools"], "")
    if board is None:
        return panels
    map, frame, is_gm = board.ground, board.ground.frame, audience.sees_secrets
    versions = "" if is_gm else board.tile_versions
    panels["ground"] = render_panel(
        "maps/ground.html", map=map, is_gm=is_gm, side=tiles.SIDE, versions=versions
    )
    panels["maptools"] = render_panel("maps/tools.html", map=map, audience=audience.value, is_gm=is_gm)
    if strokes := [(one.ink, one.path) for one in board.strokes if is_gm or one.seen]:
        panels["ink"] = render_panel("maps/ink.html", frame=frame, strokes=strokes)
    if map.fog != Map.Fog.OFF:
        panels["fog"] = render_panel(
            "maps/fog.html", map=map, stamp=board.explored_stamp, sights=board.sights
        )
    if is_gm:
        panels["walls"] = render_panel("maps/walls.html", frame=frame, walls=board.walls)
    layers: dict[str, list[Piece]] = {}
    for piece in pieces(board, game, is_gm):
        # Props lie under everyone.
        number = 0 if piece.sort == "prop" else 1 + zlib.crc32(piece.key.encode()) % (len(TOKEN_LAYERS) - 1)
        layers.setdefault(TOKEN_LAYERS[number], []).append(piece)
    return panels | {
        name: render_panel("maps/tokens.html", frame=frame, pieces=layer) for name, layer in layers.items()
    }


LABEL_LETTERS = 9
# In hundredths of a square. A label is set to its width exactly, so no font can make it reach the next.
WIDEST_LABEL = 94
NARROW, ORDINARY, BROAD, FULL = 6, 11, 14, 21


class Piece(NamedTuple):
    key: str
    x: float
    y: float
    size: int
    name: str
    label: str
    picture: str
    sort: str  # "agent", "bear" or "prop"
    planned: bool
    unseen: bool
    who: str = ""
    left: int = 0
    full: int = 0
    to_act: bool = False

    @property
    def label_width(self) -> int:
        return min(WIDEST_LABEL, sum(map(_letter_width, self.label)))


def pieces(board: BoardSnapshot, game: Game, is_gm: bool) -> list[Piece]:
    tokens = [token for token in board.tokens if is_gm or token.seen]
    language, cast = known_language(get_language()), {one.id: one for one in game.cast}
    to_act = {game.pending.who} if game.pending else {one.id for one in game.yet_to_act()}
    prop_name = cache(lambda art: str(PROPS[art.removeprefix("props/")]))
    names = [one.planned.names[language] if one.planned else one.name or prop_name(one.art) for one in tokens]
    label_of = labels(names)

    def piece(token: Placed, name: str) -> Piece:
        picture = face_url(token.art, name) if token.who or token.planned else _art(token.art)
        if token.upload:
            picture = reverse("token-picture", args=[board.ground.key, token.key, token.upload])
        look = token.key, token.x, token.y, token.size, name, label_of[name], picture
        if who := cast.get(token.who):
            health = who.left, sum(who.full.values())
            return Piece(
                *look,
                "bear" if who.kind else "agent",
                False,
                not token.seen,
                who.id,
                *health,
                who.id in to_act,
            )
        return Piece(*look, "bear" if token.planned else "prop", bool(token.planned), not token.seen)

    return list(map(piece, tokens, names))


def labels(names: Iterable[str]) -> dict[str, str]:
    """What fits under each token: its name, or else a word of it that is in none of the other names."""
    words = {name: name.split() or [name] for name in names}
    uses = Counter(word for parts in words.values() for word in set(parts))

    def label(name: str) -> str:
        if len(name) <= LABEL_LETTERS:
            return name
        first, last = words[name][0], words[name][-1]
        # "Uncle Prosha" goes by the last word, but "Lyuba the Unsteady" by the first.
        by_last = len(last) <= LABEL_LETTERS and not any(word.islower() for word in words[name])
        return _cut(
            next((word for word in (last if by_last else first, first, last) if uses[word] == 1), name)
        )

    return {name: label(name) for name in words}


def _letter_width(letter: str) -> int:
    if unicodedata.east_asian_width(letter) in "WF":
        return FULL
    if letter in " .,'Ifijlrt":
        return NARROW
    return BROAD if letter.isupper() or letter in "mwжмшщыю" else ORDINARY


@lru_cache(maxsize=1024)
def _cut(text: str) -> str:
    return Truncator(text).chars(LABEL_LETTERS, "…")


@lru_cache(maxsize=64)
def _art(name: str) -> str:
    return static(f"art/{name}.svg")
