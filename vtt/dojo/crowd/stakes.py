"""What a call on a duel wins or loses. The odds set the stakes, so neither fighter is the better bet."""

from dataclasses import dataclass

from django.db.models import F

from rules.dojo.duel import Ending, Side
from vtt.dojo.crowd.models import Pundit
from vtt.dojo.models import Bout
from vtt.dojo.view_models import BoutView

POT = 100


@dataclass(frozen=True)
class Stakes:
    if_right: int
    risked: int


def stakes(bout: BoutView, side: Side) -> Stakes:
    risked = round(POT * bout.corners[side].expected)
    return Stakes(POT - risked, risked)


def payout(bout: BoutView, side: Side) -> int | None:
    """None unless the dice decided it: the odds say nothing of who will yield or walk away."""
    if bout.duel.ending is not Ending.KNOCKDOWN:
        return None
    return stakes(bout, side).if_right if bout.duel.winner is side else -stakes(bout, side).risked


def settle(bout: Bout) -> None:
    for side in Side:
        if (points := payout(BoutView.of(bout), side)) is not None:
            Pundit.objects.filter(calls__bout=bout, calls__side=side).update(
                points=F("points") + points,
                settled=F("settled") + 1,
                right=F("right") + int(bout.duel.winner is side),
            )
