import zlib
from functools import cached_property

from rules.bears.choices import receivers
from rules.bears.sheet import Side
from rules.bears.stats import Stat
from rules.wording.bears import stat_name
from vtt.accounts.visitors import Visitor
from vtt.campaigns.models import Campaign, Kind, Seat
from vtt.maps.board import Board
from vtt.maps.models import Token
from vtt.maps.panels import board_panels
from vtt.maps.stages import BoardStage
from vtt.rooms.models import Room
from vtt.rooms.stages import Panels, stage
from vtt.rooms.viewers import Audience, Crowd, Viewer
from vtt.table.panels.plot import Plot
from vtt.table.panels.remembering import render_remembered
from vtt.table.panels.sheets import sheets_of
from vtt.table.panels.turn import turn_of
from vtt.table.table import Table

OFFSTAGE_SHOWN = 100


@stage("table")
class TableStage(BoardStage):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.table = Table(room)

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
        is_gm = audience is Audience.GM
        panels = {
            side.value: self.render(
                "table/sheets.html",
                side=side,
                sheets=[
                    render_remembered(self, "table/sheet.html", sheet=sheet, is_gm=is_gm)
                    for sheet in sheets_of(self.table, audience, side, crowd)
                ],
                is_gm=is_gm,
            )
            for side in Side
        }
        panels["title"] = self.render("table/title.html", campaign=self.table.campaign, crowd=crowd)
        panels["handouts"] = self.render("table/handouts.html", handouts=self._plot.shown, is_gm=is_gm)
        if is_gm:
            panels["tools"] = self._gm_tools()
            panels["scene"] = self.render("table/gm_scene.html", plot=self._plot, **self._for_forecasts)
        else:
            panels["scene"] = self.render(
                "table/scene.html",
                scene=self._plot.scene,
                fighting=self._plot.fighting,
                campaign=self.table.campaign,
            )
        return panels | board_panels(self, self.board, audience)

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        turn = turn_of(self.table, viewer)
        if viewer.audience is Audience.GM:
            panels = {"turn": self.render("table/turn.html", turn=turn, **self._for_forecasts)}
        else:
            panels = {"turn": render_remembered(self, "table/turn.html", turn=turn)}
            agent = self.table.agent_of(viewer)
            panels["mine"] = agent.id if agent else ""
            panels["tools"] = self._player_tools(viewer) if viewer.id else ""
        return panels

    @cached_property
    def _plot(self) -> Plot:
        return Plot(self.table)

    @cached_property
    def _for_forecasts(self) -> dict[str, object]:
        """A forecast is fetched apart from the frames, and again whenever `sheets` changes."""
        game = self.table.game
        sheets = [(one.id, one.stats, one.skills, one.items, one.hidden) for one in game.cast]
        return {"campaign": self.table.campaign, "sheets": zlib.crc32(repr((game.rules, sheets)).encode())}

    def _gm_tools(self) -> str:
        campaign = self.table.campaign
        return self.render(
            "table/gm_tools.html",
            campaign=campaign,
            standing=[one for side in Side for one in self.table.game.standing(side)],
            stats=[(stat, stat_name(stat)) for stat in Stat],
            kinds=Kind.usable_in(campaign),
            offstage=campaign.cast.filter(at_table=False).select_related("kind")[:OFFSTAGE_SHOWN],
        )

    def _player_tools(self, viewer: Viewer) -> str:
        agent = self.table.agent_of(viewer)
        return self.render(
            "table/player_tools.html",
            seat=self.table.seat_of(viewer),
            answers=Seat.Answers.choices,
            agent=agent,
            speed_skill=agent and agent.skills.get(Stat.SPEED),
            receivers=receivers(self.table.game_for(viewer.audience), agent) if agent else [],
        )
