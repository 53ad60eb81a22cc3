"""What both formats do with a match: call it, settle it, and after the last crown somebody."""

from datetime import timedelta

from django.utils import timezone

from rules.dojo.bracket import Verdict, Way
from rules.refusal import Refusal
from vtt.dojo import pace
from vtt.dojo.bouts import check_free
from vtt.dojo.models import Member
from vtt.dojo.room_types import HALL
from vtt.dojo.summons import notify_summoned
from vtt.dojo.tournaments.models import Entrant, Match, Tournament
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.writes import Write, writing

# In seconds, stretched by the dojo's pace.
LINGER = 4.0  # on a result
CARD = 6.0  # for the next pair
LAPSE = "lapse"  # a deadline


def call(match: Match, seconds: float | None) -> None:
    """Start its countdown, or with None stop it. Either way its fighters' summonses change."""
    match.starts = None if seconds is None else timezone.now() + timedelta(seconds=pace.scaled(seconds))
    match.waits_until = None
    match.save()
    notify_summoned(*match.members)


def is_free(member: Member | None) -> bool:
    if member is None:
        return False
    try:
        check_free(member)
    except Refusal:
        return False
    return True


def settle(match: Match, write: Write, verdict: Verdict) -> None:
    match.way, match.winning_side = verdict.way, verdict.winner
    call(match, None)
    losers = [entrant for side, entrant in match.pair.items() if side != verdict.winner]
    for loser in losers:
        loser.put_out()
    way: str = verdict.way
    if match.tournament.is_king and match.winner and way == Way.FOUGHT:
        way = "held"
        _lengthen_streak(match.winner, match.round)
    names = [str(entrant) for entrant in (match.winner, *losers) if entrant]
    if match.winner or len(losers) > 1:
        write.log(f"tournament.{way}", name=names[0], other=names[-1])


def _lengthen_streak(winner: Entrant, in_round: int) -> None:
    winner.streak += 1
    if winner.streak > winner.best_streak:
        winner.best_streak, winner.best_in = winner.streak, in_round
    winner.save()


def crown(tournament: Tournament, write: Write, champion: Entrant | None) -> None:
    tournament.champion = champion
    close(tournament, write, Tournament.Status.FINISHED)
    if champion is None:
        write.log("tournament.unclaimed")
        return
    with writing(HALL) as hall:
        for room in (write, hall):
            room.log("tournament.won", name=str(champion), tournament=tournament.name)


def close(tournament: Tournament, write: Write, status: Tournament.Status) -> None:
    for match in tournament.matches.called():
        call(match, None)
    tournament.status, tournament.ended, tournament.paused = status, timezone.now(), False
    if status == Tournament.Status.CANCELLED:
        tournament.showing = None
    tournament.save()
    write.cancel(LAPSE)
    notify_room_changed(HALL)
