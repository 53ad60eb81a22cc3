"""Registering an action that changes the game, and that the GM can therefore undo."""

from collections.abc import Callable, Collection
from dataclasses import replace

from django import forms

from rules.bears.game import Game
from vtt.campaigns.stored_game import planned_keys
from vtt.rooms.actions import Fields, Handler, action
from vtt.rooms.viewers import Audience
from vtt.rooms.writes import Write
from vtt.table.plot import with_uses
from vtt.table.room_type import TableRoom
from vtt.table.snapshot import TableSnapshot
from vtt.table.undo.steps import step

_after_each_action: list[Callable[[TableRoom, Write], None]] = []
after_each_action = _after_each_action.append  # a decorator


def undoable(
    name: str,
    audiences: Collection[Audience],
    form: type[forms.Form] = forms.Form,
    untold: str = "",
    only_plays: bool = False,
) -> Callable[[Handler[TableRoom]], Handler[TableRoom]]:
    """`untold` is the code of the words for the undo button, if the action may log nothing.

    An action that `only_plays` changes only the rules' `Game`, or uses a test. It plays on the kept snapshot.
    """

    def register(handler: Handler[TableRoom]) -> Handler[TableRoom]:
        @action(TableRoom, name, audiences, form)
        def handle(room_type: TableRoom, write: Write, fields: Fields) -> None:
            before = room_type.start_move(write) if only_plays else None
            table = room_type.table
            with step(table, write, untold):
                handler(room_type, write, fields)
            # Who is here, who is hidden and what they carry show elsewhere too, such as on the map.
            is_whole = not (table.has_read_the_map or table.has_left_the_game)
            if before and is_whole and _setting(before.state.game, before) == _setting(table.game, before):
                state, last_step = table.state, table.last_step or before.last_step
                plot = with_uses(before.plot, state)
                write.next_snapshot = replace(before, state=state, plot=plot, last_step=last_step)
            for receiver in _after_each_action:
                receiver(room_type, write)

        return handler

    return register


def _setting(game: Game, kept: TableSnapshot) -> list[object]:
    """What other parts of a snapshot are loaded by. The open scene's tests are always loaded."""
    cast = [(one.id, one.hidden, one.items, one.side, one.disguised) for one in game.cast]
    return [cast, planned_keys(game) - {one.key for one in kept.plot.script.tests}]
