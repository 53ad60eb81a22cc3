"""What a duel's page says about the state of play. Every number in it comes from the rules."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.dojo.actions import Roll
from rules.dojo.duel import Duel, Ending, Phase, Side
from rules.dojo.exchange import Move
from rules.dojo.fighters import Fighter
from rules.dojo.modifiers import total
from rules.dojo.odds import best_move, worth
from rules.dojo.turns import Choice, formality
from rules.wording.bots import BOT_MARK, bot_name
from rules.wording.dojo import MOVES, reasons, signed
from vtt.dojo.view_models import BoutView


@dataclass(frozen=True)
class CornerCaption:
    fighter: Fighter
    speed: str
    speed_reasons: list[str]
    to_move: bool
    conditions: dict[str, str]  # a class for the stylesheet, and the word for it


@dataclass(frozen=True)
class Way:
    """A button that rolls."""

    move: Move
    prompt: str
    label: str
    working: str
    percent: int
    worth: float  # the chance to win the duel on choosing it, in per cent
    best: bool


def billing(bout: BoutView) -> list[str]:
    """What each side is called in the ring, where a bot wears a badge instead of the mark in its name."""
    full = [bout.duel.name(side) for side in Side]
    short = [
        full[side].removesuffix(f" {BOT_MARK}") if bout.corners[side].is_bot else full[side] for side in Side
    ]
    return list(map(bot_name, full if short[0].casefold() == short[1].casefold() else short))


def corner(duel: Duel, side: Side) -> CornerCaption:
    fighter, speed, lost = duel.fighters[side], duel.speed(side), duel.winner is side.other
    conditions = [
        ("winded", _("Winded"), duel.winded is side and not duel.over),
        ("off-balance", _("Off balance"), side in duel.off_balance and not duel.over),
        ("winner", _("Winner"), duel.winner is side),
        ("down", _("Down"), lost and duel.ending is Ending.KNOCKDOWN),
        ("yielded", _("Yielded"), lost and duel.ending is Ending.YIELDED),
        ("yielded", _("Forfeit"), lost and duel.ending is Ending.FORFEITED),
    ]
    return CornerCaption(
        fighter,
        signed(total(speed)),
        reasons(speed, fighter.species.name),
        to_move=duel.turn is side and not duel.over,
        conditions={name: word for name, word, holds in conditions if holds},
    )


def way(duel: Duel, choice: Choice) -> Way:
    assert isinstance(choice.action, Roll)
    move = choice.action.move
    working = [_("needs %(needs)s") % {"needs": choice.needs}, *reasons(choice.modifiers)]
    percent = round(100 * (choice.chance or 0))
    to_win, best = float(100 * worth(duel, move)), move is best_move(duel)
    return Way(move, choice.prompt, _(MOVES[move]), ", ".join(working), percent, to_win, best)


def turn(duel: Duel, reader: Side | None, absent: Collection[Side] = ()) -> str:
    """Whose turn it is, or why it is nobody's. `reader` is a fighter who is to be addressed as such."""
    called = {side: bot_name(duel.name(side)) for side in Side}
    if duel.winner is not None:
        return _("You win.") if duel.winner is reader else _("%(name)s wins.") % {"name": called[duel.winner]}
    if duel.ending is Ending.ABANDONED:
        return _("Neither fighter came. There is no result.")
    if duel.over:
        return _("The instructor stopped the duel. There is no result.")
    names = {"name": called[duel.turn], "other": called[duel.turn.other]}
    if duel.paused:
        return _("Paused by the instructor. %(name)s is next.") % names
    if absent:
        return _("Waiting for %(names)s to come to the mat.") % {
            "names": ", ".join(called[side] for side in sorted(absent))
        }
    if duel.phase is Phase.ROLL_OFF:
        return _("Rolling to see who starts.")
    if formality(duel):
        return (
            _("Can %(name)s stay up?") if duel.phase is Phase.DAMAGE else _("%(name)s to defend.")
        ) % names
    yours = duel.turn is reader
    if duel.phase is Phase.DEFENCE:
        return (_("Your turn: parry or dodge?") if yours else _("%(name)s to parry or dodge.")) % names
    if duel.winded is not None:
        again = _("Your turn again: %(other)s is winded.") if yours else _("%(name)s to attack again.")
        return again % names
    return (_("Your turn: attack.") if yours else _("%(name)s to attack.")) % names
