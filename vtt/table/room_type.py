from collections.abc import Callable
from dataclasses import replace

from django.utils.functional import cached_property

from rules.bears.actions import Reveal
from vtt.accounts.visitors import Visitor
from vtt.campaigns.models.campaign import TABLE
from vtt.maps.board import Board
from vtt.maps.models import Token
from vtt.maps.room_types import BoardRoom
from vtt.maps.snapshot import snapshot_of
from vtt.rooms.models import Room
from vtt.rooms.room_types import Panels, register
from vtt.rooms.viewers import Audience, Crowd, Viewer
from vtt.rooms.writes import Write
from vtt.table.access import TableAccess
from vtt.table.panels import layout
from vtt.table.snapshot import TableSnapshot, load_snapshot
from vtt.table.state import TableState
from vtt.table.table import Table
from vtt.table.undo.steps import allow_for_outside_change, step

_while_watched: list[Callable[[Room], None]] = []
while_watched = _while_watched.append  # a decorator


@register(TABLE)
class TableRoom(BoardRoom):
    is_the_referees = False  # the action that it serves is one of several that the referee is playing

    @classmethod
    def watched(cls, room: Room) -> None:
        for receiver in _while_watched:
            receiver(room)

    @cached_property
    def table(self) -> Table:
        return Table(self.room)

    @cached_property
    def snapshot(self) -> TableSnapshot:
        return load_snapshot(self.table)

    @cached_property
    def board(self) -> Board | None:
        return self.table.board()

    @property
    def state(self) -> TableState:
        """For a reader that needs no more than this, and so shouldn't load a whole snapshot."""
        return self.snapshot.state if "snapshot" in vars(self) else self.table.state

    @property
    def title(self) -> str:
        return self.table.campaign.name

    def viewer(self, visitor: Visitor) -> Viewer | None:
        return self._access.viewer(visitor)

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        return layout.shared_panels(self.panel, self.snapshot, audience, crowd)

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        return layout.own_panels(self.panel, self.snapshot, viewer)

    def start_move(self, write: Write) -> TableSnapshot | None:
        """Play on the kept snapshot, if there is one, instead of reading the game from its rows."""
        before: TableSnapshot | None = write.snapshot
        self.table = Table(self.room, before.state if before else None)
        return before

    def may_move(self, viewer: Viewer, token: Token) -> bool:
        state = self.table.state
        agent = state.agent_of(viewer)
        return bool(agent and state.roles[agent.id].pk == token.character_id) or super().may_move(
            viewer, token
        )

    def change_map(self, write: Write, change: Callable[[], list[str]], is_move: bool) -> None:
        before = self.start_move(write)
        if found := change():
            self.reveal(write, found)
        elif is_move and before and self.board:
            write.next_snapshot = replace(before, board=snapshot_of(self.board, before.board))

    def reveal(self, write: Write, ids: list[str]) -> None:
        with step(self.table, write):
            self.table.play(write, *map(Reveal, ids))

    def after_edit(self, write: Write) -> None:
        table = self.table
        if (scene := table.campaign.play.scene) and scene.archived:
            write.log("table.briefing")
            table.open_scene(write, None)
        table.set_out_tokens()
        table.reveal_those_in_sight(write)
        if table.game.pending or table.game.encounter or table.game.story.due:
            table.play(write)
        allow_for_outside_change(table.campaign, write)

    @cached_property
    def _access(self) -> TableAccess:
        return TableAccess(self.room)
