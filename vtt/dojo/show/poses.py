"""How a moment looks and sounds: a pose for each fighter, and a cue for `static/dojo/show/sound.js`."""

from rules.dojo.duel import Ending, Side
from vtt.dojo.show.story import Moment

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
