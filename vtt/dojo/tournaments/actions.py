"""What people do to a tournament: announce, enter, withdraw, start and cancel."""

from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.dojo.bracket import FEWEST, MOST
from rules.refusal import Refusal
from vtt.accounts.fields import LineField
from vtt.dojo.forms import TermsForm
from vtt.dojo.hall import Hall
from vtt.dojo.models import Member
from vtt.dojo.room_types import EVERYONE, HALL, MEMBERS
from vtt.dojo.tournaments import runner
from vtt.dojo.tournaments.arena import KIND, Arena
from vtt.dojo.tournaments.models import Entrant, Tournament
from vtt.rooms.actions import Fields, Forbidden, action
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline, Room
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.writes import Write, writing

LAPSE = "lapse"
OPEN_FOR = timedelta(days=1)
MOST_AT_ONCE = 12
MOST_A_DAY = 10  # for each organiser
Status = Tournament.Status


class TournamentForm(TermsForm):
    name = LineField(label=_("Name"), max_length=limits.NAME_LENGTH)


class EntrantForm(forms.Form):
    fighter = forms.CharField(label=_("Fighter"))


class FillForm(forms.Form):
    places = forms.IntegerField(label=_("Places"), min_value=FEWEST, max_value=MOST)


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


@action(Arena, "enter", MEMBERS)
def enter(arena: Arena, write: Write, fields: Fields) -> None:
    _check_open(arena)
    me = arena.members[write.by.id]
    entries = Entrant.objects.filter(member=me, out=False, tournament__in=Tournament.objects.unfinished())
    if entry := entries.select_related("tournament").first():
        raise Refusal(
            "entered_already",
            "You are already in %(name)s, and can be in one tournament at a time.",
            name=entry.tournament.name,
        )
    _admit(arena, write, me)


@action(Arena, "withdraw", MEMBERS)
def withdraw(arena: Arena, write: Write, fields: Fields) -> None:
    _check_open(arena)
    if (entry := arena.entry_of(write.by)) is None:
        raise Refusal("not_entered", "You haven't entered this tournament.")
    _remove(entry, write, "tournament.withdrew", name=str(entry))


@action(Arena, "add-bot", EVERYONE, EntrantForm)
def add_bot(arena: Arena, write: Write, fields: Fields) -> None:
    _check_runs_it(arena, write)
    _check_open(arena)
    if (bot := next((bot for bot in arena.spare_bots if bot.key == fields["fighter"]), None)) is None:
        raise Refusal(
            "no_such_bot", "Only a bot that isn't in yet can be added. People enter for themselves."
        )
    _admit(arena, write, bot)


@action(Arena, "fill-with-bots", EVERYONE, FillForm)
def fill_with_bots(arena: Arena, write: Write, fields: Fields) -> None:
    _check_runs_it(arena, write)
    _check_open(arena)
    wanted = max(0, fields["places"] - len(arena.entrants))
    if wanted > len(arena.spare_bots):
        raise Refusal(
            "too_few_bots",
            "There are only enough bots to bring the field to %(most)s.",
            most=len(arena.entrants) + len(arena.spare_bots),
        )
    for bot in arena.spare_bots[:wanted]:
        _admit(arena, write, bot)


@action(Arena, "strike-off", EVERYONE, EntrantForm)
def strike_off(arena: Arena, write: Write, fields: Fields) -> None:
    _check_runs_it(arena, write)
    _check_open(arena)
    if (entry := arena.tournament.entrants.filter(member__key=fields["fighter"]).first()) is None:
        raise Refusal("not_entered", "They aren't in this tournament.")
    _remove(entry, write, "tournament.struck_off", name=write.by.name, other=str(entry))


@action(Arena, "start", EVERYONE)
def start(arena: Arena, write: Write, fields: Fields) -> None:
    _check_runs_it(arena, write)
    _check_open(arena)
    if arena.entrants and all(entrant.is_bot for entrant in arena.entrants):
        raise Refusal("only_bots", "A tournament needs at least one person in it.")
    write.cancel(LAPSE)
    runner.begin(arena, write)


@action(Arena, "cancel", EVERYONE)
def cancel(arena: Arena, write: Write, fields: Fields) -> None:
    """Duels under way are fought out, but lead nowhere."""
    _check_runs_it(arena, write)
    if arena.tournament.ended:
        raise Refusal("tournament_over", "This tournament is over.")
    call_off(arena.tournament, write, write.by.name)


def call_off(tournament: Tournament, write: Write, by: str) -> None:
    write.cancel(LAPSE)
    write.log("tournament.cancelled", name=by)
    runner.close(tournament, write, Status.CANCELLED)


def leave_those_not_begun(member: Member) -> None:
    waiting = Tournament.objects.filter(status=Tournament.Status.OPEN)
    theirs = waiting.filter(Q(organiser=member) | Q(entrants__member=member))
    for key in sorted(set(theirs.values_list("room__key", flat=True))):
        with writing(key) as write:
            tournament = waiting.filter(room=write.room).first()
            if tournament is None:
                continue
            for entry in tournament.entrants.filter(member=member):
                _remove(entry, write, "tournament.withdrew", name=str(entry))
            if tournament.organiser_id == member.pk:
                call_off(tournament, write, member.name)


@deadline(Arena, LAPSE)
def lapse(arena: Arena, write: Write, due: Deadline) -> None:
    write.log("tournament.lapsed")
    runner.close(arena.tournament, write, Status.CANCELLED)


def _admit(arena: Arena, write: Write, member: Member) -> None:
    if len(arena.entrants) >= MOST:
        raise Refusal("tournament_full", "All %(most)s places are taken.", most=MOST)
    if arena.has_namesake_of(member):
        raise Refusal(
            "name_taken",
            "Somebody called %(name)s has entered already. Bow out, and bow in under another name.",
            name=str(member),
        )
    arena.tournament.entrants.create(
        member=member, name=member.name, species=member.species.name, is_bot=member.is_bot
    )
    write.log("tournament.entered", name=str(member))
    notify_room_changed(HALL)


def _remove(entry: Entrant, write: Write, code: str, **args: Any) -> None:
    write.log(code, **args)
    entry.delete()
    notify_room_changed(HALL)


def _check_open(arena: Arena) -> None:
    if arena.tournament.status != Status.OPEN:
        raise Refusal("entries_closed", "Entries have closed: this tournament has started or is over.")


def _check_runs_it(arena: Arena, write: Write) -> None:
    if not arena.is_run_by(write.by):
        raise Forbidden("not_organiser", "Only the organiser or the host can do that.")
