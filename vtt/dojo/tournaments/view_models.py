"""Frozen copies of a tournament's rows: for its own page, the hall's board, and a match's last duel."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from django.utils.translation import gettext as _

from rules.dojo.bracket import Way
from rules.dojo.duel import Side
from rules.wording.bots import BOT_MARK
from vtt.dojo.models import Bout
from vtt.dojo.tournaments.models import Entrant, Match, Tournament, round_name
from vtt.dojo.view_models import DuelLink
from vtt.rooms.snapshots import copy_of

CHAMPIONS_SHOWN = 3


@dataclass(frozen=True)
class EntrantView:
    pk: int
    name: str
    species: str
    is_bot: bool
    out: bool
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
    parry_or_dodge: bool
    best_of: int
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
    round: int
    position: int
    rounds_left: int
    places: tuple[Place, ...]
    starts: datetime | None
    waits_until: datetime | None
    way: str
    has_winner: bool
    live: DuelLink | None
    replays: tuple[DuelLink, ...]

    @classmethod
    def of(cls, match: Match, tournament: Tournament) -> Self:
        bouts, running = match.bouts, tournament.status == Tournament.Status.RUNNING
        last = bouts[-1] if bouts else None
        places = tuple(
            Place(
                EntrantView.of(match.pair.get(side)),
                last.score_now[side] if last and last.best_of > 1 else None,
                won=match.winning_side == side,
                lost=bool(match.way) and match.winning_side != side,
            )
            for side in Side
        )
        return cls(
            match.round,
            match.position,
            tournament.rounds - match.round,
            places,
            match.starts if running else None,
            match.waits_until if running else None,
            match.way,
            match.winning_side is not None,
            DuelLink.of(last) if last and running and not (match.way or match.starts) else None,
            tuple(DuelLink.of(bout) for bout in bouts if bout.ended and bout.duel.dice_rolled),
        )

    def __str__(self) -> str:
        return round_name(self.rounds_left)

    @property
    def entrants(self) -> list[EntrantView]:
        return [place.entrant for place in self.places if place.entrant]

    @property
    def note(self) -> str:
        if self.waits_until:
            return _("Waiting for a fighter")
        if self.starts:
            return _("About to start")
        notes: dict[str, str] = {
            Way.FORFEIT: _("By forfeit"),
            Way.WALKOVER: _("Walkover"),
            Way.LOT: _("By lot"),
            Way.VOID: _("Nobody came"),
        }
        return notes.get(self.way, "")


@dataclass(frozen=True)
class Aftermath:
    """What a match's last duel means: who is through, who is out, and who is champion."""

    tournament: TournamentView
    settled: bool
    pair: tuple[EntrantView | None, ...]  # by side
    champion: EntrantView | None

    @classmethod
    def load(cls, bout: Bout) -> Self | None:
        if (match := Match.of(bout)) is None:
            return None
        tournament, pair = TournamentView.of(match.tournament), (match.first, match.second)
        champion = tournament.champion if match.round + 1 == match.tournament.rounds else None
        return cls(tournament, bool(match.way), tuple(map(EntrantView.of, pair)), champion)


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
