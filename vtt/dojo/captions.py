"""What a duel's page says about the state of play. Every number in it comes from the rules."""

from dataclasses import dataclass

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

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

NAME_IN_A_BANNER = 18  # characters, so that what follows the name still fits on a phone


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


def corner(bout: BoutView, duel: Duel, side: Side) -> CornerCaption:
    """`duel` is any moment of the bout."""
    in_series, bruises = bout.best_of > 1, duel.bruised[side]
    fighter, speed, lost = duel.fighters[side], duel.speed(side), duel.winner is side.other
    conditions = [
        ("winded", _("Winded"), duel.winded is side and not duel.over),
        ("off-balance", _("Off balance"), side in duel.off_balance and not duel.over),
        (
            "bruised",
            ngettext("%(count)s bruise", "%(count)s bruises", bruises) % {"count": bruises},
            bruises and not duel.over,
        ),
        ("winner", _("Takes the duel") if in_series else _("Winner"), duel.winner is side),
        ("winner", _("Takes the series"), in_series and duel.over and bout.series_winner is side),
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


def _series_result(bout: BoutView, reader: Side | None, called: dict[Side, str]) -> str:
    assert bout.series_winner is not None
    winner, duel = bout.series_winner, bout.duel
    names = {"name": called[winner], "other": called[winner.other]}
    won = _("You win the series.") if winner is reader else _("%(name)s wins the series.") % names
    if bout.conceded is not None:
        return won + " " + _("%(other)s concedes.") % names
    return won + " " + _("%(other)s forfeits.") % names if duel.ending is Ending.FORFEITED else won


def turn(bout: BoutView, reader: Side | None) -> str:
    """Whose turn it is, or why it is nobody's. `reader` is a fighter who is to be addressed as such."""
    duel, absent = bout.duel, bout.absent
    called = {
        side: Truncator(name).chars(NAME_IN_A_BANNER) for side, name in zip(Side, billing(bout), strict=True)
    }
    if bout.best_of > 1 and bout.series_winner is not None:
        return _series_result(bout, reader, called)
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
