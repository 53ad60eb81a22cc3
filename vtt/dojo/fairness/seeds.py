"""A duel's secret seed, and the dice that come from it."""

import secrets

from django.conf import settings
from django.utils.module_loading import import_string

from rules.dice.committed import SEED_BYTES, CommittedDice
from rules.dice.sources import Dice
from rules.dojo.duel import Duel, Side
from rules.dojo.record import RecordedFighter, commit
from vtt.dojo.models import Bout


def commit_to_seed(bout: Bout, duel: Duel, bots: list[bool]) -> None:
    """Before the duel has a page, so before any browser could have sent randomness for it."""
    fighters = [RecordedFighter.of(duel.fighters[side], bot=bots[side]) for side in Side]
    bout.seed = secrets.token_hex(SEED_BYTES)
    bout.commitment = commit(bout.seed, bout.room.key, duel.parry_or_dodge, fighters)


def dice_of(bout: Bout) -> Dice:
    """The counter is part of the duel's state, so a write that is rolled back takes no die with it."""
    source: type[CommittedDice] = import_string(settings.DUEL_DICE_SOURCE)
    return source(bout.seed, [bout.seats[side].randomness for side in Side], bout.duel.dice_rolled)
