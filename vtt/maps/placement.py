"""Giving a token to everyone who should have one."""

from collections.abc import Iterator, Mapping
from itertools import product

from vtt.campaigns import photos
from vtt.campaigns.models import Character, Foes
from vtt.maps import limits
from vtt.maps.board import Board
from vtt.maps.models import Token
from vtt.maps.paths import has_way

SEARCH_RADIUS = 15


# By a bear's id: whose place it takes, of those kept for a row of foes.
StandIns = Mapping[str, tuple[Foes, int]]


def place_the_cast(board: Board, stand_ins: StandIns) -> None:
    """Everyone at the table gets a token."""
    for figure in list(board.figures.values()):
        token_for(board, figure.pk, figure.sheet.id, stand_ins)
    board.look_around()


def token_for(board: Board, pk: int, id: str, stand_ins: StandIns) -> Token | None:
    """The character's token, which is put on the map now if need be. None if the map is full."""
    if placed := next((token for token in board.tokens if token.character_id == pk), None):
        return placed
    foes, number = stand_ins.get(id, (None, 0))
    kept = (one for one in board.tokens if foes and (one.foes_id, one.number) == (foes.pk, number))
    if ready := next(kept, None):
        token = Token(character_id=pk, x=ready.x, y=ready.y, size=ready.size)
        _add(board, token)
        if ready.picture:
            photos.replace(Character.objects.get(pk=pk), ready.picture)
    else:
        token = Token(character_id=pk)
        add_somewhere(board, token)
    return token if token.pk else None


def place_the_plans(board: Board) -> None:
    """The foes of the scene's encounters get tokens, for the GM to put where they will appear."""
    rows = Foes.objects.filter(encounter__scene=board.map.scene_id)
    wanted = {(row.pk, number) for row in rows for number in range(row.count)}
    for token in [one for one in board.tokens if one.foes_id and (one.foes_id, one.number) not in wanted]:
        board.tokens.remove(token)
        token.delete()
    for foes_id, number in sorted(wanted - {(token.foes_id, token.number) for token in board.tokens}):
        add_somewhere(board, Token(foes_id=foes_id, number=number))
    named = board.map.scene.encounters.exclude(bears=None).values_list("bears", flat=True)
    for pk in sorted(set(named) - {token.character_id for token in board.tokens}):
        add_somewhere(board, Token(character_id=pk))


def add_somewhere(board: Board, token: Token, near: tuple[float, float] | None = None) -> None:
    """On a free square: an agent by the way in, and anyone else in the middle."""
    map = board.map
    is_agent = board.is_agent(token)
    x, y = near or ((map.start_x, map.start_y) if is_agent else (map.columns / 2, map.rows / 2))
    taken = {(one.x, one.y) for one in board.tokens}
    first = map.snapped(x, y)
    in_sight = board.sight_from(*first).sees_point
    places = (place for place in _outwards(board, x, y) if place not in taken and in_sight(*place))
    if not token.art:
        # Not on or through a wall: an agent put there would show the party a room that it hasn't reached.
        places = (place for place in places if has_way(board.blockers, None, first, place))
    token.x, token.y = next(places, first)
    _add(board, token)


def resize(board: Board, token: Token, size: int) -> None:
    """Between odd and even sizes its centre shifts by half a square: if possible, not on to a wall."""
    if size == token.size:
        return
    here, snapped = (token.x, token.y), board.map.snapped
    places = [snapped(token.x - left, token.y - up, size) for left, up in product((0, 0.5), repeat=2)]
    clear = (place for place in places if has_way(board.blockers, None, here, place))
    token.size, (token.x, token.y) = size, next(clear, places[0])


def _outwards(board: Board, x: float, y: float) -> Iterator[tuple[float, float]]:
    for radius in range(SEARCH_RADIUS):
        ring = [step for step in product(range(-radius, radius + 1), repeat=2) if radius in map(abs, step)]
        for right, down in sorted(ring, key=lambda step: abs(step[0]) + abs(step[1])):
            yield board.map.snapped(x + right, y + down)


def _add(board: Board, token: Token) -> None:
    """A full map leaves somebody without a token. The game goes on: no rule needs one."""
    if len(board.tokens) < limits.TOKENS:
        token.map = board.map
        token.save()
        board.tokens.append(token)
