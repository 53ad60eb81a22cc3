"""The director's desk: what a tournament's organiser, or the host, can do to it."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.dojo.bracket import FEWEST, FULL_FIELDS, MOST
from rules.refusal import Refusal
from vtt.accounts.fields import LineField
from vtt.dojo.room_types import EVERYONE, HALL
from vtt.dojo.tournaments import entries, runner
from vtt.dojo.tournaments.arena import Arena
from vtt.dojo.tournaments.matches import LAPSE, call, close
from vtt.dojo.tournaments.models import STANDINGS, Tournament
from vtt.dojo.tournaments.panels import LENGTHS
from vtt.rooms.actions import Fields, Forbidden, action
from vtt.rooms.deadlines import deadline
from vtt.rooms.log import REWORDED
from vtt.rooms.models import Deadline
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.writes import Write, writing

DAYS_AHEAD = 7
WARNING = 3.0  # seconds between "start the next" and its duel
Handler = Callable[[Arena, Write, Fields], None]


class EntrantForm(forms.Form):
    fighter = forms.CharField(label=_("Fighter"))


class FillForm(forms.Form):
    places = forms.IntegerField(label=_("Places"), min_value=FEWEST, max_value=MOST)


class StartTimeForm(forms.Form):
    at = forms.DateTimeField(label=_("Start time"), required=False)


class LengthForm(forms.Form):
    minutes = forms.TypedChoiceField(label=_("Minutes"), choices=[(it, it) for it in LENGTHS], coerce=int)


class SwitchForm(forms.Form):
    on = forms.BooleanField(required=False)


class AirForm(forms.Form):
    choice = forms.CharField(label=_("On air"), required=False)


class NameForm(forms.Form):
    name = LineField(label=_("Name"), max_length=limits.NAME_LENGTH)


def desk_action(name: str, form: type[forms.Form] = forms.Form) -> Callable[[Handler], Handler]:
    """An action for whoever runs the tournament, until it is over."""

    def register(handler: Handler) -> Handler:
        @wraps(handler)
        def checked(arena: Arena, write: Write, fields: Fields) -> None:
            if not arena.may_moderate(write.by):
                raise Forbidden("not_organiser", "Only the organiser or the host can do that.")
            if arena.tournament.ended:
                raise Refusal("tournament_over", "This tournament is over.")
            handler(arena, write, fields)

        return action(Arena, name, EVERYONE, form)(checked)

    return register


@desk_action("add-bot", EntrantForm)
def add_bot(arena: Arena, write: Write, fields: Fields) -> None:
    entries.check_open(arena.tournament)
    if (bot := next((bot for bot in arena.spare_bots if bot.key == fields["fighter"]), None)) is None:
        raise Refusal(
            "no_such_bot", "Only a bot that isn't in yet can be added. People enter for themselves."
        )
    entries.admit(arena, write, bot)


@desk_action("fill-with-bots", FillForm)
def fill_with_bots(arena: Arena, write: Write, fields: Fields) -> None:
    entries.check_open(arena.tournament)
    if fields["places"] > (most := len(arena.entrants) + len(arena.spare_bots)):
        raise Refusal("too_few_bots", "There are only enough bots to bring the field to %(most)s.", most=most)
    _fill(arena, write, fields["places"])


def _fill(arena: Arena, write: Write, places: int) -> None:
    for bot in arena.spare_bots[: max(0, places - len(arena.entrants))]:
        entries.admit(arena, write, bot)


@desk_action("strike-off", EntrantForm)
def strike_off(arena: Arena, write: Write, fields: Fields) -> None:
    still_in = {one.member.key: one for one in arena.entrants if one.member and not one.out}
    if (entry := still_in.get(fields["fighter"])) is None:
        raise Refusal("not_entered", "They aren't in this tournament.")
    write.log("tournament.struck_off", name=write.by.name, other=str(entry))
    entry.barred = True
    entries.take_out(arena, write, entry)


@desk_action("start")
def start(arena: Arena, write: Write, fields: Fields) -> None:
    entries.check_open(arena.tournament)
    if arena.entrants and all(entrant.is_bot for entrant in arena.entrants):
        raise Refusal("only_bots", "A tournament needs at least one person in it.")
    runner.begin(write)


@desk_action("set-start-time", StartTimeForm)
def set_start_time(arena: Arena, write: Write, fields: Fields) -> None:
    """With none, it waits for the organiser."""
    entries.check_open(arena.tournament)
    wait = fields["at"] - timezone.now() if fields["at"] else timedelta()
    if not timedelta() <= wait <= timedelta(days=DAYS_AHEAD):
        raise Refusal("start_time", "Choose a time in the next %(days)s days.", days=DAYS_AHEAD)
    arena.tournament.starts_at = fields["at"]
    arena.tournament.save()
    write.cancel(runner.START)
    if fields["at"]:
        write.schedule(runner.START, wait.total_seconds())
    write.schedule(LAPSE, (wait + entries.WAITS_FOR).total_seconds())
    notify_room_changed(HALL)


@deadline(Arena, runner.START)
def start_on_time(arena: Arena, write: Write, due: Deadline) -> None:
    tournament = arena.tournament
    if (
        not tournament.is_king
        and len(arena.entrants) < FEWEST
        and any(not one.is_bot for one in arena.entrants)
    ):
        _fill(arena, write, FULL_FIELDS[0])
    if tournament.is_king or (
        tournament.entrants.count() >= FEWEST and tournament.entrants.filter(is_bot=False)
    ):
        runner.begin(write)
    else:
        tournament.starts_at = None
        tournament.save()
        write.log("tournament.nobody_came")
        notify_room_changed(HALL)


@desk_action("set-length", LengthForm)
def set_length(arena: Arena, write: Write, fields: Fields) -> None:
    entries.check_open(arena.tournament)
    arena.tournament.minutes = fields["minutes"]
    arena.tournament.save()


@desk_action("one-at-a-time", SwitchForm)
def one_at_a_time(arena: Arena, write: Write, fields: Fields) -> None:
    arena.tournament.one_at_a_time = fields["on"]
    arena.tournament.save()
    if fields["on"]:
        _stop_countdowns(arena)
    runner.run(write)


@desk_action("take-a-break", SwitchForm)
def take_a_break(arena: Arena, write: Write, fields: Fields) -> None:
    """Bouts under way are fought out, and no other is called until it ends."""
    _check_running(arena)
    if arena.tournament.paused == fields["on"]:
        return
    arena.tournament.paused = fields["on"]
    arena.tournament.save()
    write.log("tournament.paused" if fields["on"] else "tournament.resumed", name=write.by.name)
    if fields["on"]:
        _stop_countdowns(arena)
        write.schedule(LAPSE, entries.WAITS_FOR.total_seconds())
    else:
        write.cancel(LAPSE)
    runner.run(write)


def _stop_countdowns(arena: Arena) -> None:
    for match in arena.matches:
        if match.starts and not match.bouts:
            call(match, None)


@desk_action("start-next")
def start_next(arena: Arena, write: Write, fields: Fields) -> None:
    """Cuts a countdown short, and works in a break too."""
    _check_running(arena)
    if (match := arena.next_match) is None or match.waits_until:
        raise Refusal("no_match_ready", "No match is ready: its fighters have yet to be known, or free.")
    if match.starts is None or match.starts > timezone.now() + timedelta(seconds=WARNING):
        call(match, WARNING)
    runner.run(write)


@desk_action("put-on-air", AirForm)
def put_on_air(arena: Arena, write: Write, fields: Fields) -> None:
    _check_running(arena)
    if fields["choice"] not in ("", STANDINGS, *(str(one.pk) for one in arena.matches if one.is_on_the_mat)):
        raise Refusal("not_live", "That match is no longer being fought.")
    arena.tournament.on_air = fields["choice"]
    arena.tournament.save()
    runner.run(write)


@desk_action("call-time")
def call_time(arena: Arena, write: Write, fields: Fields) -> None:
    """Ends a king of the mat, once the bout under way is over."""
    _check_running(arena)
    if not arena.tournament.is_king:
        raise Refusal("not_king", "A knockout ends with its final.")
    arena.tournament.ends_at = timezone.now()
    arena.tournament.save()
    write.log("tournament.last_bout", name=write.by.name)
    runner.run(write)


@desk_action("cancel")
def cancel(arena: Arena, write: Write, fields: Fields) -> None:
    entries.call_off(arena.tournament, write, write.by.name)


@deadline(Arena, LAPSE)
def lapse(arena: Arena, write: Write, due: Deadline) -> None:
    write.cancel(runner.START, runner.STEP)
    write.log("tournament.lapsed")
    close(arena.tournament, write, Tournament.Status.CANCELLED)


@action(Arena, "rename", EVERYONE, NameForm)
def rename(arena: Arena, write: Write, fields: Fields) -> None:
    """The host's answer to an abusive name, so the old one goes from the logs too."""
    if write.by.id not in arena.hosts:
        raise Forbidden("not_host", "Only the host can do that.")
    old, arena.tournament.name = arena.tournament.name, fields["name"]
    arena.tournament.save()
    with writing(HALL) as hall:
        for room in (write, hall):
            told = room.room.entries.filter(code__in=("tournament.announced", "tournament.won"))
            if naming := [entry for entry in told if entry.args["tournament"] == old]:
                for entry in naming:
                    entry.args["tournament"] = fields["name"]
                    entry.save(update_fields=["args"])
                room.log(REWORDED)


def _check_running(arena: Arena) -> None:
    if not arena.tournament.is_running:
        raise Refusal("not_started", "This tournament hasn't started.")
