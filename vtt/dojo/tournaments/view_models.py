"""Frozen copies of a tournament's rows: for its own page, the hall's board, and a match's last duel."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from django.db.models import Q
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from rules.dojo.bracket import Way
from rules.dojo.duel import Ending, Side
from rules.wording.bots import BOT_MARK
from vtt.dojo.models import Bout, Terms
from vtt.dojo.prospects import prospect
from vtt.dojo.records.record import Belt, Rank, Tally, counted_for, fought_by, tally
from vtt.dojo.tournaments.models import Entrant, Match, Tournament, round_name
from vtt.dojo.tournaments.standings import Caller
from vtt.dojo.view_models import DuelLink, MemberView
from vtt.rooms.snapshots import copy_of

CHAMPIONS_SHOWN = 3


@dataclass(frozen=True)
class EntrantView:
    pk: int
    name: str
    species: str
    is_bot: bool
    out: bool
    barred: bool
    streak: int
    best_streak: int
    member_key: str | None

    @classmethod
    def of(cls, row: Entrant | None) -> Self | None:
        return copy_of(row, cls, member_key=row.member and row.member.key) if row else None

    def __str__(self) -> str:
        return f"{self.name} {BOT_MARK}" if self.is_bot else self.name


@dataclass(frozen=True)
class TournamentView:
    key: str
    name: str
    status: str
    is_king: bool
    terms: Terms
    minutes: int
    starts_at: datetime | None
    ends_at: datetime | None
    one_at_a_time: bool
    paused: bool
    champion: EntrantView | None

    @classmethod
    def of(cls, one: Tournament) -> Self:
        return copy_of(one, cls, key=one.room.key, champion=EntrantView.of(one.champion))


@dataclass(frozen=True)
class Place:
    entrant: EntrantView | None
    score: int | None
    won: bool
    lost: bool


@dataclass(frozen=True)
class MatchView:
    pk: int
    round: int
    position: int
    rounds: int
    is_king: bool
    places: tuple[Place, ...]
    starts: datetime | None
    waits_until: datetime | None
    way: str
    has_winner: bool
    live: DuelLink | None
    replays: tuple[DuelLink, ...]

    @classmethod
    def of(cls, match: Match) -> Self:
        tournament, bouts, running = match.tournament, match.bouts, match.tournament.is_running
        last = bouts[-1] if bouts else None
        places = tuple(
            Place(
                EntrantView.of(match.pair.get(side)),
                last.score_now[side] if last and last.best_of > 1 and match.way != Way.FORFEIT else None,
                won=match.winning_side == side,
                lost=bool(match.way) and match.winning_side != side,
            )
            for side in Side
        )
        return cls(
            match.pk,
            match.round,
            match.position,
            tournament.rounds,
            tournament.is_king,
            places,
            match.starts if running else None,
            match.waits_until if running else None,
            match.way,
            match.winning_side is not None,
            DuelLink.of(last) if last and running and match.is_on_the_mat else None,
            tuple(DuelLink.of(bout) for bout in bouts if bout.ended and bout.duel.dice_rolled),
        )

    def __str__(self) -> str:
        return round_name(self.is_king, self.round, self.rounds)

    @property
    def entrants(self) -> list[EntrantView]:
        return [place.entrant for place in self.places if place.entrant]

    @property
    def note(self) -> str:
        if self.waits_until:
            return _("Waiting for a fighter")
        if self.starts:
            return _("To be fought again") if self.replays else _("About to start")
        notes: dict[str, str] = {
            Way.FORFEIT: _("By forfeit"),
            Way.WALKOVER: _("Walkover"),
            Way.LOT: _("By lot"),
            Way.VOID: _("Nobody came"),
        }
        return notes.get(self.way, "")


@dataclass(frozen=True)
class Billing:
    """One half of a card."""

    entrant: EntrantView
    member: MemberView
    percent: int
    record: Tally  # against people
    wins_tonight: int
    wins_over_rival: int

    @property
    def belt(self) -> Belt:
        return Rank(self.record.wins).belt


@dataclass(frozen=True)
class Card:
    """The next pair, with their odds and their history."""

    match: MatchView
    sides: tuple[Billing, ...]

    @classmethod
    def load(cls, match: Match) -> Self | None:
        tournament, members = match.tournament, match.members
        if len(members) < len(Side):
            return None
        views, met = (
            [MemberView.of(one) for one in members],
            tally(fought_by(members[0]).filter(member=members[1])),
        )
        percent = prospect(views[0], views[1], tournament.terms).percent
        sides = []
        for side, entrant in match.pair.items():
            won = Q(first=entrant, winning_side=Side.CHALLENGER) | Q(
                second=entrant, winning_side=Side.OPPONENT
            )
            sides.append(
                Billing(
                    copy_of(entrant, EntrantView, member_key=views[side].key),
                    views[side],
                    (percent, 100 - percent)[side],
                    tally(counted_for(members[side])),
                    tournament.matches.filter(won, way=Way.FOUGHT).count(),
                    (met.wins, met.losses)[side],
                )
            )
        return cls(MatchView.of(match), tuple(sides))


@dataclass(frozen=True)
class ArenaSnapshot:
    """A duel's end is reported under this room's lock, so its result and its calls belong here."""

    tournament: TournamentView
    on_air: str
    entrants: tuple[EntrantView, ...]
    contenders: tuple[EntrantView, ...]
    queue: tuple[EntrantView, ...]
    leaders: tuple[EntrantView, ...]
    matches: tuple[MatchView, ...]
    card: Card | None
    callers: tuple[Caller, ...]

    @cached_property
    def callers_places(self) -> dict[str, tuple[int, Caller]]:
        return {one.viewer_id: (place, one) for place, one in enumerate(self.callers, 1)}


@dataclass(frozen=True)
class Aftermath:
    """What a match's last duel means: who is through, who is out, and who is champion."""

    tournament: TournamentView
    settled: bool
    again: bool  # it was stopped, and has been called once more
    pair: tuple[EntrantView | None, ...]  # by side
    champion: EntrantView | None

    @classmethod
    def load(cls, bout: Bout) -> Self | None:
        if (match := Match.of(bout)) is None:
            return None
        tournament, pair = TournamentView.of(match.tournament), (match.first, match.second)
        is_last = tournament.champion and not match.tournament.matches.filter(round__gt=match.round).exists()
        again = bool(match.starts) and bout.duel.ending is Ending.STOPPED
        return cls(
            tournament,
            bool(match.way),
            again,
            tuple(map(EntrantView.of, pair)),
            tournament.champion if is_last else None,
        )


@dataclass(frozen=True)
class Board:
    """The hall's list."""

    unfinished: tuple[tuple[TournamentView, int], ...]  # each with its number of entrants
    won: tuple[TournamentView, ...]

    @classmethod
    def load(cls) -> Self:
        unfinished: Any = Tournament.objects.unfinished().with_field().order_by("-made")
        won = Tournament.objects.exclude(champion=None).select_related("room", "champion__member")
        return cls(
            tuple((TournamentView.of(one), one.field) for one in unfinished),
            tuple(map(TournamentView.of, won.order_by("-ended")[:CHAMPIONS_SHOWN])),
        )
