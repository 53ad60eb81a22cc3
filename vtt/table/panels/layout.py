"""Which panels a table's pages have, and what each of them has to be drawn again for."""

import zlib
from functools import cached_property

from rules.bears.choices import receivers
from rules.bears.sheet import Character, Side
from rules.bears.stats import Stat
from rules.wording.bears import stat_name
from vtt.campaigns.models import Kind, Seat
from vtt.campaigns.models.cast import MAFIOSO
from vtt.rooms.room_types import Panels, RoomType
from vtt.rooms.viewers import Audience, Crowd, Viewer
from vtt.table.panels.plot import Plot, cues_of
from vtt.table.panels.sheets import sheet_of, standing_in_turn
from vtt.table.panels.turn import turn_of
from vtt.table.table import Table

OFFSTAGE_SHOWN = 100


class Layout:
    def __init__(self, room_type: RoomType, table: Table) -> None:
        self._room_type, self._table, self._campaign = room_type, table, table.campaign
        self._render, self._kept = room_type.render, room_type.memory.kept
        self._plot = self._kept("plot", lambda: Plot(table))
        self._fighting = table.game.encounter is not None

    def shared(self, audience: Audience, crowd: Crowd) -> Panels:
        panels = {side.value: self._sheets(audience, side, crowd) for side in Side}
        panels |= self._kept(("heading", audience), lambda: self._heading(audience, crowd))
        if audience is Audience.GM:
            return panels | {"tools": self._gm_tools(), "scene": self._script()}
        # Players need the room for their buttons. Onlookers have none.
        folded = self._fighting and audience is Audience.PLAYERS
        return panels | {"scene": self._kept(("scene", audience), lambda: self._scene(folded), as_of=folded)}

    def own(self, viewer: Viewer) -> Panels:
        turn = turn_of(self._table, viewer)
        if viewer.audience is Audience.GM:
            planned = self._plot.fights_to_come(self._table.game) if turn.lacks_bears else []
            return {
                "turn": self._render("table/turn.html", turn=turn, planned=planned, **self._for_forecasts)
            }
        agent = self._table.agent_of(viewer)
        return {
            "turn": self._kept(
                ("turn", viewer), lambda: self._render("table/turn.html", turn=turn), as_of=turn
            ),
            "mine": agent.id if agent else "",
            "tools": self._player_tools(viewer, agent) if viewer.id else "",
        }

    @cached_property
    def _for_forecasts(self) -> dict[str, object]:
        """Between fights, a forecast is fetched apart from the frames, and again if `sheets` changes."""
        game = self._table.game
        sheets = [(one.id, one.stats, one.skills, one.items, one.hidden) for one in game.cast]
        version = 0 if self._fighting else zlib.crc32(repr((game.rules, sheets)).encode())
        return {"campaign": self._campaign, "sheets": version}

    def _heading(self, audience: Audience, crowd: Crowd) -> Panels:
        is_gm = audience is Audience.GM
        return {
            "title": self._render("table/title.html", campaign=self._campaign, crowd=crowd),
            "handouts": self._render("table/handouts.html", handouts=self._plot.shown, is_gm=is_gm),
        }

    def _sheets(self, audience: Audience, side: Side, crowd: Crowd) -> str:
        cast = self._table.game_for(audience).side(side)
        sheets = [self._sheet(audience, one, crowd) for one in cast]

        def draw() -> str:
            has_mafiosi = any(self._table.stored.rows[one.id].picture == MAFIOSO for one in cast)
            is_gm = audience is Audience.GM
            return self._render(
                "table/sheets.html", side=side, sheets=sheets, is_gm=is_gm, has_mafiosi=has_mafiosi
            )

        return self._kept(("sheets", audience, side), draw, as_of=sheets)

    def _sheet(self, audience: Audience, character: Character, crowd: Crowd) -> str:
        game, is_gm = self._table.game_for(audience), audience is Audience.GM

        def draw() -> str:
            sheet = sheet_of(self._table, game, character, crowd)
            return self._room_type.render_remembered("table/sheet.html", sheet=sheet, is_gm=is_gm)

        return self._kept(
            ("sheet", is_gm, character.id), draw, (character, standing_in_turn(game, character))
        )

    def _scene(self, folded: bool) -> str:
        return self._render(
            "table/scene.html", scene=self._plot.scene, folded=folded, campaign=self._campaign
        )

    def _script(self) -> str:
        cues = cues_of(self._table, self._plot)
        context = {"plot": self._plot, "cues": cues, **self._for_forecasts}
        as_of = (cues, context["sheets"])
        return self._kept("script", lambda: self._render("table/gm_scene.html", **context), as_of)

    def _gm_tools(self) -> str:
        standing = [one for side in Side for one in self._table.game.standing(side)]

        def draw() -> str:
            offstage = self._campaign.cast.filter(at_table=False).select_related("kind")[:OFFSTAGE_SHOWN]
            return self._render(
                "table/gm_tools.html",
                campaign=self._campaign,
                standing=standing,
                stats=[(stat, stat_name(stat)) for stat in Stat],
                kinds=self._kept("kinds", lambda: Kind.usable_in(self._campaign)),
                offstage=self._kept("offstage", lambda: offstage),
            )

        return self._kept("gm tools", draw, as_of=[one.id for one in standing])

    def _player_tools(self, viewer: Viewer, agent: Character | None) -> str:
        others = receivers(self._table.game_for(viewer.audience), agent) if agent else []

        def draw() -> str:
            return self._render(
                "table/player_tools.html",
                seat=self._table.seat_of(viewer),
                answers=Seat.Answers.choices,
                agent=agent,
                speed_skill=agent and agent.skills.get(Stat.SPEED),
                receivers=others,
            )

        return self._kept(("player tools", viewer), draw, as_of=[one.id for one in others])
