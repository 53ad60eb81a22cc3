"""Which panels a table's pages have, and what each is drawn from. Nothing here reads the database."""

import zlib
from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.bears.game import Game
from rules.bears.sheet import Character, Side
from rules.bears.stats import Stat
from rules.bears.triggers import open_choices
from rules.wording.bears import stat_name
from rules.wording.lines import tell
from vtt.campaigns.models import Seat
from vtt.campaigns.models.campaign import PINNED_LENGTH
from vtt.maps.panels import board_panels
from vtt.rooms.room_types import Panels
from vtt.rooms.viewers import Audience, Crowd, Viewer
from vtt.table.auto_gm.offers import Evening
from vtt.table.auto_gm.panels import prompt_for
from vtt.table.handouts import shown_to
from vtt.table.panels.gm_script import cues_of
from vtt.table.panels.sheets import known_stats, sheet_of
from vtt.table.panels.situation import cues_to_give, follow_up_of, situation_of
from vtt.table.panels.tiles import likeness_of, marks_of
from vtt.table.panels.turn import Turn, turn_of
from vtt.table.snapshot import TableSnapshot
from vtt.table.state import Player, TableState

ANSWERS = Seat.Answers.choices

Render = Callable[..., str]  # `RoomType.panel`


def shared_panels(render: Render, snapshot: TableSnapshot, audience: Audience, crowd: Crowd) -> Panels:
    plot, game, is_gm = snapshot.plot, snapshot.state.game_for(audience), audience is Audience.GM
    situation = situation_of(snapshot.state, plot.script, audience)
    panels = {
        "situation": render("table/situation/strip.html", situation=situation),
        "in_play": render(
            "table/situation/in_play.html",
            situation=situation,
            told=game.story.told,
            is_gm=is_gm,
            cues=cues_to_give(game),
        ),
        "title": render(
            "table/title.html",
            name=plot.name,
            scene=plot.story.scene,
            mission=plot.story.mission,
            several=plot.has_several_missions,
        ),
        "present": render("table/present.html", rules=game.rules, crowd=crowd),
        "scenery": _scenery(render, plot.story.picture, game),
        "bears": _row(render, game, Side.BEARS),
        **_tiles(render, snapshot.state, audience, crowd),
        **board_panels(snapshot.board, game, audience),
    }
    if is_gm:
        return panels | _gm_panels(render, snapshot)
    if audience is Audience.SPECTATORS:
        panels["qr"] = render("table/stage/qr.html", version=plot.shown_invitation)
    return panels | {"scene": render("table/scene.html", story=plot.story)}


def own_panels(render: Render, snapshot: TableSnapshot, viewer: Viewer) -> Panels:
    table, turn = snapshot.state, turn_of(snapshot.state, viewer)
    agent, controls = table.agent_of(viewer), turn.controls
    prompt = prompt_for(Evening(snapshot), viewer) if snapshot.auto_gm and viewer.id else None
    if prompt and turn.is_gm:
        turn, controls = (
            replace(turn, headline=_("The referee is running this."), yours=False, asking=None),
            None,
        )
    # Healing is offered, not waited for, so it gives way to the referee's pause and to a hopeless chance.
    heals = bool(
        controls and controls.heal and controls.heal.best and controls.heal.best.percent and turn.yours
    )
    own_move = bool(prompt is None or (controls and (controls.heckle or (turn.yours and not controls.test))))
    if prompt and not own_move:
        own_move = heals and not (prompt.is_paused or prompt.is_ready)
        turn = replace(turn, yours=own_move)
    headline = prompt.headline if prompt and prompt.headline and not (own_move and heals) else turn.headline
    panels = {
        "handouts": render(
            "table/handouts.html", handouts=shown_to(viewer, snapshot.plot.shown_handouts), is_gm=turn.is_gm
        ),
        "chat": render(
            "table/talk/chat.html", seated=bool(viewer.id), voice=snapshot.speakers.get(viewer.id)
        ),
        "agents": _row(render, table.game_for(viewer.audience), Side.AGENTS, agent),
        "banner": render(
            "table/turn/banner.html",
            headline=headline,
            round=turn.round,
            stalemate=turn.stalemate,
            call=controls.calls[0].call if controls and controls.calls else None,
            alert=" ".join(
                turn.asking or ((controls.who, controls.prompt) if controls and turn.yours else ())
            ),
        ),
    }
    if viewer.id:
        panels["things"] = render("table/auto_gm/things.html", tests=prompt.tests[1:] if prompt else ())
    if prompt and turn.is_gm:
        return panels | {
            "turn": render("table/auto_gm/turn.html", prompt=replace(prompt, headline=""), is_gm=True)
        }
    if viewer.id:
        panels["pinned"] = render("table/pinned.html", text=snapshot.plot.pinned)
    if turn.is_gm:
        return panels | {"turn": _gm_moves(render, snapshot, turn)}
    panels["mine"] = agent.id if agent else ""
    panels["turn"] = render(
        "table/auto_gm/turn.html" if prompt else "table/turn/player.html",
        prompt=prompt and replace(prompt, headline=""),
        own_move=own_move,
        controls=controls,
        resting=turn.resting,
        needs_agent=turn.needs_agent,
        has_agent=agent is not None,
        may_pick_up=turn.may_pick_up,
    )
    player = table.player(viewer)
    return panels | (_player_panels(render, table, player, agent) if player else {})


def _scenery(render: Render, picture: str, game: Game) -> str:
    verdict = game.result and (game.victors or game.result).value
    foes_stand = game.victors is Side.AGENTS and bool(game.standing(Side.BEARS))
    return render("table/stage/scenery.html", picture=picture, verdict=verdict, foes_stand=foes_stand)


def _row(render: Render, game: Game, side: Side, own: Character | None = None) -> str:
    """Bystanders share the foes' row."""
    tiles = [(own.id, "you")] if own else []
    tiles += [(one.id, "") for one in game.side(side) if not own or one.id != own.id]
    if side is Side.BEARS:
        tiles += [(one.id, "aside") for one in game.side(Side.NEITHER)]
    return render("table/tiles/row.html", side=side.value, tiles=tiles)


def _tiles(render: Render, table: TableState, audience: Audience, crowd: Crowd) -> Panels:
    game = table.game_for(audience)
    to_act, present = {one.id for one in game.yet_to_act()}, crowd.ids
    panels: Panels = {}
    for one in game.cast:
        stats = known_stats(table, one)
        points = {"left": one.left, "full": sum(one.full.values())} if stats else {}
        panels |= {
            f"face-{one.id}": render(
                "table/tiles/face.html", who=likeness_of(table, one), audience=audience.value
            ),
            f"points-{one.id}": render("table/tiles/points.html", stats=stats, out=one.out, **points),
            f"marks-{one.id}": render("table/tiles/marks.html", marks=marks_of(table, one, to_act, present)),
        }
    return panels


def _gm_moves(render: Render, snapshot: TableSnapshot, turn: Turn) -> str:
    script, game = snapshot.plot.script, snapshot.state.game
    to_come = script.fights_to_come(game) if turn.ready else []
    # If any of a fight's foes are at the table already, the GM has the cast that they want.
    here = {one.id for one in game.side(Side.BEARS)}
    planned = [one for one in to_come if here.isdisjoint(one.ids)]
    return render(
        "table/turn/gm.html",
        turn=replace(turn, headline=""),
        planned=planned[:1],
        next_scene=None if turn.round else script.next_scene(game),
        choosing=not turn.round and bool(open_choices(game)),
    )


def _gm_panels(render: Render, snapshot: TableSnapshot) -> Panels:
    table, plot, step = snapshot.state, snapshot.plot, snapshot.last_step
    script = render(
        "table/script/script.html",
        campaign_pk=table.play.campaign_id,
        fight_prompt=table.prompt(table.game.encounters, Audience.GM),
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
        searches_wait=table.setup.searches_wait,
        refereed=table.setup.refereed,
        bears_play=table.setup.bears_play,
        stats=[(stat.value, stat_name(stat)) for stat in Stat],
        reserves=plot.reserves,
    )
    undone = (
        {"prompt": step.key, "line": tell(**step.title), "more": max(0, step.entry_count - 1)} if step else {}
    )
    standing = [
        (one.id, one.name, side is Side.AGENTS)
        for side in Side
        for one in table.game.standing(side)
        if one.full
    ]
    return {
        "scene": script,
        "tools": tools,
        "pin_form": render("table/pin_form.html", text=plot.pinned, longest=PINNED_LENGTH),
        "follow_up": render(
            "table/situation/follow_up.html",
            follow_up=None if table.setup.refereed else follow_up_of(table, plot.script),
        ),
        "standing": render("table/standing.html", standing=standing),
        "called": render(
            "table/called.html", calls=[(one.id, stat_name(one.stat), one.reason) for one in table.game.calls]
        ),
        "undo": render("table/undo.html", **undone),
    }


def _player_panels(render: Render, table: TableState, player: Player, agent: Character | None) -> Panels:
    speed_skill = bool(agent and Stat.SPEED in agent.skills)
    return {
        "tools": render("table/own_sheet.html", sheet=agent and sheet_of(table, agent)),
        "answers": render("table/answers.html", chosen=player.answers, answers=ANSWERS, skilled=speed_skill),
    }


def _sheets_version(game: Game) -> int:
    """Between fights, a page fetches its forecasts by itself, and again whenever this changes."""
    if game.encounter:
        return 0
    sheets = [(one.id, one.stats, one.skills, one.items, one.hidden, one.side) for one in game.cast]
    marks = [(one.now.modifiers, one.now.skips) for one in game.cast]
    story = game.script.triggers, game.story.waiting, game.story.counts, sorted(game.story.facts)
    return zlib.crc32(repr((game.rules, sheets, marks, story)).encode())
