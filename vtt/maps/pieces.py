"""Tokens as one audience is shown them."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from django.templatetags.static import static
from django.urls import reverse
from django.utils.text import Truncator

from vtt.campaigns.models import Play
from vtt.maps.board import Board
from vtt.maps.models import PROPS, Token
from vtt.rooms.memory import Memory

LABEL_LETTERS = 9
# In hundredths of a square. A label is set to its width exactly, so no font can make it reach the next.
WIDEST_LABEL = 94
NARROW, ORDINARY, BROAD, FULL = 6, 11, 14, 21

Owner = tuple[int | None, int | None, int]  # a token's character, or its row of foes and number


@dataclass(frozen=True)
class Piece:
    key: str
    x: float
    y: float
    size: int
    name: str
    picture: str
    sort: str  # "agent", "bear" or "prop"
    who: str = ""
    left: int = 0
    full: int = 0
    to_act: bool = False
    planned: bool = False
    unseen: bool = False


def pieces(board: Board, is_gm: bool, memory: Memory) -> list[Piece]:
    shown = board.shows(board.tokens)
    if not is_gm:
        return [_piece(board, token, unseen=False) for token in shown]
    keys = {token.key for token in shown}
    waiting = [token for token in board.tokens if not token.art and token.character_id not in board.figures]
    here = [token for token in board.tokens if token.art or token.character_id in board.figures]
    return [*_planned(board, waiting, memory), *(_piece(board, one, one.key not in keys) for one in here)]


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


def label_width(label: str) -> int:
    return min(WIDEST_LABEL, sum(map(_letter_width, label)))


def _letter_width(letter: str) -> int:
    if unicodedata.east_asian_width(letter) in "WF":
        return FULL
    if letter in " .,'Ifijlrt":
        return NARROW
    return BROAD if letter.isupper() or letter in "mwжмшщыю" else ORDINARY


@lru_cache(maxsize=1024)
def _cut(text: str) -> str:
    return Truncator(text).chars(LABEL_LETTERS, "…")


def _piece(board: Board, token: Token, unseen: bool) -> Piece:
    place = token.key, token.x, token.y, token.size
    figure = board.figures.get(token.character_id)
    if figure is None:
        name = token.name or str(PROPS[token.art])
        return Piece(*place, name, _picture(board, token, f"props/{token.art}"), "prop", unseen=unseen)
    who = figure.sheet
    return Piece(
        *place,
        who.name,
        _picture(board, token, figure.row.picture),
        "bear" if who.kind else "agent",
        who=who.id,
        left=who.left,
        full=sum(who.full.values()),
        to_act=figure.to_act,
        unseen=unseen,
    )


def _planned(board: Board, tokens: list[Token], memory: Memory) -> Iterator[Piece]:
    if not tokens:
        return
    foes = memory.kept("yet to come on", lambda: dict(_yet_to_come_on(board)))
    for token in tokens:
        if foe := foes.get((token.character_id, token.foes_id, token.number)):
            place, (name, art) = (token.key, token.x, token.y, token.size), foe
            yield Piece(*place, name, _picture(board, token, art), "bear", planned=True, unseen=True)


def _yet_to_come_on(board: Board) -> Iterator[tuple[Owner, tuple[str, str]]]:
    """The name and art of each foe in the scene's encounters that haven't been started."""
    used = Play.objects.get(campaign__scenes=board.map.scene_id).used if board.live else []
    encounters = board.map.scene.encounters.exclude(key__in=used)
    for encounter in encounters.prefetch_related("foes__kind", "bears__kind", "bears__items"):
        owners: dict[str, Owner] = {bear.key: (bear.pk, None, 0) for bear in encounter.bears.all()}
        owners |= {id: (None, row.pk, n) for row in encounter.foes.all() for n, id in enumerate(row.ids)}
        for bear, kind in encounter.line_up():
            yield owners[bear.id], (bear.name, kind.picture)


def _picture(board: Board, token: Token, art: str) -> str:
    if token.picture:
        return reverse("token-picture", args=[board.map.key, token.key, token.picture])
    return _art(art)


@lru_cache(maxsize=64)
def _art(name: str) -> str:
    return static(f"art/{name}.svg")
