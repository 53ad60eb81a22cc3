"""What follows a duel: the next of its series, a concession, or a rematch."""

from rules.dojo.actions import Yield
from rules.dojo.duel import Side
from rules.refusal import Refusal
from vtt.dojo.bouts import open_bout
from vtt.dojo.duels import FIGHTERS, NEXT_DUEL, REPORT, end_series, play
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout
from vtt.dojo.summons import notify_summoned
from vtt.dojo.tournaments.models import Match
from vtt.rooms.actions import Fields, action
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline
from vtt.rooms.writes import Write


@deadline(Mat, NEXT_DUEL)
def next_of_the_series(mat: Mat, write: Write, due: Deadline) -> None:
    mat.bout.corners.update(fighting=False)
    try:
        sequel = _again(mat.bout)
    except Refusal:
        write.log("mat.series_off")
        notify_summoned(*mat.bout.members)
        return
    if match := Match.of(mat.bout):
        match.legs.create(bout=sequel)
        write.schedule(REPORT, 0)


@action(Mat, "concede", FIGHTERS)
def concede(mat: Mat, write: Write, fields: Fields) -> None:
    if mat.bout.best_of == 1 or not mat.series_is_here:
        raise Refusal("no_series", "There is no series to concede here: it is over, or has moved on.")
    give_up_series(mat.bout, write, mat.sides[write.by.id])


def give_up_series(bout: Bout, write: Write, side: Side) -> None:
    bout.conceded = side
    write.log("mat.conceded", name=bout.duel.name(side))
    if bout.duel.over:
        bout.save_duel()
        write.cancel(NEXT_DUEL)
        end_series(bout, write)
    else:
        play(bout, write, Yield(side))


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
        write.go_to = _again(bout).get_absolute_url()


@action(Mat, "decline-rematch", FIGHTERS)
def decline_a_rematch(mat: Mat, write: Write, fields: Fields) -> None:
    """Turns down the other's offer, or takes back one's own."""
    if mat.rematch_possible and mat.bout.corners.filter(wants_rematch=True).update(wants_rematch=False):
        write.log("mat.rematch_declined", name=write.by.name)


def _again(bout: Bout) -> Bout:
    challenger, opponent = bout.members
    return open_bout(challenger, opponent, bout.terms, venue=bout.venue, after=bout)
