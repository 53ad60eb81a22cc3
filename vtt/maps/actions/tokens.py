from collections.abc import Iterator
from copy import copy

from django import forms
from django.utils.translation import gettext_lazy as _

from rules import limits as rules_limits
from rules.refusal import Refusal
from vtt.accounts.fields import LineField
from vtt.campaigns import photos
from vtt.maps import limits
from vtt.maps.board import Board
from vtt.maps.fields import PointsField, is_coordinate
from vtt.maps.models import PROPS, Token
from vtt.maps.placement import add_somewhere, resize
from vtt.maps.room_types import SEATED, BoardRoom, MapForm, map_action
from vtt.rooms.actions import Fields, Forbidden
from vtt.rooms.realtime.ephemeral import Data, Relay, ephemeral
from vtt.rooms.viewers import GM, Audience, Viewer

DRAG_SECONDS = 0.06


class TokenForm(MapForm):
    map = forms.CharField(required=False)  # a token is on one map only, so the API names none
    token = forms.CharField()


class PlaceForm(MapForm):
    points = PointsField(most=1)


class MoveForm(TokenForm):
    points = PointsField(most=1)


class PropForm(PlaceForm):
    art = forms.ChoiceField(label=_("Prop"), choices=list(PROPS.items()))


class SizeForm(TokenForm):
    size = forms.IntegerField(label=_("Size"), min_value=1, max_value=limits.TOKEN_SIZE)


class DressForm(SizeForm):
    name = LineField(label=_("Name"), max_length=rules_limits.NAME_LENGTH, required=False)
    hidden = forms.BooleanField(required=False)
    plain = forms.BooleanField(required=False)  # drop its uploaded picture


def own_token(room_type: BoardRoom, board: Board, by: Viewer, key: str) -> Token:
    """To a player, a token that isn't theirs and one that doesn't exist are refused alike."""
    token = board.token(key)
    if token and room_type.may_move(by, token):
        return token
    if by.audience is Audience.GM:
        raise Refusal("no_token", "That token is no longer on the map.")
    raise Forbidden("not_your_token", "You can only move your own agent's token.")


@map_action("move-token", SEATED, MoveForm, is_move=True)
def move(room_type: BoardRoom, board: Board, by: Viewer, fields: Fields) -> None:
    token = own_token(room_type, board, by, fields["token"])
    wanted_x, wanted_y = fields["points"][0]
    x, y = board.map.snapped(wanted_x, wanted_y, token.size)
    if max(abs(x - wanted_x), abs(y - wanted_y)) > 1:
        raise Refusal("off_the_map", "That place is off the map.")
    if by.audience is not Audience.GM:
        board.check_walk((token.x, token.y), (x, y))
    token.x, token.y = x, y
    token.save(update_fields=["x", "y"])


@map_action("add-prop", GM, PropForm)
def add_prop(room_type: BoardRoom, board: Board, by: Viewer, fields: Fields) -> None:
    if len(board.tokens) >= limits.TOKENS:
        raise Refusal("map_full", "A map holds %(most)s tokens at most.", most=limits.TOKENS)
    add_somewhere(board, Token(art=fields["art"]), near=fields["points"][0])


@map_action("size-token", GM, SizeForm)
def set_size(room_type: BoardRoom, board: Board, by: Viewer, fields: Fields) -> None:
    token = own_token(room_type, board, by, fields["token"])
    resize(board, token, fields["size"])
    token.save(update_fields=["size", "x", "y"])


@map_action("dress-token", GM, DressForm)
def dress(room_type: BoardRoom, board: Board, by: Viewer, fields: Fields) -> None:
    token = own_token(room_type, board, by, fields["token"])
    resize(board, token, fields["size"])
    token.picture = "" if fields["plain"] else token.picture
    if fields["plain"] and token.character:
        photos.replace(token.character, "")
    if token.art:
        token.name, token.hidden = fields["name"], fields["hidden"]
    token.save()


@map_action("remove-prop", GM, TokenForm)
def remove_prop(room_type: BoardRoom, board: Board, by: Viewer, fields: Fields) -> None:
    token = own_token(room_type, board, by, fields["token"])
    if not token.art:
        raise Refusal("not_a_prop", "A character's token goes when the character leaves the table.")
    board.tokens.remove(token)
    token.delete()


@map_action("way-in", GM, PlaceForm)
def set_the_way_in(room_type: BoardRoom, board: Board, by: Viewer, fields: Fields) -> None:
    board.map.start_x, board.map.start_y = board.map.snapped(*fields["points"][0])
    board.map.save(update_fields=["start_x", "start_y"])


@ephemeral(BoardRoom, "drag", DRAG_SECONDS)  # type: ignore[type-abstract]
def drag(room_type: BoardRoom, batch: list[tuple[Viewer, Data]]) -> Iterator[Relay]:
    """Players follow a drag only of a token that they can see, and only while it is in view."""
    board = room_type.board
    latest = {(by, str(data.get("token"))): data for by, data in batch}
    for (by, key), data in latest.items():
        token = board and board.token(key)
        if (
            board
            and token
            and room_type.may_move(by, token)
            and all(is_coordinate(data.get(axis)) for axis in "xy")
        ):
            held = copy(token)
            held.x, held.y = data["x"], data["y"]
            is_open = len(board.shows([token, held])) == 2
            yield Relay(
                {"name": "drag", "token": key, "x": held.x, "y": held.y}, tuple(Audience) if is_open else GM
            )
