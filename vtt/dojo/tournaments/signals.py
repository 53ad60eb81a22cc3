"""What a tournament's duels tell it."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from rules.dojo.actions import Instruct, Order
from vtt.dojo import signals
from vtt.dojo.duels import play
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout, Member
from vtt.dojo.room_types import HALL
from vtt.dojo.tournaments.actions import call_off
from vtt.dojo.tournaments.models import Leg, Tournament
from vtt.dojo.tournaments.runner import STEP
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.writes import Write, writing

REPORT = "report-to-tournament"
LONG_PAUSE = "long-pause"
LONGEST_PAUSE = 300.0  # seconds: everybody else is waiting


@receiver(signals.duel_began)
def follow_the_series(bout: Bout, **kwargs: Any) -> None:
    if not _may_be_a_leg(bout) or bout.previous_id is None:
        return
    if leg := Leg.objects.filter(bout=bout.previous_id).select_related("match__tournament__room").first():
        Leg.objects.create(match=leg.match, bout=bout)
        notify_room_changed(leg.match.tournament.room.key)


@receiver(signals.duel_moved)
def limit_a_pause(bout: Bout, write: Write, **kwargs: Any) -> None:
    if _may_be_a_leg(bout) and bout.duel.paused:
        write.schedule(LONG_PAUSE, LONGEST_PAUSE)


@receiver(signals.duel_ended)
def report_soon(bout: Bout, write: Write, **kwargs: Any) -> None:
    """In a write of its own: this one holds the hall's lock, which comes after a tournament's."""
    if _may_be_a_leg(bout):
        write.schedule(REPORT, 0)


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


def _may_be_a_leg(bout: Bout) -> bool:
    """Needs no query, and is true even before the leg is recorded, as when two bots finish at once."""
    return not (bout.friendly or bout.exhibition)


@receiver(signals.retiring)
def leave_those_not_begun(member: Member, **kwargs: Any) -> None:
    waiting = Tournament.objects.filter(status=Tournament.Status.OPEN)
    theirs = waiting.filter(Q(organiser=member) | Q(entrants__member=member))
    for key in sorted(set(theirs.values_list("room__key", flat=True))):
        with writing(key) as write:
            tournament = waiting.filter(room=write.room).first()
            if tournament is None:
                continue
            for entry in tournament.entrants.filter(member=member):
                write.log("tournament.withdrew", name=str(entry))
                entry.delete()
            if tournament.organiser_id == member.pk:
                call_off(tournament, write, member.name)
            notify_room_changed(HALL)
