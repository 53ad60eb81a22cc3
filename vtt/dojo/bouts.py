"""How duels begin: by agreement, as the next of a series, or as a rematch."""

import secrets
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from django.utils import timezone

from rules.dice.committed import SEED_BYTES
from rules.dojo.duel import Duel, Side, begin
from rules.dojo.fighters import Fighter
from rules.dojo.odds import chance_to_win
from rules.dojo.record import RecordedFighter, commit
from rules.dojo.speed import roll_sharpness
from rules.refusal import Refusal
from vtt.dojo import pace
from vtt.dojo.duels import FIGHTERS, NEXT_DUEL, carry_on, notify_fighters
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout, Challenge, Member, today
from vtt.dojo.room_types import HALL
from vtt.dojo.tournaments.models import Match
from vtt.rooms.actions import Fields, action
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline, Room
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.writes import Write, writing

MIDNIGHT = "midnight"


@dataclass(frozen=True)
class Terms:
    parry_or_dodge: bool = True
    best_of: int = 1
    exhibition: bool = False  # between bots, for show: not announced, and not for the record
    friendly: bool = True


def open_bout(
    challenger: Member,
    opponent: Member,
    terms: Terms,
    after: Bout | None = None,
    score: tuple[int, int] = (0, 0),
) -> Bout:
    """Give two members who have consented a room of their own, or refuse if either is busy.

    This takes the hall's lock. A duel's lock comes before the hall's, unless the duel is brand new.
    """
    with writing(HALL) as hall:
        pair = [
            Member.objects.select_related("species", "weapon").get(pk=one.pk)
            for one in (challenger, opponent)
        ]
        for member in pair:
            check_free(member)
        first, second = (sharpen(member, hall) for member in pair)
        duel, events = begin(first, second, parry_or_dodge=terms.parry_or_dodge)
        bout = Bout(
            room=Room.objects.create(kind="duel"),
            best_of=terms.best_of,
            exhibition=terms.exhibition,
            friendly=terms.friendly,
            previous=after,
            score=list(score),
            next_die_at=timezone.now() + timedelta(seconds=pace.scaled(pace.OPENING)),
        )
        _commit_to_seed(bout, duel, [member.is_bot for member in pair])
        with writing(bout.room.key) as write:
            write.record(events)
            bout.duel = duel
            bout.save_duel()
            for side, member in zip(Side, pair, strict=True):
                is_human = not member.is_bot
                expected = float(chance_to_win(duel, side))
                bout.corners.create(
                    member=member, side=side, fighting=is_human, summoned=is_human, expected=expected
                )
                Challenge.objects.involving(member).delete()
            notify_fighters(*bout.seats.values())
            carry_on(bout, write)
    return bout


@deadline(Mat, NEXT_DUEL)
def next_of_the_series(mat: Mat, write: Write, due: Deadline) -> None:
    mat.bout.corners.update(fighting=False)
    try:
        sequel = _again(mat.bout, mat.bout.score_now)
    except Refusal:
        write.log("mat.series_off")
        return
    if match := Match.of(mat.bout):
        match.legs.create(bout=sequel)
        notify_room_changed(match.tournament.room.key)


@action(Mat, "rematch", FIGHTERS)
def ask_for_a_rematch(mat: Mat, write: Write, fields: Fields) -> None:
    bout, corner = mat.bout, mat.corner_of(write.by)
    if not mat.rematch_possible:
        raise Refusal("no_rematch", "A rematch can be asked for once, when everything is over.")
    if not corner.wants_rematch:
        corner.wants_rematch = True
        corner.save(update_fields=["wants_rematch"])
        write.log("mat.rematch_asked", name=write.by.name)
    if all(one.wants_rematch or one.member.is_bot for one in bout.seats.values()):
        write.go_to = _again(bout, (0, 0)).get_absolute_url()


@action(Mat, "decline-rematch", FIGHTERS)
def decline_a_rematch(mat: Mat, write: Write, fields: Fields) -> None:
    """Turns down the other's offer, or takes back one's own."""
    if mat.rematch_possible and mat.bout.corners.filter(wants_rematch=True).update(wants_rematch=False):
        write.log("mat.rematch_declined", name=write.by.name)


def _again(bout: Bout, score: tuple[int, int]) -> Bout:
    challenger, opponent = (bout.seats[side].member for side in Side)
    terms = Terms(bout.duel.parry_or_dodge, bout.best_of, bout.exhibition, bout.friendly)
    return open_bout(challenger, opponent, terms, bout, score)


def _commit_to_seed(bout: Bout, duel: Duel, bots: list[bool]) -> None:
    """Before the duel has a page, so before any browser could have sent randomness for it."""
    fighters = [RecordedFighter.of(duel.fighters[side], bot=bots[side]) for side in Side]
    bout.seed = secrets.token_hex(SEED_BYTES)
    bout.commitment = commit(bout.seed, bout.room.key, duel.parry_or_dodge, fighters)


def sharpen(member: Member, hall: Write) -> Fighter:
    """The member as a fighter, having first rolled today's sharpness if they haven't."""
    die = member.todays_die
    if die is None:
        # A challenge from an earlier day has lapsed, and this roll must not bring it back.
        Challenge.objects.filter(challenger=member).delete()
        die, events = roll_sharpness(str(member), hall.dice)
        member.sharpness_die, member.sharpness_day = die, today()
        member.save(update_fields=["sharpness_die", "sharpness_day"])
        if not member.is_bot:  # or exhibitions would add to the log every day, with nobody in the hall
            hall.record(events)
            schedule_midnight(hall)
    return member.fighter(die)


def schedule_midnight(hall: Write) -> None:
    midnight = datetime.combine(today() + timedelta(days=1), time(), timezone.get_default_timezone())
    hall.schedule(MIDNIGHT, (midnight - timezone.now()).total_seconds())


def check_free(member: Member) -> None:
    if not member.inside:
        raise Refusal("bowed_out", "%(name)s has left the dojo.", name=member.shown_name)
    if member.corners.filter(fighting=True).exists():
        raise Refusal("in_a_duel", "%(name)s is in a duel, which has to end first.", name=member.name)
