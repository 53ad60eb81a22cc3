"""Making a tournament, and putting people on its list and taking them off."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.db.models import Q

from rules.dojo.bracket import MOST
from rules.refusal import Refusal
from vtt.dojo.models import Member, Terms
from vtt.dojo.room_types import HALL
from vtt.dojo.tournaments import runner
from vtt.dojo.tournaments.arena import KIND, Arena
from vtt.dojo.tournaments.matches import LAPSE, close
from vtt.dojo.tournaments.models import Entrant, Tournament
from vtt.rooms.actions import Forbidden
from vtt.rooms.models import Room
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.writes import Write, writing

WAITS_FOR = timedelta(days=1)  # to be started, or for a break to end
MOST_AT_ONCE = 12


def pin_up(terms: Terms, **fields: Any) -> Tournament:
    if Tournament.objects.unfinished().count() >= MOST_AT_ONCE:
        raise Refusal(
            "board_full",
            "The dojo holds %(most)s tournaments at once. Enter one of those.",
            most=MOST_AT_ONCE,
        )
    room = Room.objects.create(kind=KIND)
    tournament = Tournament.objects.create(room=room, one_at_a_time=True, **asdict(terms), **fields)
    with writing(room.key) as write:
        write.schedule(LAPSE, WAITS_FOR.total_seconds())
    return tournament


def admit(arena: Arena, write: Write, member: Member) -> None:
    tournament = arena.tournament
    if not (tournament.is_king and tournament.is_running):
        check_open(tournament)
    if sum(not one.out for one in arena.entrants) >= MOST:
        raise Refusal("tournament_full", "All %(most)s places are taken.", most=MOST)
    if any(one.barred and one.member_id == member.pk for one in arena.entrants):
        raise Forbidden("barred", "The organiser has taken you out of this one.")
    with writing(HALL):  # so that they can't change their name, or enter another, in between
        member = Member.objects.select_related("species").get(pk=member.pk)
        elsewhere = Entrant.objects.still_in().filter(member=member, is_bot=False)
        if entry := elsewhere.select_related("tournament").first():
            raise Refusal(
                "entered_already",
                "You are already in %(name)s, and can be in one tournament at a time.",
                name=entry.tournament.name,
            )
        if any(one.member_id != member.pk for one in arena.namesakes_of(member)):
            raise Refusal(
                "name_taken",
                "Somebody called %(name)s has entered already. Change your name in the hall.",
                name=str(member),
            )
        tournament.admit(member)
    write.log("tournament.entered", name=str(member))
    if tournament.is_running:
        runner.run(write)


def take_out(arena: Arena, write: Write, entry: Entrant) -> None:
    """Once a knockout is drawn, that forfeits their next match."""
    if arena.tournament.is_running:
        if any(match.is_on_the_mat and entry in match.pair.values() for match in arena.matches):
            raise Refusal(
                "on_the_mat", "%(name)s is on the mat. That match has to end first.", name=str(entry)
            )
        entry.put_out()
        runner.run(write)
    else:
        check_open(arena.tournament)
        entry.delete()
    notify_room_changed(HALL)


def call_off(tournament: Tournament, write: Write, by: str) -> None:
    """Duels under way are fought out, but lead nowhere."""
    write.cancel(runner.START, runner.STEP)
    write.log("tournament.cancelled", name=by)
    close(tournament, write, Tournament.Status.CANCELLED)


def leave_those_not_begun(member: Member) -> None:
    waiting = Tournament.objects.filter(status=Tournament.Status.OPEN)
    theirs = waiting.filter(Q(organiser=member) | Q(entrants__member=member))
    for key in sorted(set(theirs.values_list("room__key", flat=True))):
        with writing(key) as write:
            arena = Arena(write.room)
            if arena.tournament.status != Tournament.Status.OPEN:
                continue
            for entry in arena.tournament.entrants.filter(member=member):
                write.log("tournament.withdrew", name=str(entry))
                take_out(arena, write, entry)
            if arena.tournament.organiser_id == member.pk:
                call_off(arena.tournament, write, member.name)


def check_open(tournament: Tournament) -> None:
    if tournament.status != Tournament.Status.OPEN:
        raise Refusal("entries_closed", "Entries have closed: this tournament has started or is over.")
