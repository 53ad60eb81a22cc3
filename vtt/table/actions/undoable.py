"""Registering an action that changes the game, and that the GM can therefore undo."""

from collections.abc import Callable, Collection

from django import forms

from rules.bears.game import Game
from vtt.rooms.actions import Fields, Handler, action
from vtt.rooms.viewers import Audience
from vtt.rooms.writes import Write
from vtt.table.room_type import TableRoom
from vtt.table.undo.steps import step


def undoable(
    name: str,
    audiences: Collection[Audience],
    form: type[forms.Form] = forms.Form,
    untold: str = "",
    only_plays: bool = False,
) -> Callable[[Handler[TableRoom]], Handler[TableRoom]]:
    """`untold` is the code of the words for the undo button, if the action may log nothing.

    An action that `only_plays` changes nothing at the table but the rules' `Game`.
    """

    def register(handler: Handler[TableRoom]) -> Handler[TableRoom]:
        @action(TableRoom, name, audiences, form)
        def handle(room_type: TableRoom, write: Write, fields: Fields) -> None:
            cast = _all_but_wounds(room_type.table.game)
            with step(room_type.table.stored, write, untold):
                handler(room_type, write, fields)
            write.routine = only_plays and cast == _all_but_wounds(room_type.table.game)

        return handler

    return register


def _all_but_wounds(game: Game) -> list[object]:
    return [(one.id, one.hidden, one.items) for one in game.cast]
