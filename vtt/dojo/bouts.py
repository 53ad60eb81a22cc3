"""How duels begin: by agreement, as the next of a series, or as a rematch."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from rules.dojo.duel import Side, begin
from rules.dojo.odds import chance_to_win
from rules.refusal import Refusal
from vtt.dojo import pace
from vtt.dojo.duels import FIGHTERS, NEXT_DUEL, carry_on, notify_fighters
from vtt.dojo.fairness.seeds import commit_to_seed
from vtt.dojo.mat import Mat
from vtt.dojo.members import check_free, sharpen
from vtt.dojo.models import Bout, Challenge, Member
from vtt.dojo.room_types import HALL
from vtt.dojo.tournaments.models import Match
from vtt.rooms.actions import Fields, action
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline, Room
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.writes import Write, writing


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
        commit_to_seed(bout, duel, [member.is_bot for member in pair])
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
            notify_fighters(bout)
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
    return open_bout(
        challenger,
        opponent,
        Terms(bout.duel.parry_or_dodge, bout.best_of, bout.exhibition, bout.friendly),
        bout,
        score,
    )
