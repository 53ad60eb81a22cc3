"""A tournament runs itself. Each step compares its matches with their duels, so one too many does no harm."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from rules.dojo import bracket
from rules.dojo.actions import Instruct, Order
from rules.dojo.bracket import Verdict, Way
from rules.dojo.duel import Ending, Side
from vtt.dojo import pace
from vtt.dojo.bouts import open_bout
from vtt.dojo.duels import DOWNTIME, LONG_PAUSE, NEXT_DUEL, REPORT, play
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout, Member
from vtt.dojo.room_types import HALL, TV
from vtt.dojo.summons import notify_summoned
from vtt.dojo.tournaments import king, knockout
from vtt.dojo.tournaments.arena import Arena
from vtt.dojo.tournaments.matches import CARD, LAPSE, LINGER, call, is_free, settle
from vtt.dojo.tournaments.models import STANDINGS, Leg, Match, Tournament
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.writes import Write, writing

STEP = "step"
START = "start"
BREATHER = LINGER + CARD
TO_GET_FREE = timedelta(minutes=3)
ASK_AGAIN = 3.0  # seconds, while a match waits for somebody
LOOK_AGAIN = 20.0  # seconds, in case a series breaks off, which nothing reports
OPENED_AT_ONCE = 4  # so that a round of 32 doesn't hold the hall's lock for long


def begin(write: Write) -> None:
    arena = Arena(write.room)
    tournament = arena.tournament
    (king if tournament.is_king else knockout).begin(arena, write)
    tournament.status, tournament.starts_at = Tournament.Status.RUNNING, None
    tournament.save()
    write.cancel(LAPSE, START)
    for room_key in (HALL, TV):
        notify_room_changed(room_key)
    run(write)


def run(write: Write) -> None:
    """Do whatever is due. Each stage reads the rows afresh, since the one before may have added some."""
    arena = Arena(write.room)
    if arena.tournament.is_running:
        for match in arena.matches:
            if match.is_on_the_mat:
                _take_result(match, write)
            elif match.waits_until:
                _lose_patience(match, write)
        (king if arena.tournament.is_king else knockout).advance(arena, write)
    if arena.tournament.is_running:
        _call_and_open(Arena(write.room), write)
    arena = Arena(write.room)
    _direct(arena)
    _schedule(arena, write)


@deadline(Arena, STEP)
def step(arena: Arena, write: Write, due: Deadline) -> None:
    now, matches = timezone.now(), arena.tournament.matches
    if (late := now - due.due) > DOWNTIME:
        # Nobody could have got free, or fought, while the server was down.
        matches.exclude(waits_until=None).update(waits_until=now + TO_GET_FREE)
        Tournament.objects.filter(room=write.room, ends_at__gt=due.due).update(ends_at=F("ends_at") + late)
    # These find something only after the system clock has been set back.
    matches.filter(starts__gt=now + timedelta(seconds=pace.scaled(BREATHER))).update(starts=now)
    matches.filter(waits_until__gt=now + TO_GET_FREE).update(waits_until=now + TO_GET_FREE)
    latest = now + timedelta(minutes=arena.tournament.minutes)
    Tournament.objects.filter(room=write.room, ends_at__gt=latest).update(ends_at=latest)
    run(write)


@deadline(Mat, REPORT)
def report(mat: Mat, write: Write, due: Deadline) -> None:
    if mat.venue:
        with writing(mat.venue.key) as arena:
            arena.schedule(STEP, 0)


@deadline(Mat, LONG_PAUSE)
def end_a_long_pause(mat: Mat, write: Write, due: Deadline) -> None:
    if mat.duel.paused and mat.instructor:
        write.log("tournament.long_pause")
        play(mat.bout, write, Instruct(mat.instructor.name, Order.RESUME))


def _take_result(match: Match, write: Write) -> None:
    last = match.bouts[-1]
    if not last.duel.over:
        return
    if last.series_goes_on:
        # In this order: the deadline goes in the same transaction as the next duel comes.
        if not (last.room.deadlines.filter(name=NEXT_DUEL).exists() or Bout.objects.filter(previous=last)):
            _broke_off(match)
        return
    stoppages = sum(bout.duel.ending is Ending.STOPPED for bout in match.bouts)
    if last.conceded is not None:
        settle(match, write, Verdict(last.series_winner, Way.FORFEIT))
    elif verdict := bracket.judge(last.duel, stoppages, write.dice):
        settle(match, write, verdict)
    else:
        write.log("tournament.refight", name=str(match.first), other=str(match.second))
        call(match, BREATHER)


def _broke_off(match: Match) -> None:
    """Unless it was conceded since it was read, which will be reported."""
    if Bout.objects.filter(pk=match.bouts[-1].pk, conceded=None).exists():
        call(match, BREATHER)


def _call_and_open(arena: Arena, write: Write) -> None:
    tournament, opened = arena.tournament, 0

    def is_mat_taken() -> bool:
        """A match that waits for somebody doesn't hold the others up."""
        in_hand = (one.is_on_the_mat or (one.starts and not one.waits_until) for one in arena.matches)
        return (tournament.one_at_a_time or tournament.is_king) and any(in_hand)

    for match in arena.matches:
        if match.starts and match.starts <= timezone.now() and opened < OPENED_AT_ONCE:
            opened += _open(match, write, must_queue=bool(match.waits_until) and is_mat_taken())
    for match in arena.matches:
        if match.is_ready and not (tournament.paused or is_mat_taken()):
            call(match, BREATHER if tournament.showing else CARD)


def _open(match: Match, write: Write, must_queue: bool) -> bool:
    """Open the match's duel if both are free. If not, wait for them, but not for ever."""
    tournament = match.tournament
    with writing(HALL):  # so that nobody stops being free in between
        free = _free(match)
        if len(free) == len(Side):
            last = match.bouts[-1] if match.bouts else None
            call(match, None)
            if must_queue and last is None:
                return False
            first, second = free.values()
            bout = open_bout(first, second, tournament.terms, venue=tournament.room, after=last)
            match.legs.add(Leg(bout=bout), bulk=False)
            return True
    if match.waits_until is None:
        match.waits_until = timezone.now() + TO_GET_FREE
        match.save()
        notify_summoned(*match.members)
        for side in match.pair.keys() - free.keys():
            write.log("tournament.awaited", name=str(match.pair[side]))
    return False


def _lose_patience(match: Match, write: Write) -> None:
    has_withdrawn = any(entrant.out for entrant in match.pair.values())
    is_late = match.waits_until is not None and match.waits_until <= timezone.now()
    if (is_late or has_withdrawn) and len(free := _free(match)) < len(Side):
        settle(match, write, bracket.unfought(free, Way.FORFEIT))


def _free(match: Match) -> dict[Side, Member]:
    members = Member.objects.in_bulk(
        [one.member_id for one in match.pair.values() if one.member_id and not one.out]
    )
    free = {
        side: members[one.member_id]
        for side, one in match.pair.items()
        if is_free(members.get(one.member_id))
    }
    # Namesakes can't meet, and it is for whoever has taken the other's name since entering to change it.
    if len({str(member).casefold() for member in free.values()}) < len(free):
        return {side: member for side, member in free.items() if member.name == match.pair[side].name}
    return free


def _direct(arena: Arena) -> None:
    """Put on air what the director has chosen. Otherwise stay with a match to its end, but prefer people."""
    tournament, shown = arena.tournament, arena.tournament.showing
    live = [match for match in arena.matches if match.is_on_the_mat and tournament.is_running]
    best = max(
        live,
        key=lambda one: (
            str(one.pk) == tournament.on_air,
            _people_in(one) > 0,
            shown in one.bouts,
            _people_in(one),
        ),
        default=None,
    )
    if tournament.on_air == STANDINGS:
        tournament.showing = None
    elif best and (str(best.pk) == tournament.on_air or shown in best.bouts):
        tournament.showing = best.bouts[-1]
    elif _lingers_for(shown) <= 0:
        tournament.showing = best.bouts[-1] if best else None
    if tournament.showing != shown:
        tournament.save(update_fields=["showing"])


def _people_in(match: Match) -> int:
    return sum(not entrant.is_bot for entrant in match.pair.values())


def _lingers_for(bout: Bout | None) -> float:
    """Seconds. An end in the future is from before the system clock was set back."""
    return (
        pace.scaled(LINGER) - abs(timezone.now() - bout.ended).total_seconds() if bout and bout.ended else 0
    )


def _schedule(arena: Arena, write: Write) -> None:
    tournament, now = arena.tournament, timezone.now()
    waits = []
    if tournament.is_running:
        waits = [
            LOOK_AGAIN,
            *(
                ASK_AGAIN if one.waits_until else (one.starts - now).total_seconds()
                for one in arena.matches
                if one.starts
            ),
        ]
        if tournament.ends_at and tournament.ends_at > now:
            waits.append((tournament.ends_at - now).total_seconds())
    if (lingers := _lingers_for(tournament.showing)) > 0:
        waits.append(lingers)
    if waits:
        write.schedule(STEP, max(0, min(waits)))
    else:
        write.cancel(STEP)
