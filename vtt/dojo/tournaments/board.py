"""The hall's board of tournaments, and pinning a new one to it."""

from datetime import timedelta

from django.utils import timezone

from rules.refusal import Refusal
from vtt.dojo.hall import Hall
from vtt.dojo.models import Member
from vtt.dojo.room_types import MEMBERS
from vtt.dojo.tournaments.actions import LAPSE, OPEN_FOR
from vtt.dojo.tournaments.arena import KIND
from vtt.dojo.tournaments.forms import TournamentForm
from vtt.dojo.tournaments.models import Tournament
from vtt.rooms.actions import Fields, action
from vtt.rooms.models import Room
from vtt.rooms.room_types import Panels, adds_shared_panels
from vtt.rooms.viewers import Audience, Crowd
from vtt.rooms.writes import Write, writing

MOST_AT_ONCE = 12
MOST_A_DAY = 10  # for each organiser
CHAMPIONS_SHOWN = 3


@adds_shared_panels(Hall)
def board(hall: Hall, audience: Audience, crowd: Crowd) -> Panels:
    won = Tournament.objects.filter(status=Tournament.Status.FINISHED).exclude(champion=None)
    listing = hall.render(
        "dojo/tournaments/listing.html",
        unfinished=Tournament.objects.unfinished().with_field().order_by("-made"),
        won=won.select_related("room", "champion").order_by("-ended")[:CHAMPIONS_SHOWN],
    )
    return {"tournaments": listing}


@action(Hall, "hold-tournament", MEMBERS, TournamentForm)
def hold(hall: Hall, write: Write, fields: Fields) -> None:
    me = hall.members[write.by.id]
    _check_room_for_one_more(me)
    tournament = Tournament.objects.create(
        room=Room.objects.create(kind=KIND),
        name=fields["name"],
        organiser=me,
        parry_or_dodge=not fields["plain_defences"],
        best_of=fields["best_of"] or 1,
    )
    with writing(tournament.room.key) as arena:
        arena.schedule(LAPSE, OPEN_FOR.total_seconds())
    write.log("tournament.announced", name=me.name, tournament=tournament.name)
    write.go_to = tournament.get_absolute_url()


def _check_room_for_one_more(organiser: Member) -> None:
    theirs = Tournament.objects.filter(organiser=organiser)
    if current := theirs.unfinished().first():
        raise Refusal(
            "one_tournament",
            "You are already holding %(name)s. Finish or cancel it first.",
            name=current.name,
        )
    if theirs.filter(made__gt=timezone.now() - timedelta(days=1)).count() >= MOST_A_DAY:
        raise Refusal("tournaments_a_day", "You can hold %(most)s tournaments in 24 hours.", most=MOST_A_DAY)
    if Tournament.objects.unfinished().count() >= MOST_AT_ONCE:
        raise Refusal(
            "board_full",
            "The dojo holds %(most)s tournaments at once. Enter one of those.",
            most=MOST_AT_ONCE,
        )
