"""Draws a moment of a duel. The live page, Dojo TV, the overlay and the replay all come through here."""

from collections.abc import Collection, Sequence

from rules.dice.sources import FACES
from rules.dojo.duel import Duel, Ending, Phase, Side
from rules.dojo.rolls import chance_to_fall
from rules.wording.lines import tell
from vtt.dojo import captions
from vtt.dojo.show.story import Moment, Story, biggest_swing, graph_points
from vtt.dojo.view_models import BoutView, Lines, before_first_die
from vtt.rooms.panel_cache import render_panel
from vtt.rooms.room_types import Panels

# The pose of whoever the event is about, and the other's. An empty one is however they were standing.
POSES = {
    "bow": ("bow", "bow"),
    "roll_off": ("", ""),
    "hit": ("strike", "brace"),
    "miss": ("miss", ""),
    "parry": ("parry", ""),
    "defend": ("parry", ""),
    "dodge": ("dodge", "wobble"),
    "through": ("stagger", "strike"),
    "glancing": ("shrug", ""),
    "winding": ("gasp", ""),
    "knockdown": ("fall", "win"),
    Ending.YIELDED: ("win", "yield"),
    Ending.FORFEITED: ("win", "absent"),
    Ending.STOPPED: ("bow", "bow"),
    Ending.ABANDONED: ("absent", "absent"),
    "paused": ("", ""),
    "resumed": ("", ""),
}


def ring_panels(bout: BoutView, story: Story, lines: Sequence[Lines]) -> Panels:
    """What everybody sees of a duel as it stands."""
    return {
        "ring": draw_ring(bout, story.moments[-1], lines, bout.absent),
        "graph": draw_graph(bout, story.moments),
    }


def draw_ring(bout: BoutView, moment: Moment, lines: Sequence[Lines], absent: Collection[Side] = ()) -> str:
    duel, names, roll = moment.duel, captions.billing(bout), moment.roll
    corners = [
        {
            "side": side.value,
            "name": names[side],
            "is_bot": bout.corners[side].is_bot,
            "caption": captions.corner(bout, duel, side),
            "colour": bout.colours[side],
            "is_dyed": bout.colours[side] == bout.corners[side].colour,
            "bruises": duel.bruised[side],
            "line": "" if side in absent else _line(moment, side, lines[side]),
            "pose": "absent" if side in absent else pose(moment, side),
            "percent": moment.percents[side],
            "chance": str(1 - moment.chance if side else moment.chance),
            "wins": bout.score[side] + (duel.winner is side),
        }
        for side in Side
    ]
    return render_panel(
        "dojo/show/ring.html",
        key=bout.link.key,
        best_of=bout.best_of,
        given_up=duel.over and (bout.conceded is not None or duel.ending is Ending.FORFEITED),
        no_result=duel.over and duel.winner is None,
        falls_on=_falls_on(duel),
        number=moment.number,
        odd=moment.number % 2,
        corners=corners,
        cue=cue(moment),
        roll=roll and tell(roll.code, roll.args),
        roller=roll and roll.args["side"],
        commentary=moment.remark.worded(names),
        notable=moment.remark.notable,
    )


def _line(moment: Moment, side: Side, lines: Lines) -> str:
    duel = moment.duel
    if duel.winner is None:
        return lines.entering if before_first_die(duel) else ""
    if duel.winner is side:
        return lines.winning
    return "" if duel.ending is Ending.FORFEITED else lines.losing


def _falls_on(duel: Duel) -> int:
    """The highest face that would end the duel, while the die that could is awaited. Otherwise 0."""
    is_awaited = duel.phase is Phase.DAMAGE and not (duel.over or duel.paused)
    return int(len(FACES) * chance_to_fall(duel, duel.turn)) if is_awaited else 0


def draw_graph(bout: BoutView, story: Sequence[Moment]) -> str:
    points, swing, names = graph_points(story), biggest_swing(story), captions.billing(bout)
    return render_panel(
        "dojo/show/graph.html",
        line=" ".join(points),
        end=points[-1].partition(",")[0],
        swing_line=f"{points[swing.before.number]} {points[swing.after.number]}" if swing else "",
        swing=swing and {"die": swing.after.duel.dice_rolled, "percents": swing.percents},
        gainer=swing and names[swing.side],
        names=names,
        colours=bout.colours,
        over=story[-1].duel.over,
        chance=str(story[-1].chance),
    )


def cue(moment: Moment) -> str:
    if moment.event is None:
        return "bow"
    args = moment.event.args
    match moment.event.code.removeprefix("dojo."):
        case "attack":
            return "hit" if args["hit"] else "miss"
        case "defence":
            return str(args["move"]) if args["stopped"] else "through"
        case "damage":
            return str(args["blow"])
        case "won":
            return str(args["ending"])
        case other:
            return other


def pose(moment: Moment, side: Side) -> str:
    actor = moment.event.args.get("side", Side.CHALLENGER) if moment.event else Side.CHALLENGER
    duel = moment.duel
    standing = "gasp" if duel.winded is side else "wobble" if side in duel.off_balance else "ready"
    return POSES[cue(moment)][side != actor] or standing
