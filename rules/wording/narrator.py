"""The bear table's narrator: how an event is acted out, and a line to go with it.

The referee's events name characters, and two can share a name. So the table stores `staged` events.
"""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext

from rules.bears.actions import Action, Aim, Attack
from rules.bears.game import Blow, Game
from rules.bears.gear import Use
from rules.bears.kinds import KINDS
from rules.bears.sheet import Character, Side
from rules.bears.stats import Stat
from rules.events import Event
from rules.wording.lines import Args, tell
from rules.wording.narration import NARRATION
from rules.wording.stock import stock_name
from rules.wording.weapons import Weapon, weapon_of

GRAVE_WOUND = 3  # points

_BEATS = {
    "bears.attacked": "swing",
    "bears.dodged": "dodge",
    "bears.watched": "watch",
    "bears.boosted": "boost",
    "bears.healed": "heal",
    "bears.tested": "test",
    "bears.passed": "pass",
    "bears.wounded": "hurt",
    "bears.mended": "mended",
    "bears.out": "out",
    "bears.revived": "revived",
    "bears.entered": "entered",
    "bears.revealed": "entered",
    "bears.fled": "fled",
    "bears.stunt": "stunt",
    "bears.heckled": "heckle",
    "bears.skipped": "skipped",
    "bears.harmed": "harmed",
    "bears.got_up": "got_up",
    "bears.changed_sides": "turned",
    "bears.unmasked": "unmasked",
}
_ENDINGS = {"agents": "won", "bears": "lost", None: "ended"}


def staged(event: Event, before: Game, after: Game, action: Action | None = None) -> Event:
    """The event with the arguments that acting it out needs. None depends on a hidden bear or a disguise."""
    if event.secret:
        return event
    if event.code in ("bears.started", "bears.ended"):
        foes = [one for one in after.side(Side.BEARS) if not one.hidden]
        stand = {"foes_stand": True} if event.args.get("winner") and any(one.active for one in foes) else {}
        return replace(event, args={**event.args, "bear": _are_bears(foes), **stand})
    if event.code not in _BEATS:
        return event
    cast = [after.find(id) or before[id] for id in event.about]
    if event.code == "bears.dodged" and isinstance(before.pending, Blow):
        cast.append(before[before.pending.attacker])
    cast = [one for one in cast if not one.hidden]
    added: dict[str, object] = {role: one.id for role, one in zip(("who", "whom"), cast, strict=False)}
    added["bear"] = _are_bears([one for one in cast if one.kind])
    if cast and cast[0].kind and cast[0].side is Side.AGENTS:
        added["ally"] = True
    if event.code == "bears.attacked" and isinstance(action, Attack):
        attacker = before[action.by]
        item = attacker.item(action.claim.item) if action.claim.item and not attacker.masked else None
        shot = bool(item and item.use is Use.RANGED and action.claim.stat is not Stat.POWER)
        added |= {"item": item.name if item else "", "holds": weapon_of(item).value, "shot": shot}
    return replace(event, args={**event.args, **added})


def beat_of(code: str, args: Args) -> str | None:
    """What the stage does for an event, if anything."""
    if code == "bears.started":
        return "ambush" if args["ambush"] else "start"
    if code == "bears.ended":
        return "truce" if args.get("truce") else _ENDINGS[args["winner"]]
    if code == "bears.walkover":
        return "walkover"
    if "who" not in args:
        return None
    if code == "bears.stunt" and args["aim"] != Aim.OTHER:
        return str(args["aim"])
    if args.get("gave_up"):
        return "gave_up"
    return "shoot" if args.get("shot") else _BEATS.get(code)


def points_moved(args: Args) -> int:
    """By a wound or by healing."""
    return sum(abs(new - old) for _, old, new in args.get("changes", ()))


def narrate(code: str, args: Args, turn: int) -> str:
    """A line for an event that has a beat. Lines are taken by `turn`, so close turns give different ones."""
    if code == "bears.tested" and (args["reason"] or args["sought"]):
        line = tell(code, args)
        words = f"{args['name']}: {args['reason']} —" if args["reason"] else line.text
        return f"{words} {line.verdict}"
    if args.get("words"):
        # A player's own words are shown beside their figure, so they need only the bare facts.
        line = tell(code, {**args, "words": ""})
        return f"{line.text} {line.verdict or args['words']}"
    lines = lines_for(code, args)
    return gettext(lines[turn % len(lines)]) % {**args, "item": stock_name(args.get("item", ""))}


def lines_for(code: str, args: Args) -> list[str]:
    beat = beat_of(code, args)
    if code == "bears.attacked":
        occasion = "hit" if args["success"] else "miss"
    elif code == "bears.revealed":
        occasion = "revealed"
    elif beat == "turned":
        occasion = f"joins_{args['side']}"
    elif beat == "won" and args.get("foes_stand"):
        occasion = "won_on_points"
    else:
        occasion = f"{beat}" if args.get("success", True) else f"{beat}_fails"
    traits = ("", *(f":{trait}" for trait in _traits(code, args)))
    return [line for trait in traits for line in NARRATION.get(occasion + trait, ())]


def _traits(code: str, args: Args) -> list[str]:
    if "side" not in args:
        return ["bears"] if args.get("bear") else []
    is_agent = args["side"] == Side.AGENTS and not args.get("ally")
    actor = "agent" if is_agent else "bear" if args["bear"] else "goon"
    traits = [actor]
    if actor == "agent" and "whom" in args:
        traits.append("at_bear" if args["bear"] else "at_goon")
    if code == "bears.attacked":
        traits.append(_manner(args, actor))
    elif code == "bears.wounded" and "changes" in args:
        traits.append("grave" if points_moved(args) >= GRAVE_WOUND else "slight")
    elif code == "bears.watched" and "other" not in args:
        traits.append("shadows")
    elif code == "bears.healed":
        traits.append("another" if "other" in args else "self")
    return traits


def _manner(args: Args, actor: str) -> str:
    if args["holds"] == Weapon.NONE:
        return "maul" if actor == "bear" else "fists"
    if args["holds"] == Weapon.GUN:
        return "gun" if args["shot"] else "club"
    return "thrown" if args["shot"] else str(args["holds"])


def _are_bears(foes: Sequence[Character]) -> bool:
    """A GM's own kind may be anything, such as a mafioso. So may somebody who is masked."""
    return bool(foes) and all(one.kind in KINDS.values() and not one.masked for one in foes)
