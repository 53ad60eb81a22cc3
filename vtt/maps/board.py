"""A map as it stands, with whoever is on it. `Board.shows` alone decides which tokens players are told of."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from math import hypot

import numpy as np
from django.utils.functional import cached_property

from rules.bears import sheet
from rules.refusal import Refusal
from vtt.maps.fog import Explored
from vtt.maps.models import Map, Token
from vtt.maps.paths import Place, has_way
from vtt.maps.sight import Floats, Sight
from vtt.maps.sketch import Sketch, dotted
from vtt.maps.tiles import Pyramid
from vtt.maps.walls import Walls
from vtt.rooms.models import new_key

LARGE_FIELDS = ("walls", "doors", "windows", "explored")
# Sight has to get this far into a big token, so that one with its back to a wall isn't seen through it.
RIM = 0.1


@dataclass(frozen=True)
class Figure:
    """A character who is at the table."""

    pk: int
    picture: str
    sheet: sheet.Character
    photo: str


@dataclass(frozen=True)
class Stamped:
    """A cache key for a map's large, deferred field. The row comes along, to load the field on a miss."""

    stamp: tuple[object, ...]
    map: Map = field(compare=False)


class Board:
    def __init__(self, map: Map, cast: Callable[[], Iterable[Figure]], live: bool) -> None:
        """Only a `live` board, the one of the scene being played, is explored by the party's sight."""
        self.map = map
        self.live = live
        self._cast = cast

    @cached_property
    def figures(self) -> Mapping[int | None, Figure]:
        """By the character's row number."""
        return {figure.pk: figure for figure in self._cast()}

    @cached_property
    def tokens(self) -> list[Token]:
        return list(Token.objects.filter(map=self.map))

    def upload_of(self, token: Token) -> str:
        figure = self.figures.get(token.character_id)
        return figure.photo if figure else token.picture

    def token(self, key: str) -> Token | None:
        return next((token for token in self.tokens if token.key == key), None)

    def is_agent(self, token: Token) -> bool:
        return token.character_id in self._agents

    @cached_property
    def _agents(self) -> set[int | None]:
        return {pk for pk, figure in self.figures.items() if figure.sheet.kind is None}

    @property
    def walls(self) -> Stamped:
        return Stamped((self.map.walls_stamp, self.map.columns, self.map.rows), self.map)

    @property
    def blockers(self) -> Walls:
        return _blockers(self.walls)

    @property
    def fog(self) -> Stamped:
        return Stamped(
            (self.map.explored_stamp, self.map.width, self.map.height, self.map.columns, self.map.rows),
            self.map,
        )

    @property
    def explored(self) -> Explored:
        return _explored(self.fog)

    @property
    def tile_versions(self) -> list[int]:
        """How much of each full-size tile is explored: see `Explored.version_of`."""
        return _tile_versions(self.fog)

    @property
    def sketch(self) -> Sketch:
        return _sketch(self.walls)

    @property
    def sketch_version(self) -> int:
        """Of the sketch that players get."""
        return _sketch_version(self.walls, None if self.map.fog == Map.Fog.OFF else self.fog)

    @property
    def sights(self) -> list[Sight]:
        if self.map.fog != Map.Fog.SIGHT or not self.live:
            return []
        return [
            self.sight_from(token.x, token.y) for token in self.tokens if token.character_id in self._agents
        ]

    def sight_from(self, x: float, y: float) -> Sight:
        return _sight(self.walls, x, y, hypot(self.map.columns, self.map.rows))

    def in_view(self, tokens: Sequence[Token]) -> list[bool]:
        """Whether the party would see each where it stands: its centre, or any part of a big one."""
        if self.map.fog == Map.Fog.OFF or not tokens:
            return [True] * len(tokens)
        if self.map.fog == Map.Fog.PAINTED:
            explored = self.explored
            return [
                explored.has(one.x, one.y)
                or (one.size > 1 and explored.has_any_within(one.x, one.y, one.size / 2 - RIM))
                for one in tokens
            ]
        centres, sizes = np.array([(one.x, one.y) for one in tokens]), np.array([one.size for one in tokens])
        seen = np.zeros(len(tokens), dtype=bool)
        for sight in self.sights:
            seen |= sight.sees(centres)
            if (big := ~seen & (sizes > 1)).any():
                seen[big] = sight.sees_discs(centres[big], sizes[big] / 2 - RIM)
        return [bool(one) for one in seen]

    def shows(self, tokens: Iterable[Token]) -> list[Token]:
        """Those of the tokens that players may know of."""
        present = [token for token in tokens if self._is_out_in_the_open(token)]
        seen = self.in_view(present)
        return [
            token for token, is_seen in zip(present, seen, strict=True) if is_seen or self.is_agent(token)
        ]

    def check_walk(self, start: Place, end: Place) -> None:
        """Refuses a player's move. The fog is checked first, so that no refusal tells what is under it."""
        explored = None if self.map.fog == Map.Fog.OFF else self.explored
        if explored and not explored.has(*start):  # as in an archive that has tokens but no explored ground
            explored = explored.with_sights(sight.outline for sight in self.sights)
        # Or a drag into the dark would light it up.
        if explored and not (self.in_view([Token(x=end[0], y=end[1])])[0] or explored.has_footing(*end)):
            raise Refusal("in_the_dark", "You can only go where the party has seen.")
        if self.map.walls_hold and not has_way(self.blockers, explored, start, end):
            raise Refusal("no_way", "There is no way there: a wall, a shut door or the fog is in the way.")

    def keep_explored(self, explored: Explored) -> None:
        if not explored.same_as(self.explored):
            self.map.explored, self.map.explored_stamp = explored.stored, new_key()
            self.map.save(update_fields=["explored", "explored_stamp"])

    def keep_walls(self) -> None:
        self.map.walls_stamp = new_key()
        self.map.save(update_fields=["walls", "doors", "windows", "walls_stamp"])

    def look_around(self, explored_already: Collection[Sight] = ()) -> None:
        if sights := [sight for sight in self.sights if sight not in explored_already]:
            self.keep_explored(self.explored.with_sights(sight.outline for sight in sights))

    @contextmanager
    def changing(self) -> Iterator[list[str]]:
        """Wraps anything that may change what the party sees.

        Afterwards the list has the ids of the hidden bears that the party has come upon.
        """
        lurkers, sights, fog = self.lurkers_among(self.tokens), self.sights, self.fog
        found: list[str] = []
        yield found
        self.look_around(sights if fog == self.fog else ())
        found += sorted(self.lurkers_among(self.tokens) - lurkers | self.no_longer_unseen())

    def no_longer_unseen(self) -> set[str]:
        """The ids of bears that were hidden only for being out of sight, and are now in it."""
        return self.lurkers_among(token for token in self.tokens if token.hidden)

    def lurkers_among(self, tokens: Iterable[Token]) -> set[str]:
        """The ids of hidden bears that are given away by being in view. A kind that hides never is."""
        lurkers = {
            figure.sheet.id: token
            for token in tokens
            if self.live and (figure := self.figures.get(token.character_id))
            if figure.sheet.hidden and figure.sheet.kind and not figure.sheet.kind.starts_hidden
        }
        return {id for id, seen in zip(lurkers, self.in_view([*lurkers.values()]), strict=True) if seen}

    def _is_out_in_the_open(self, token: Token) -> bool:
        if token.character_id is None:
            return token.foes_id is None and not token.hidden
        figure = self.figures.get(token.character_id)
        return figure is not None and not figure.sheet.hidden


class Preview(Board):
    """A map with line of sight and nobody to see it yet, as it will be when the party comes on."""

    def __init__(self, board: Board) -> None:
        super().__init__(board.map, board.figures.values, board.live)
        self.tokens = board.tokens

    @property
    def sights(self) -> list[Sight]:
        places = [(token.x, token.y) for token in self.tokens if self.is_agent(token)]
        way_in = self.map.snapped(self.map.start_x, self.map.start_y)
        return [self.sight_from(*place) for place in places or [way_in]]

    @cached_property
    def explored(self) -> Explored:
        return super().explored.with_sights(sight.outline for sight in self.sights)


def _lines(map: Map, windows: Iterable[Sequence[float]] = ()) -> Floats:
    closed = [door["line"] for door in map.doors if door["closed"]]
    return np.array([*map.walls, *closed, *windows], dtype=float).reshape(-1, 4)


@lru_cache(maxsize=32)
def _opaque(walls: Stamped) -> Walls:
    return Walls(_lines(walls.map), walls.map.columns, walls.map.rows)


@lru_cache(maxsize=32)
def _blockers(walls: Stamped) -> Walls:
    map = walls.map
    return Walls(_lines(map, map.windows), map.columns, map.rows) if map.windows else _opaque(walls)


@lru_cache(maxsize=8)
def _sketch(walls: Stamped) -> Sketch:
    return Sketch(_lines(walls.map, dotted(walls.map.windows)), walls.map.columns, walls.map.rows)


@lru_cache(maxsize=32)
def _sketch_version(walls: Stamped, fog: Stamped | None) -> int:
    return _sketch(walls).version(_explored(fog) if fog else None)


@lru_cache(maxsize=256)
def _sight(walls: Stamped, x: float, y: float, reach: float) -> Sight:
    return Sight(x, y, _opaque(walls).for_sight, reach)


@lru_cache(maxsize=32)
def _explored(fog: Stamped) -> Explored:
    return Explored.read(fog.map.columns, fog.map.rows, bytes(fog.map.explored))


@lru_cache(maxsize=32)
def _tile_versions(fog: Stamped) -> list[int]:
    pyramid = Pyramid(fog.map.width, fog.map.height)
    return [_explored(fog).version_of(pyramid.box(0, x, y)) for x, y in pyramid.places(0)]
