"""A tournament runs itself. Each step compares the bracket with its duels, so one too many does no harm."""

from datetime import timedelta

from django.utils import timezone

from rules.dojo import bracket
from rules.dojo.actions import Instruct, Order
from rules.dojo.bracket import Verdict, Way
from rules.dojo.duel import Ending, Side
from rules.refusal import Refusal
from vtt.dojo import pace
from vtt.dojo.bouts import Terms, check_free, open_bout
from vtt.dojo.duels import DOWNTIME, LONG_PAUSE, NEXT_DUEL, REPORT, play
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout, Member
from vtt.dojo.room_types import HALL
from vtt.dojo.tournaments.arena import Arena
from vtt.dojo.tournaments.models import Entrant, Leg, Match, Tournament
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.writes import Write, writing

STEP = "step"
BREATHER = 15.0  # stretched by the dojo's pace
TO_GET_FREE = timedelta(minutes=3)
ASK_AGAIN = 3.0  # seconds, while a match waits for somebody
LOOK_AGAIN = 20.0  # seconds, in case a series breaks off, which nothing reports
CALLS_AT_ONCE = 4  # so that a round of 32 doesn't hold the hall's lock for long


def begin(arena: Arena, write: Write) -> None:
    tournament, count = arena.tournament, len(arena.entrants)
    pairs = bracket.draw(arena.entrants, write.dice)
    tournament.status, tournament.rounds = Tournament.Status.RUNNING, bracket.rounds(count)
    tournament.save()
    matches = [
        Match(tournament=tournament, round=number, position=position)
        for number in range(tournament.rounds)
        for position in range(bracket.matches_in(number, count))
    ]
    for match, pair in zip(matches, pairs, strict=False):
        match.first, match.second = pair
    Match.objects.bulk_create(matches)
    write.log("tournament.drawn", count=count)
    for match in arena.matches[: len(pairs)]:
        _line_up(arena, write, match, Way.BYE)
    _schedule(arena, write)
    notify_room_changed(HALL)


def close(tournament: Tournament, write: Write, status: Tournament.Status) -> None:
    tournament.status, tournament.ended = status, timezone.now()
    tournament.save()
    write.cancel(STEP)
    notify_room_changed(HALL)


@deadline(Arena, STEP)
def step(arena: Arena, write: Write, due: Deadline) -> None:
    now, matches = timezone.now(), arena.tournament.matches
    if now - due.due > DOWNTIME:
        # Nobody could have got free while the server was down.
        matches.exclude(waits_until=None).update(waits_until=now + TO_GET_FREE)
    # These two find something only after the system clock has been set back.
    matches.filter(starts__gt=now + timedelta(seconds=pace.scaled(BREATHER))).update(starts=now)
    matches.filter(waits_until__gt=now + TO_GET_FREE).update(waits_until=now + TO_GET_FREE)
    called = 0
    for match in arena.matches:
        if match.way:
            continue
        if match.starts is None:
            _take_result(arena, write, match)
        elif match.starts <= now and called < CALLS_AT_ONCE and _call(arena, write, match):
            called += 1
    if not arena.tournament.ended:
        _schedule(arena, write)


@deadline(Mat, REPORT)
def report(mat: Mat, write: Write, due: Deadline) -> None:
    running = Tournament.objects.filter(matches__legs__bout=mat.bout, status=Tournament.Status.RUNNING)
    if key := running.values_list("room__key", flat=True).first():
        with writing(key) as arena:
            arena.schedule(STEP, 0)


@deadline(Mat, LONG_PAUSE)
def end_a_long_pause(mat: Mat, write: Write, due: Deadline) -> None:
    if mat.duel.paused and mat.instructor:
        write.log("tournament.long_pause")
        play(mat.bout, write, Instruct(mat.instructor.name, Order.RESUME))


def _schedule(arena: Arena, write: Write) -> None:
    now = timezone.now()
    waits = [
        ASK_AGAIN if match.waits_until else (match.starts - now).total_seconds()
        for match in arena.matches
        if match.starts
    ]
    write.schedule(STEP, max(0, min([LOOK_AGAIN, *waits])))


def _line_up(arena: Arena, write: Write, match: Match, if_alone: Way) -> None:
    """Everyone who is coming to this match has come."""
    if len(match.pair) == len(Side):
        match.starts = timezone.now() + timedelta(seconds=pace.scaled(BREATHER))
        match.save()
    else:
        _settle(arena, write, match, bracket.unfought(match.pair, if_alone))


def _call(arena: Arena, write: Write, match: Match) -> bool:
    """Open the match's duel if both are free. If not, wait for them, but not for ever."""
    tournament = arena.tournament
    with writing(HALL):  # so that nobody stops being free in between
        free = _free(match)
        if len(free) == len(Side):
            terms = Terms(tournament.parry_or_dodge, tournament.best_of, friendly=False)
            last = match.bouts[-1] if match.bouts else None
            bout = open_bout(
                free[Side.CHALLENGER], free[Side.OPPONENT], terms, last, last.score_now if last else (0, 0)
            )
            Leg.objects.create(match=match, bout=bout)
            match.starts = match.waits_until = None
            match.save()
            return True
    if match.waits_until is None:
        match.waits_until = timezone.now() + TO_GET_FREE
        match.save()
        for side in match.pair.keys() - free.keys():
            write.log("tournament.awaited", name=str(match.pair[side]))
    elif match.waits_until <= timezone.now():
        _settle(arena, write, match, bracket.unfought(free, Way.FORFEIT))
    return False


def _free(match: Match) -> dict[Side, Member]:
    members = Member.objects.in_bulk([one.member_id for one in match.pair.values() if one.member_id])
    free = {}
    for side, entrant in match.pair.items():
        if member := members.get(entrant.member_id):
            try:
                check_free(member)
            except Refusal:
                continue
            free[side] = member
    # Namesakes can't meet, and it is for whoever has taken the other's name since entering to change it.
    if len({str(member).casefold() for member in free.values()}) < len(free):
        return {side: member for side, member in free.items() if member.name == match.pair[side].name}
    return free


def _take_result(arena: Arena, write: Write, match: Match) -> None:
    bouts = match.bouts
    if not bouts or not bouts[-1].duel.over:
        return
    last = bouts[-1]
    if last.series_goes_on:
        # In this order: the deadline goes in the same transaction as the next duel comes.
        if not (last.room.deadlines.filter(name=NEXT_DUEL).exists() or Bout.objects.filter(previous=last)):
            _line_up(arena, write, match, Way.FORFEIT)
        return
    stoppages = sum(bout.duel.ending is Ending.STOPPED for bout in bouts)
    if verdict := bracket.judge(last.duel, stoppages, write.dice):
        _settle(arena, write, match, verdict)
    else:
        write.log("tournament.refight", name=str(match.first), other=str(match.second))
        _line_up(arena, write, match, Way.FORFEIT)


def _settle(arena: Arena, write: Write, match: Match, verdict: Verdict) -> None:
    match.way, match.winning_side = verdict.way, verdict.winner
    match.starts = match.waits_until = None
    match.save()
    losers = [entrant for side, entrant in match.pair.items() if side != verdict.winner]
    Entrant.objects.filter(pk__in=[loser.pk for loser in losers]).update(out=True)
    if names := [str(entrant) for entrant in (match.winner, *losers) if entrant]:
        write.log(f"tournament.{verdict.way}", name=names[0], other=names[-1])
    if match.round + 1 == arena.tournament.rounds:
        _crown(arena.tournament, write, match.winner)
    else:
        _send_onward(arena, write, match)


def _send_onward(arena: Arena, write: Write, match: Match) -> None:
    position, side = bracket.onward(match.position)
    onward = next(one for one in arena.matches if (one.round, one.position) == (match.round + 1, position))
    if side is Side.CHALLENGER:
        onward.first = match.winner
    else:
        onward.second = match.winner
    onward.save()
    undecided = (one for one in arena.matches if one.round == match.round and not one.way)
    if all(bracket.onward(one.position)[0] != position for one in undecided):
        _line_up(arena, write, onward, Way.WALKOVER)


def _crown(tournament: Tournament, write: Write, champion: Entrant | None) -> None:
    tournament.champion = champion
    close(tournament, write, Tournament.Status.FINISHED)
    if champion is None:
        write.log("tournament.unclaimed")
        return
    with writing(HALL) as hall:
        for room in (write, hall):
            room.log("tournament.won", name=str(champion), tournament=tournament.name)
