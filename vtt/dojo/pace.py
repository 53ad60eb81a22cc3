"""How long the dojo waits: between dice, for suspense, and for people who have gone quiet."""

from django.conf import settings

from rules.dojo.duel import Duel, Phase
from rules.dojo.rolls import chance_to_fall

OPENING = 6.0  # long enough to size the fighters up and call a winner
BETWEEN_DUELS = 6.0
FLURRY = 0.8  # before a die that can end nothing
AFTER_A_BLOW = 2.0  # to take in what it did
# Each wait is longer by so many seconds if a blow that got through would be sure to end the duel.
SUSPENSE = {Phase.DEFENCE: 0.9, Phase.DAMAGE: 2.1}
DAMAGE = 2.0

# These are in real seconds, whatever the pace. So is `settings.DOJO_MOVE_SECONDS`.
TO_ARRIVE = 60.0
TO_MOVE_AGAIN = 8.0  # for somebody whose last move the clock made
LAPSES_ALLOWED = 3


def beat(before: Duel, after: Duel) -> float:
    """The wait between the die that led to `after` and the next. It depends on nothing unseen."""
    if before.phase is Phase.DAMAGE:
        return scaled(AFTER_A_BLOW)
    wait = DAMAGE if after.phase is Phase.DAMAGE else FLURRY
    return scaled(wait + SUSPENSE.get(after.phase, 0) * chance_to_fall(after, after.turn))


def scaled(seconds: float) -> float:
    return seconds * float(settings.DOJO_PACE)
