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
from rules.bears.sheet import Character, Side
from vtt.core.middleware import known_language
from vtt.figures.addresses import face_url
from vtt.maps import tiles
from vtt.maps.models import PROPS, Map
from vtt.maps.snapshot import BoardSnapshot, Placed
from vtt.rooms.panel_cache import render_panel
from vtt.rooms.room_types import Panels
from vtt.rooms.viewers import Audience

TOKEN_LAYERS = [f"tokens{number}" for number in range(12)]
LAYERS = ["ground", "sketch", "ink", "fog", "walls", *TOKEN_LAYERS]


def board_panels(board: BoardSnapshot | None, game: Game, audience: Audience) -> Panels:
    panels: Panels = dict.fromkeys([*LAYERS, "maptools", "tokenpoints"], "")
    if board is None:
        return panels
    map, frame, is_gm = board.ground, board.ground.frame, audience.sees_secrets
    is_preview = is_gm and board.preview is not None
    board = (is_gm and board.preview) or board
    versions = "" if is_gm else board.tile_versions
    panels["ground"] = render_panel(
        "maps/ground.html", map=map, is_gm=is_gm, side=tiles.SIDE, versions=versions
    )
    panels["maptools"] = render_panel("maps/tools.html", map=map, audience=audience.value, is_gm=is_gm)
    if not map.picture and (version := board.walls_stamp if is_gm else board.sketch_version):
        panels["sketch"] = render_panel("maps/sketch.html", map=map, version=str(version))
    if strokes := [(one.ink, one.path, one.seen) for one in board.strokes if is_gm or one.seen]:
        panels["ink"] = render_panel("maps/ink.html", frame=frame, strokes=strokes)
    if map.fog != Map.Fog.OFF:
        panels["fog"] = render_panel(
            "maps/fog.html", map=map, stamp=board.explored_stamp, sights=board.sights, is_preview=is_preview
        )
    if is_gm:
        panels["walls"] = render_panel("maps/walls.html", frame=frame, walls=board.walls)
    return panels | _token_panels(board, game, is_gm)


def _token_panels(board: BoardSnapshot, game: Game, is_gm: bool) -> Panels:
    layers: dict[str, list[Piece]] = {name: [] for name in TOKEN_LAYERS}
    for piece in pieces(board, game, is_gm):
        # Props are many, and seldom move.
        number = 0 if piece.sort == "prop" else 1 + zlib.crc32(piece.key.encode()) % (len(TOKEN_LAYERS) - 1)
        layers[TOKEN_LAYERS[number]].append(piece)
    characters = [piece.who for layer in layers.values() for piece in layer if piece.who]
    return {"tokenpoints": _points(characters, game, is_gm)} | {
        name: render_panel("maps/tokens.html", frame=board.ground.frame, pieces=layer)
        for name, layer in layers.items()
        if layer
    }


def _points(characters: list[str], game: Game, is_gm: bool) -> str:
    """All that a blow changes, such as "10* 4 0": what each token has left, and a star if it may act.

    Points that are secret, or that somebody doesn't have, are a question mark until they are out.
    They are in the page's order. `static/maps/marks.js` draws them, so a fight sends no token again.
    """
    to_act = {game.pending.who} if game.pending else {one.id for one in game.yet_to_act()}

    def left(one: Character) -> int | str:
        return one.left if one.out or _full_points(one, is_gm) else "?"

    return " ".join(f"{left(game[id])}{'*' * (id in to_act)}" for id in characters)


def _full_points(character: Character, is_gm: bool) -> int:
    return sum(character.full.values()) if is_gm or not character.masked else 0


SORTS = {Side.AGENTS: "agent", Side.BEARS: "bear", Side.NEITHER: "bystander"}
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
    sort: str  # one of `SORTS`, or "prop"
    planned: bool
    unseen: bool
    who: str = ""
    full: int = 0

    @property
    def label_width(self) -> int:
        return min(WIDEST_LABEL, sum(map(_letter_width, self.label)))


def pieces(board: BoardSnapshot, game: Game, is_gm: bool) -> list[Piece]:
    tokens = [token for token in board.tokens if is_gm or token.seen]
    language, cast = known_language(get_language()), {one.id: one for one in game.cast}
    prop_name = cache(lambda art: str(PROPS[art.removeprefix("props/")]))
    names = [one.planned.names[language] if one.planned else one.name or prop_name(one.art) for one in tokens]
    label_of = labels(names)

    def piece(token: Placed, name: str) -> Piece:
        picture = face_url(token.art, name) if token.who or token.planned else _art(token.art)
        if token.upload:
            picture = reverse("token-picture", args=[board.ground.key, token.key, token.upload])
        look = token.key, token.x, token.y, token.size, name, label_of[name], picture
        if who := cast.get(token.who):
            return Piece(*look, SORTS[who.side], False, not token.seen, who.id, _full_points(who, is_gm))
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
