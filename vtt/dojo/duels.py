"""Playing a stored duel through the rules, a die at a time.

A die isn't worked out until its moment comes, so no page can give it away early.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from rules.dice.committed import CommittedDice
from rules.dice.sources import Dice
from rules.dojo.actions import Action, Forfeit, Roll, Yield
from rules.dojo.duel import Side
from rules.dojo.odds import best_move
from rules.dojo.turns import act, check_not_over, check_roll
from rules.refusal import Refusal
from vtt.dojo import pace
from vtt.dojo.crowd.stands import settle_calls
from vtt.dojo.forms import RollForm, StandingOrdersForm
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout, Corner
from vtt.dojo.room_types import HALL
from vtt.dojo.summons import notify_summoned
from vtt.rooms.actions import Fields, action, check_prompt
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.viewers import Audience
from vtt.rooms.writes import Write, writing

FIGHTERS = (Audience.PLAYERS,)
NEXT_DIE = "next-die"
CLOCK = "clock"
NEXT_DUEL = "next-duel"
REPORT = "report-to-tournament"
LONG_PAUSE = "long-pause"
LONGEST_PAUSE = 300.0  # seconds, in a tournament: everybody else is waiting
# A clock that fires this late was stopped with the server, and nobody could have moved.
DOWNTIME = timedelta(seconds=5)


def play(bout: Bout, write: Write, deed: Action) -> None:
    """The one way to change a duel, whoever asks."""
    _apply(bout, write, deed)
    bout.clock_runs_out = None
    carry_on(bout, write)


def carry_on(bout: Bout, write: Write, has_deadline: bool = True) -> None:
    """Roll what is due, and set one deadline, for whatever the duel is then waiting for."""
    # No wait is longer than the opening, unless the system clock has been set back.
    bout.next_die_at = min(bout.next_die_at, timezone.now() + timedelta(seconds=pace.scaled(pace.OPENING)))
    while (roll := bout.decided) and bout.next_die_at <= timezone.now():
        _apply(bout, write, roll)
        bout.clock_runs_out = None
    if has_deadline:
        write.cancel(NEXT_DIE, CLOCK)
    if roll or bout.duel.over or bout.duel.paused:
        bout.clock_runs_out = None
    else:
        latest = max(timezone.now(), bout.next_die_at) + _patience(bout)
        bout.clock_runs_out = min(bout.clock_runs_out or latest, latest)
        write.schedule(CLOCK, _seconds_until(bout.clock_runs_out))
    if roll:
        write.schedule(NEXT_DIE, _seconds_until(bout.next_die_at))
    just_ended = bout.duel.over and bout.ended is None
    bout.save_duel()
    if bout.duel.paused and bout.in_tournament:
        write.schedule(LONG_PAUSE, LONGEST_PAUSE)
    if just_ended:
        _wind_up(bout, write)
    elif not bout.exhibition:
        notify_room_changed(HALL, debounced=True)


def arrive(bout: Bout, write: Write, corner: Corner) -> None:
    if not corner.summoned:
        return
    corner.summoned = False
    corner.save(update_fields=["summoned"])
    notify_summoned(corner.member)
    if not bout.absent:
        bout.next_die_at = timezone.now() + timedelta(seconds=pace.scaled(pace.OPENING))
        bout.clock_runs_out = None
    carry_on(bout, write)


@action(Mat, "roll", FIGHTERS, RollForm)
def declare(mat: Mat, write: Write, fields: Fields) -> None:
    """The move is rolled at once if its moment has come, and otherwise when it does."""
    bout, corner = mat.bout, mat.corner_of(write.by)
    check_not_over(mat.duel)
    check_prompt(fields["prompt"], mat.duel.prompt)
    check_roll(mat.duel, Roll(Side(corner.side), fields["move"]))
    if bout.declared:
        raise Refusal("declared", "You have declared your move, and the die is on its way.")
    bout.declared = fields["move"]
    _clear_lapses(corner)
    carry_on(bout, write)
    mat.hand_over(write)


@action(Mat, "standing-orders", FIGHTERS, StandingOrdersForm)
def give_standing_orders(mat: Mat, write: Write, fields: Fields) -> None:
    corner = mat.corner_of(write.by)
    corner.member.attacks_at_once, corner.member.defends_with = fields["attack"], fields["defence"]
    corner.member.save(update_fields=["attacks_at_once", "defends_with"])
    if not mat.duel.over:
        _clear_lapses(corner)
        carry_on(mat.bout, write)
        mat.hand_over(write)


@action(Mat, "yield", FIGHTERS)
def give_in(mat: Mat, write: Write, fields: Fields) -> None:
    play(mat.bout, write, Yield(mat.sides[write.by.id]))


@deadline(Mat, NEXT_DIE)
def next_die(mat: Mat, write: Write, due: Deadline) -> None:
    mat.bout.next_die_at = min(mat.bout.next_die_at, timezone.now())
    carry_on(mat.bout, write, has_deadline=False)
    mat.hand_over(write)


@deadline(Mat, CLOCK)
def time_is_up(mat: Mat, write: Write, due: Deadline) -> None:
    bout, duel = mat.bout, mat.duel
    corner = bout.seats[duel.turn]
    if timezone.now() - due.due > DOWNTIME:
        bout.clock_runs_out = None
        carry_on(bout, write)
    elif bout.absent:
        play(bout, write, Forfeit(bout.absent))
    elif corner.lapses >= pace.LAPSES_ALLOWED:
        play(bout, write, Forfeit(frozenset({duel.turn})))
    else:
        corner.lapses += 1
        corner.save(update_fields=["lapses"])
        notify_summoned(corner.member)
        write.log("mat.clock_moved", name=duel.name(duel.turn))
        play(bout, write, Roll(duel.turn, best_move(duel)))
    mat.hand_over(write)


def _apply(bout: Bout, write: Write, deed: Action) -> None:
    before = bout.duel
    bout.duel, events = act(before, deed, _dice_of(bout))
    write.record(events)
    if isinstance(deed, Roll):
        bout.declared = ""
        bout.next_die_at = timezone.now() + timedelta(seconds=pace.beat(before, bout.duel))


def _wind_up(bout: Bout, write: Write) -> None:
    duel = bout.duel
    for side, corner in bout.seats.items():
        corner.won = None if duel.winner is None else duel.winner is side
        corner.summoned = False
        corner.save(update_fields=["won", "summoned"])
    if not bout.exhibition:
        with writing(HALL) as hall:
            if duel.winner is not None and duel.dice_rolled:
                hall.log("hall.result", name=duel.name(duel.winner), other=duel.name(duel.winner.other))
            else:
                code = "hall.no_result" if duel.dice_rolled else "hall.unfought"
                hall.log(code, name=duel.name(Side.CHALLENGER), other=duel.name(Side.OPPONENT))
    settle_calls(bout)
    if bout.series_goes_on:  # and between its duels they are still spoken for
        write.schedule(NEXT_DUEL, pace.scaled(pace.BETWEEN_DUELS))
        _tell_those_concerned(bout, write)
    else:
        end_series(bout, write)


def end_series(bout: Bout, write: Write) -> None:
    """A single duel is a series of one."""
    bout.corners.update(fighting=False)
    _tell_those_concerned(bout, write)
    if bout.best_of > 1 and (winner := bout.series_winner) is not None:
        with writing(HALL) as hall:
            for room in (write, hall):
                room.log("mat.series_won", name=bout.duel.name(winner), other=bout.duel.name(winner.other))


def _tell_those_concerned(bout: Bout, write: Write) -> None:
    notify_summoned(*bout.members)
    if bout.in_tournament:
        # In a write of its own: this one takes the hall's lock, which comes after a tournament's.
        write.schedule(REPORT, 0)


def _clear_lapses(corner: Corner) -> None:
    if corner.lapses:
        corner.lapses = 0
        corner.save(update_fields=["lapses"])
        notify_summoned(corner.member)


def _patience(bout: Bout) -> timedelta:
    if bout.absent:
        return timedelta(seconds=pace.TO_ARRIVE)
    has_lapsed = bout.seats[bout.duel.turn].lapses > 0
    return timedelta(seconds=pace.TO_MOVE_AGAIN if has_lapsed else settings.DOJO_MOVE_SECONDS)


def _seconds_until(moment: datetime) -> float:
    return (moment - timezone.now()).total_seconds()


def _dice_of(bout: Bout) -> Dice:
    """The counter is part of the duel's state, so a write that is rolled back takes no die with it."""
    source: type[CommittedDice] = import_string(settings.DUEL_DICE_SOURCE)
    return source(bout.seed, [bout.seats[side].randomness for side in Side], bout.duel.dice_rolled)
