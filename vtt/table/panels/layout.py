"""Which panels a table's pages have, and what each is drawn from. Nothing here reads the database."""

import zlib
from collections.abc import Callable
from typing import NamedTuple

from rules.bears.choices import receivers
from rules.bears.game import Game
from rules.bears.gear import Item
from rules.bears.sheet import Character, Side
from rules.bears.stats import Stat
from rules.wording.bears import stat_name
from rules.wording.lines import tell
from vtt.campaigns.models import Seat
from vtt.campaigns.models.cast import MAFIOSO
from vtt.maps.panels import board_panels
from vtt.rooms.room_types import Panels
from vtt.rooms.viewers import Audience, Crowd, Viewer
from vtt.table.panels.gm_script import cues_of
from vtt.table.panels.sheets import sheet_of
from vtt.table.panels.turn import turn_of
from vtt.table.snapshot import TableSnapshot
from vtt.table.state import TableState

ANSWERS = Seat.Answers.choices

Render = Callable[..., str]  # `RoomType.panel`


class Holder(NamedTuple):
    id: str
    name: str
    items: tuple[Item, ...] = ()


def shared_panels(render: Render, snapshot: TableSnapshot, audience: Audience, crowd: Crowd) -> Panels:
    plot, game, is_gm = snapshot.plot, snapshot.state.game_for(audience), audience is Audience.GM
    panels = {
        "title": render("table/title.html", name=plot.name, rules=game.rules, crowd=crowd),
        "handouts": render("table/handouts.html", handouts=plot.shown_handouts, is_gm=is_gm),
        **_sheets(render, snapshot.state, audience, crowd),
        **board_panels(snapshot.board, game, audience),
    }
    if is_gm:
        return panels | _gm_panels(render, snapshot)
    # Players need the room for their buttons. Onlookers have none.
    folded = game.encounter is not None and audience is Audience.PLAYERS
    return panels | {"scene": render("table/scene.html", story=plot.story, folded=folded), "undo": ""}


def own_panels(render: Render, snapshot: TableSnapshot, viewer: Viewer) -> Panels:
    table, turn = snapshot.state, turn_of(snapshot.state, viewer)
    chat = render("table/talk/chat.html", seated=bool(viewer.id), voice=snapshot.speakers.get(viewer.id))
    if viewer.audience is Audience.GM:
        gm_turn = render(
            "table/turn.html",
            turn=turn,
            planned=snapshot.plot.script.fights_to_come(table.game) if turn.lacks_bears else [],
            campaign_pk=table.play.campaign_id,
            sheets=_sheets_version(table.game),
        )
        return {"chat": chat, "turn": gm_turn}
    agent = table.agent_of(viewer)
    return {
        "chat": chat,
        "turn": render("table/turn.html", turn=turn),
        "mine": agent.id if agent else "",
        "tools": _player_tools(render, table, viewer, agent),
    }


def _sheets(render: Render, table: TableState, audience: Audience, crowd: Crowd) -> Panels:
    game, is_gm = table.game_for(audience), audience is Audience.GM
    panels: Panels = {}
    for side in Side:
        sheets = {
            f"slot-{one.id}": render("table/sheet.html", sheet=sheet_of(table, game, one, crowd), is_gm=is_gm)
            for one in game.side(side)
        }
        has_mafiosi = any(table.roles[one.id].picture == MAFIOSO for one in game.side(side))
        folder = render(
            "table/sheets.html", side=side.value, slots=list(sheets), is_gm=is_gm, has_mafiosi=has_mafiosi
        )
        panels |= {side.value: folder, **sheets}
    return panels


def _gm_panels(render: Render, snapshot: TableSnapshot) -> Panels:
    table, plot, step = snapshot.state, snapshot.plot, snapshot.last_step
    script = render(
        "table/gm_scene.html",
        story=plot.story,
        script=plot.script,
        cues=cues_of(table, plot.script),
        sheets=_sheets_version(table.game),
    )
    tools = render(
        "table/gm_tools.html",
        campaign_pk=table.play.campaign_id,
        rules=table.game.rules,
        bears_answer=table.setup.bears_answer,
        bears_play=table.setup.bears_play,
        standing=[
            (one.id, one.name, side is Side.AGENTS) for side in Side for one in table.game.standing(side)
        ],
        stats=[(stat.value, stat_name(stat)) for stat in Stat],
        reserves=plot.reserves,
    )
    undo = step and render(
        "table/undo.html", prompt=step.key, line=tell(**step.title), more=max(0, step.entry_count - 1)
    )
    return {"scene": script, "tools": tools, "undo": undo or ""}


def _player_tools(render: Render, table: TableState, viewer: Viewer, agent: Character | None) -> str:
    if (player := table.player(viewer)) is None:
        return ""
    others = receivers(table.game_for(viewer.audience), agent) if agent else []
    return render(
        "table/player_tools.html",
        chosen=player.answers,
        answers=ANSWERS,
        who=agent and Holder(agent.id, agent.name, agent.items),
        speed_skill=bool(agent and Stat.SPEED in agent.skills),
        receivers=[Holder(one.id, one.name) for one in others],
    )


def _sheets_version(game: Game) -> int:
    """Between fights, a page fetches its forecasts by itself, and again whenever this changes."""
    if game.encounter:
        return 0
    sheets = [(one.id, one.stats, one.skills, one.items, one.hidden) for one in game.cast]
    return zlib.crc32(repr((game.rules, sheets)).encode())
