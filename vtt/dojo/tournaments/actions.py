"""What any member does about a tournament: hold one, enter, withdraw, and pick its champion."""

from dataclasses import replace
from datetime import timedelta

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.refusal import Refusal
from vtt.accounts.fields import LineField
from vtt.dojo.crowd.models import Pundit
from vtt.dojo.crowd.moderation import check_not_muted
from vtt.dojo.forms import TermsForm
from vtt.dojo.hall import Hall
from vtt.dojo.models import Member
from vtt.dojo.room_types import EVERYONE, MEMBERS, person_id_of
from vtt.dojo.tournaments import desk, entries, runner  # noqa: F401 (the desk registers its actions)
from vtt.dojo.tournaments.arena import Arena
from vtt.dojo.tournaments.models import Tournament
from vtt.dojo.tournaments.standings import pick_worth
from vtt.rooms.actions import Fields, action
from vtt.rooms.writes import Write, writing

MOST_A_DAY = 10  # for each organiser
CONSOLATION_MINUTES = 20
Format = Tournament.Format


class TournamentForm(TermsForm):
    name = LineField(label=_("Name"), max_length=limits.NAME_LENGTH)
    format = forms.ChoiceField(label=_("Format"), choices=Format.choices, required=False)


class PickForm(forms.Form):
    entrant = forms.IntegerField(label=_("Fighter"))


@action(Hall, "hold-tournament", MEMBERS, TournamentForm)
def hold(hall: Hall, write: Write, fields: Fields) -> None:
    me, kind = hall.members[write.by.id], fields["format"] or Format.KNOCKOUT
    check_not_muted(hall, write.by)
    _check_may_hold(me, kind)
    tournament = entries.pin_up(fields["terms"], name=fields["name"], organiser=me, format=kind)
    write.log("tournament.announced", name=me.name, tournament=tournament.name)
    write.go_to = tournament.get_absolute_url()


def _check_may_hold(organiser: Member, kind: str) -> None:
    theirs = Tournament.objects.filter(organiser=organiser)
    if current := theirs.unfinished().filter(format=kind).first():
        raise Refusal(
            "one_tournament",
            "You are already holding %(name)s. Finish or cancel it first.",
            name=current.name,
        )
    if theirs.filter(made__gt=timezone.now() - timedelta(days=1)).count() >= MOST_A_DAY:
        raise Refusal("tournaments_a_day", "You can hold %(most)s tournaments in 24 hours.", most=MOST_A_DAY)


@action(Arena, "enter", MEMBERS)
def enter(arena: Arena, write: Write, fields: Fields) -> None:
    entries.admit(arena, write, arena.members[write.by.id])


@action(Arena, "withdraw", MEMBERS)
def withdraw(arena: Arena, write: Write, fields: Fields) -> None:
    if (entry := arena.entry_of(write.by)) is None or entry.out:
        raise Refusal("not_entered", "You haven't entered this tournament.")
    write.log("tournament.withdrew", name=str(entry))
    entries.take_out(arena, write, entry)


@action(Arena, "fight-on", MEMBERS)
def fight_on(arena: Arena, write: Write, fields: Fields) -> None:
    """Takes somebody who is out of a cup to the queue of a king of the mat, starting one if none is on.

    That room's lock comes after the cup's.
    """
    cup, entry = arena.tournament, arena.entry_of(write.by)
    if cup.is_king or not (cup.is_running and entry and entry.out) or entry.barred:
        raise Refusal("not_knocked_out", "That is for those who are out of a cup that is still going on.")
    running = Tournament.objects.filter(format=Format.KING, status=Tournament.Status.RUNNING)
    king = running.order_by("-made").first() or entries.pin_up(
        replace(cup.terms, best_of=1),
        name=cup.name,
        organiser=cup.organiser,
        format=Format.KING,
        minutes=CONSOLATION_MINUTES,
    )
    with writing(king.room.key) as there:
        entries.admit(Arena(there.room), there, arena.members[write.by.id])
        if not king.is_running:
            runner.begin(there)
    write.go_to = king.get_absolute_url()


@action(Arena, "pick-champion", EVERYONE, PickForm, lock_free=True)
def pick_champion(arena: Arena, write: Write, fields: Fields) -> None:
    tournament, worth = arena.tournament, pick_worth(arena.tournament)
    if not worth:
        raise Refusal("picks_closed", "It is too late to pick a champion.")
    if (entrant := next((one for one in arena.contenders if one.pk == fields["entrant"]), None)) is None:
        raise Refusal("no_contender", "They can no longer be the champion. Pick somebody else.")
    pundit, _made = Pundit.objects.update_or_create(
        person_id=person_id_of(write.by.id), defaults={"name": write.by.name}
    )
    if not tournament.picks.filter(pundit=pundit, entrant=entrant).exists():  # which keeps its earlier worth
        tournament.picks.update_or_create(pundit=pundit, defaults={"entrant": entrant, "worth": worth})
