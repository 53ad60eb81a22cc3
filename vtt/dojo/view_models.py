"""Frozen copies of the dojo's rows, which snapshots hold and panels are drawn from."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Self

from django.urls import reverse

from rules.dojo.duel import Duel, Side
from rules.dojo.fighters import Fighter, Species
from rules.wording.bots import BOT_MARK, bot_name
from vtt.dojo.models import Bout, Challenge, Corner, Member, Terms, versus
from vtt.rooms.snapshots import copy_of
from vtt.rooms.viewers import viewer_id


@dataclass(frozen=True)
class MemberView:
    key: str
    name: str
    is_bot: bool
    species: Species
    weapon: str | None
    todays_die: int | None

    @classmethod
    def of(cls, member: Member) -> Self:
        return copy_of(member, cls, species=member.species.for_rules(), weapon=member.weapon_name)

    def __str__(self) -> str:
        return f"{self.name} {BOT_MARK}" if self.is_bot else self.name


@dataclass(frozen=True)
class ChallengeView:
    key: str
    challenger: MemberView
    opponent_key: str | None
    opponent_name: str
    terms: Terms

    @classmethod
    def of(cls, challenge: Challenge) -> Self:
        key, name = (challenge.opponent.key, challenge.opponent.name) if challenge.opponent else (None, "")
        challenger = MemberView.of(challenge.challenger)
        return copy_of(challenge, cls, challenger=challenger, opponent_key=key, opponent_name=name)


@dataclass(frozen=True)
class DuelLink:
    """A duel as other pages name it. No die but the last changes it."""

    key: str
    fighters: tuple[Fighter, Fighter]
    exhibition: bool
    in_tournament: bool
    over: bool
    winner: Side | None  # none if it ended before its first die, since then it doesn't count

    @classmethod
    def of(cls, bout: Bout) -> Self:
        duel = bout.duel
        winner = duel.winner if duel.dice_rolled else None
        return cls(bout.room.key, duel.fighters, bout.exhibition, bout.in_tournament, duel.over, winner)

    def __str__(self) -> str:
        return versus(self.fighters)

    @property
    def url(self) -> str:
        return reverse("duel", args=[self.key])

    @property
    def winner_name(self) -> str | None:
        return None if self.winner is None else bot_name(self.fighters[self.winner].name)


@dataclass(frozen=True)
class CornerView:
    viewer_id: str
    member_key: str
    is_bot: bool
    randomness: str
    expected: float
    wants_rematch: bool
    attacks_at_once: bool
    defends_with: str
    colour: str

    @classmethod
    def of(cls, corner: Corner) -> Self:
        member = corner.member
        theirs = {
            name: getattr(member, name) for name in ("is_bot", "attacks_at_once", "defends_with", "colour")
        }
        return copy_of(corner, cls, viewer_id=viewer_id(member.person_id), member_key=member.key, **theirs)


@dataclass(frozen=True)
class BoutView:
    """All that anybody may know of a bout: neither the seed nor a declared move is here."""

    link: DuelLink
    duel: Duel
    corners: tuple[CornerView, ...]  # by side
    best_of: int
    score: tuple[int, ...]
    series_goes_on: bool
    series_winner: Side | None
    conceded: int | None
    commitment: str
    absent: frozenset[Side]
    decided: bool
    began: datetime
    ended: datetime | None
    clock_runs_out: datetime | None

    @classmethod
    def of(cls, bout: Bout) -> Self:
        link, corners = DuelLink.of(bout), tuple(CornerView.of(bout.seats[side]) for side in Side)
        return copy_of(
            bout, cls, link=link, corners=corners, score=tuple(bout.score), decided=bool(bout.decided)
        )

    @property
    def colours(self) -> tuple[str, str]:
        """Never the same for both. A choice outranks a corner's own, and the challenger's the opponent's."""
        first, second = (corner.colour for corner in self.corners)
        first = first or ("indigo" if second == "vermilion" else "vermilion")
        if second in ("", first):
            second = "vermilion" if first == "indigo" else "indigo"
        return first, second

    def side_of(self, who: str) -> Side | None:
        return next((side for side in Side if self.corners[side].viewer_id == who), None)


class Lines(NamedTuple):
    """What a fighter says on the mat."""

    entering: str = ""
    winning: str = ""
    losing: str = ""


def before_first_die(duel: Duel) -> bool:
    return not (duel.dice_rolled or duel.over)
