"""Honest dice records, made with no server."""

import json
import random

from rules.dice.committed import CommittedDice
from rules.dojo.actions import Roll
from rules.dojo.duel import begin
from rules.dojo.fighters import SPECIES, Fighter
from rules.dojo.record import RecordedFighter, commit, write_up
from rules.dojo.turns import act, moves

ZOE = Fighter("Zoë", SPECIES["rabbit"], None, 3)
MARKUS = Fighter("Markus", SPECIES["equine"], "shortsword", 6)


def recorded(luck, interruption=None, after=0, bot=False, bruises=False):
    """A duel as JSON, fought out unless it is interrupted after some dice."""
    chance = random.Random(luck)
    seed, *randomness = (chance.randbytes(32).hex() for _ in range(3))
    fighters = (
        RecordedFighter.of(ZOE, bot=False, randomness=randomness[0]),
        RecordedFighter.of(MARKUS, bot=bot, randomness=randomness[1]),
    )
    duel, dice, rolls = begin(ZOE, MARKUS, bruises=bruises)[0], CommittedDice(seed, randomness), []
    while not duel.over:
        if interruption and len(rolls) == after:
            duel, _ = act(duel, interruption, dice)
            break
        roll = Roll(duel.turn, chance.choice(moves(duel)))
        duel, events = act(duel, roll, dice)
        rolls.append((roll.by.value, roll.move.value, events[0].args["die"], len(rolls) + 5))
    commitment = commit(seed, "5f3a9c01d2e4", True, fighters, bruises)
    record = write_up("5f3a9c01d2e4", duel, fighters, commitment=commitment, seed=seed, rolls=rolls)
    return json.loads(record.model_dump_json())
