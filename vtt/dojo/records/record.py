"""Which duels count, and what they add up to. Each reading takes the same few queries, however many."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext_noop

from vtt.dojo.models import Corner, Member
from vtt.dojo.records.luck import Luck, luck

RIVALS_SHOWN = 10
DUELS_SHOWN = 15


@dataclass(frozen=True)
class Belt:
    colour: str
    name: str
    wins: int  # over people


BELTS = (
    Belt("white", gettext_noop("White belt"), 0),
    Belt("yellow", gettext_noop("Yellow belt"), 1),
    Belt("orange", gettext_noop("Orange belt"), 3),
    Belt("green", gettext_noop("Green belt"), 7),
    Belt("blue", gettext_noop("Blue belt"), 15),
    Belt("purple", gettext_noop("Purple belt"), 30),
    Belt("brown", gettext_noop("Brown belt"), 60),
    Belt("black", gettext_noop("Black belt"), 100),
)


@dataclass(frozen=True)
class Rank:
    wins: int

    @property
    def belt(self) -> Belt:
        return next(belt for belt in reversed(BELTS) if belt.wins <= self.wins)

    @property
    def next_belt(self) -> Belt | None:
        return next((belt for belt in BELTS if belt.wins > self.wins), None)

    @property
    def earned(self) -> int:
        """Wins since this belt was tied."""
        return self.wins - self.belt.wins

    @property
    def to_go(self) -> int:
        return self.next_belt.wins - self.wins if self.next_belt else 0


@dataclass(frozen=True)
class Tally:
    wins: int
    losses: int


@dataclass(frozen=True)
class Record:
    tally: Tally
    rank: Rank
    won_last: bool
    streak: int  # of the latest result, won or lost
    best_streak: int
    luck: Luck
    rivals: list[tuple[Member, Tally]]
    sparring: Tally


def faced_by(member: Member) -> QuerySet[Corner]:
    """The other corner of each duel that the member has finished, exhibitions apart."""
    theirs = Corner.objects.filter(bout__corners__member=member, bout__exhibition=False)
    return theirs.filter(bout__ended__isnull=False).exclude(member=member)


def fought_by(member: Member) -> QuerySet[Corner]:
    """Those with a winner and at least one die, which leaves out every no-show."""
    return faced_by(member).filter(won__isnull=False, bout__state__dice_rolled__gt=0)


def counted_for(member: Member) -> QuerySet[Corner]:
    """Those between two people."""
    return Corner.objects.none() if member.is_bot else fought_by(member).filter(member__is_bot=False)


def tally(faced: QuerySet[Corner]) -> Tally:
    return Tally(**faced.aggregate(wins=Count("pk", Q(won=False)), losses=Count("pk", Q(won=True))))


def record_of(member: Member) -> Record:
    duels = list(counted_for(member).order_by("bout__ended", "pk").values_list("member", "won", "expected"))
    results = [not rival_won for _, rival_won, _ in duels]
    runs = [(won, len(list(run))) for won, run in groupby(results)]
    met = Counter(rival for rival, _, _ in duels)
    beaten = Counter(rival for rival, rival_won, _ in duels if not rival_won)
    most_met = [rival for rival, _ in met.most_common(RIVALS_SHOWN)]
    rivals = Member.objects.select_related("species").in_bulk(most_met)
    wins = sum(results)
    return Record(
        tally=Tally(wins, len(results) - wins),
        rank=Rank(wins),
        won_last=bool(results) and results[-1],
        streak=runs[-1][1] if runs else 0,
        best_streak=max((length for won, length in runs if won), default=0),
        luck=luck(wins, [1 - rivals_chance for _, _, rivals_chance in duels]),
        rivals=[(rivals[pk], Tally(beaten[pk], met[pk] - beaten[pk])) for pk in most_met],
        sparring=tally(fought_by(member) if member.is_bot else fought_by(member).filter(member__is_bot=True)),
    )


def latest_duels(member: Member) -> QuerySet[Corner]:
    return faced_by(member).select_related("member__species", "bout__room").order_by("-bout__ended", "-pk")
