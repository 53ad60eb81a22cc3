"""Frozen copies of the dojo's rows, which snapshots hold and panels are drawn from."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.urls import reverse

from rules.dojo.duel import Duel, Side
from rules.dojo.fighters import Fighter, Species
from rules.wording.bots import BOT_MARK, bot_name
from vtt.dojo.models import Bout, Challenge, Corner, Member, versus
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
        species = member.species.for_rules()
        return cls(member.key, member.name, member.is_bot, species, member.weapon_name, member.todays_die)

    def __str__(self) -> str:
        return f"{self.name} {BOT_MARK}" if self.is_bot else self.name


@dataclass(frozen=True)
class ChallengeView:
    key: str
    challenger: MemberView
    opponent_key: str | None
    opponent_name: str
    parry_or_dodge: bool
    best_of: int

    @classmethod
    def of(cls, challenge: Challenge) -> Self:
        opponent = challenge.opponent
        return cls(
            challenge.key,
            MemberView.of(challenge.challenger),
            opponent.key if opponent else None,
            opponent.name if opponent else "",
            challenge.parry_or_dodge,
            challenge.best_of,
        )


@dataclass(frozen=True)
class DuelLink:
    """A duel as other pages name it. No die but the last changes it."""

    key: str
    fighters: tuple[Fighter, Fighter]
    exhibition: bool
    in_tournament: bool
    over: bool
    winner: Side | None

    @classmethod
    def of(cls, bout: Bout) -> Self:
        duel = bout.duel
        return cls(bout.room.key, duel.fighters, bout.exhibition, bout.in_tournament, duel.over, duel.winner)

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

    @classmethod
    def of(cls, corner: Corner) -> Self:
        member = corner.member
        return cls(
            viewer_id(member.person_id),
            member.key,
            member.is_bot,
            corner.randomness,
            corner.expected,
            corner.wants_rematch,
            member.attacks_at_once,
            member.defends_with,
        )


@dataclass(frozen=True)
class BoutView:
    """All that anybody may know of a bout: neither the seed nor a declared move is here."""

    link: DuelLink
    duel: Duel
    corners: tuple[CornerView, ...]  # by side
    best_of: int
    score: tuple[int, ...]
    series_goes_on: bool
    commitment: str
    absent: frozenset[Side]
    decided: bool
    began: datetime
    ended: datetime | None
    clock_runs_out: datetime | None

    @classmethod
    def of(cls, bout: Bout) -> Self:
        return cls(
            DuelLink.of(bout),
            bout.duel,
            tuple(CornerView.of(bout.seats[side]) for side in Side),
            bout.best_of,
            tuple(bout.score),
            bout.series_goes_on,
            bout.commitment,
            bout.absent,
            bout.decided is not None,
            bout.began,
            bout.ended,
            bout.clock_runs_out,
        )

    def side_of(self, who: str) -> Side | None:
        return next((side for side in Side if self.corners[side].viewer_id == who), None)


def before_first_die(duel: Duel) -> bool:
    return not (duel.dice_rolled or duel.over)
