"""Registering an action that changes the game, and that the GM can therefore undo."""

from collections.abc import Callable, Collection

from django import forms

from rules.bears.game import Game
from vtt.rooms.actions import Fields, Handler, action
from vtt.rooms.viewers import Audience
from vtt.rooms.writes import Write
from vtt.table.stage import TableStage
from vtt.table.undo.steps import step


def undoable(
    name: str,
    audiences: Collection[Audience],
    form: type[forms.Form] = forms.Form,
    untold: str = "",
    only_plays: bool = False,
) -> Callable[[Handler[TableStage]], Handler[TableStage]]:
    """`untold` is the code of the words for the undo button, if the action may log nothing.

    An action that `only_plays` changes nothing at the table but the rules' `Game`.
    """

    def register(handler: Handler[TableStage]) -> Handler[TableStage]:
        @action(TableStage, name, audiences, form)
        def handle(stage: TableStage, write: Write, fields: Fields) -> None:
            cast = _all_but_wounds(stage.table.game)
            with step(stage.table.stored, write, untold):
                handler(stage, write, fields)
            write.routine = only_plays and cast == _all_but_wounds(stage.table.game)

        return handler

    return register


def _all_but_wounds(game: Game) -> list[object]:
    return [(one.id, one.hidden, one.items) for one in game.cast]
