"""Checks a dice record: the commitment, each die, and the whole duel played again through the rules."""

from rules import limits
from rules.dice.committed import CommittedDice
from rules.dice.sources import FACES, ListedDice
from rules.dojo.actions import Action, Forfeit, Instruct, Order, Roll, Yield
from rules.dojo.duel import Duel, Ending, Side, begin
from rules.dojo.exchange import Move
from rules.dojo.fighters import Fighter, Size, Species
from rules.dojo.record import DiceRecord, RecordedFighter, RecordedOutcome, RecordedRoll, commit, opening_seal
from rules.dojo.turns import act, moves

OPENING = 0
_SIDES = {Side.CHALLENGER: "the challenger", Side.OPPONENT: "the opponent", None: "nobody"}


class Discrepancy(Exception):
    """The first entry of a record that doesn't hold."""

    def __init__(self, entry: int, cause: str) -> None:
        super().__init__(f"entry {entry}: {cause}")
        self.entry = entry
        self.cause = cause


def audit(record: DiceRecord, kept_commitment: str | None = None) -> Duel:
    """The duel as it ended, or a `Discrepancy`."""
    duel = _open(record, kept_commitment)
    dice = CommittedDice(record.seed, [fighter.randomness for fighter in record.fighters])
    seal = record.seal
    for number, roll in enumerate(record.rolls, 1):
        _check_number(roll, number)
        duel = _roll(duel, roll, dice.roll())
        seal = _check_seal(roll, seal)
    _check_number(record.outcome, len(record.rolls) + 1)
    duel = _end(duel, record.outcome)
    _check_seal(record.outcome, seal)
    return duel


def _open(record: DiceRecord, kept_commitment: str | None) -> Duel:
    if kept_commitment not in (None, record.commitment):
        raise Discrepancy(OPENING, "the commitment is not the one that you kept")
    if record.bruises != (record.version > 1):
        raise Discrepancy(OPENING, "a record is of version 2 if it has bruises, and otherwise of version 1")
    if (
        commit(record.seed, record.duel, record.parry_or_dodge, record.fighters, record.bruises)
        != record.commitment
    ):
        raise Discrepancy(OPENING, "the seed, the fighters and the terms are not those of the commitment")
    if opening_seal(record.commitment, record.fighters) != record.seal:
        raise Discrepancy(OPENING, "the names and the randomness are not those that were sealed")
    challenger, opponent = (_fighter(record.fighters[side], _SIDES[side]) for side in Side)
    return begin(challenger, opponent, parry_or_dodge=record.parry_or_dodge, bruises=record.bruises)[0]


def _fighter(recorded: RecordedFighter, called: str) -> Fighter:
    if recorded.bot and recorded.randomness:
        # The server could have chosen it last, and so have chosen the dice.
        raise Discrepancy(OPENING, f"{called} is a bot, and a bot may add no randomness")
    if recorded.sharpness not in FACES or recorded.size not in list(Size):
        raise Discrepancy(OPENING, f"{called} has a sharpness or a size that the rules don't know")
    if abs(recorded.speed) > limits.MODIFIER:
        raise Discrepancy(OPENING, f"{called} has a speed that no species can have")
    species = Species(recorded.species, recorded.speed, Size(recorded.size))
    return Fighter(called, species, recorded.weapon, recorded.sharpness)


def _roll(duel: Duel, roll: RecordedRoll, face: int) -> Duel:
    if duel.over:
        raise Discrepancy(roll.number, "the duel was over before this roll")
    if roll.face != face:
        raise Discrepancy(roll.number, f"the die is recorded as {roll.face}, but the seed gives {face}")
    if roll.side != duel.turn or roll.move not in moves(duel):
        due = " or ".join(moves(duel))
        raise Discrepancy(roll.number, f"the rules call for {_SIDES[duel.turn]}'s {due} here")
    return act(duel, Roll(duel.turn, Move(roll.move)), ListedDice([face]))[0]


def _end(duel: Duel, outcome: RecordedOutcome) -> Duel:
    if not duel.over:
        duel = act(duel, _interruption(outcome), ListedDice([]))[0]
    if (outcome.ending, outcome.winner) != (duel.ending, duel.winner):
        raise Discrepancy(
            outcome.number, f"by the rules the ending is {duel.ending}, and {_SIDES[duel.winner]} wins"
        )
    return duel


def _interruption(outcome: RecordedOutcome) -> Action:
    """What ended a duel that the dice had not."""
    loser = Side.CHALLENGER if outcome.winner else Side.OPPONENT
    interruptions: dict[str, Action] = {
        Ending.YIELDED: Yield(loser),
        Ending.FORFEITED: Forfeit(frozenset({loser})),
        Ending.ABANDONED: Forfeit(frozenset(Side)),
        Ending.STOPPED: Instruct("", Order.STOP),
    }
    if outcome.ending not in interruptions:
        raise Discrepancy(outcome.number, "nobody is down yet: a roll is missing, or the ending is wrong")
    return interruptions[outcome.ending]


def _check_number(entry: RecordedRoll | RecordedOutcome, number: int) -> None:
    if entry.number != number:
        raise Discrepancy(number, f"missing or out of order: the entry here is numbered {entry.number}")


def _check_seal(entry: RecordedRoll | RecordedOutcome, previous: str) -> str:
    if entry.seal != entry.seal_after(previous):
        raise Discrepancy(entry.number, "it is not what was sealed")
    return entry.seal
