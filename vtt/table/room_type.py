from collections.abc import Callable
from functools import cached_property

from vtt.accounts.visitors import Visitor
from vtt.campaigns.models import Campaign
from vtt.maps.board import Board
from vtt.maps.models import Token
from vtt.maps.panels import board_panels
from vtt.maps.room_types import BoardRoom
from vtt.rooms.room_types import Panels, register
from vtt.rooms.viewers import Audience, Crowd, Viewer
from vtt.table.panels.layout import Layout
from vtt.table.table import Table


@register("table")
class TableRoom(BoardRoom):
    @cached_property
    def table(self) -> Table:
        return Table(self.room, self.memory)

    def viewer(self, visitor: Visitor) -> Viewer | None:
        return self.table.viewer(visitor)

    @property
    def campaign(self) -> Campaign:
        return self.table.campaign

    @property
    def title(self) -> str:
        return self.campaign.name

    @cached_property
    def board(self) -> Board | None:
        return self.table.board()

    def may_move(self, viewer: Viewer, token: Token) -> bool:
        agent = self.table.agent_of(viewer)
        is_own = agent is not None and self.table.stored.rows[agent.id].pk == token.character_id
        return is_own or super().may_move(viewer, token)

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        play = self.campaign.play
        board = self.memory.kept(
            ("board", audience),
            lambda: board_panels(self, self.board, audience),
            as_of=(play.steps, play.map_changes),
        )
        return self._until_the_next_step(audience, lambda: self._layout.shared(audience, crowd)) | board

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        return self._until_the_next_step(viewer, lambda: self._layout.own(viewer))

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self, self.table)

    def _until_the_next_step(self, whose: Audience | Viewer, draw: Callable[[], Panels]) -> Panels:
        """Talk changes nothing but the log."""
        return self.memory.kept(("table", whose), draw, as_of=self.campaign.play.steps)
