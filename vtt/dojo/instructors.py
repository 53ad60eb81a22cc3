"""The instructor's seat. It can end a duel, so it takes both fighters' welcome, or being the host."""

from rules.dojo.actions import Instruct, Order
from rules.dojo.duel import Side
from rules.dojo.turns import check_not_over
from rules.refusal import Refusal
from vtt.dojo.duels import FIGHTERS, play
from vtt.dojo.forms import InstructorForm, OrderForm
from vtt.dojo.mat import Mat
from vtt.dojo.models import Instructor
from vtt.rooms.actions import Fields, Forbidden, action
from vtt.rooms.viewers import Audience, viewer_id
from vtt.rooms.writes import Write

ONLOOKERS = (Audience.SPECTATORS,)
Standing = Instructor.Standing


@action(Mat, "offer-to-instruct", ONLOOKERS)
def offer(mat: Mat, write: Write, fields: Fields) -> None:
    check_not_over(mat.duel)
    if mat.is_instructor(write.by.id):
        raise Refusal("instructing_already", "You are already the instructor.")
    if host := mat.hosts.get(write.by.id):
        if mat.instructor:
            write.log("instructor.left", name=mat.instructor.name)
            mat.instructor.delete()
        volunteer, _ = mat.bout.instructors.get_or_create(person=host, defaults={"name": write.by.name})
        _seat(mat, write, volunteer)
        return
    if mat.instructor:
        raise Refusal("seat_taken", "%(name)s is already the instructor.", name=mat.instructor.name)
    if write.by.id in mat.volunteers:
        raise Refusal("offered_already", "You have already offered to supervise this duel.")
    if not mat.sides:
        raise Refusal("only_bots", "Nobody here can welcome you: only the host supervises two bots.")
    person = mat.members[write.by.id].person_id or 0
    mat.bout.instructors.create(person_id=person, name=write.by.name)
    write.log("instructor.offered", name=write.by.name)


@action(Mat, "welcome-instructor", FIGHTERS, InstructorForm)
def welcome(mat: Mat, write: Write, fields: Fields) -> None:
    volunteer = _volunteer(mat, fields["instructor"])
    volunteer.welcomed_by = sorted({*volunteer.welcomed_by, *_speaks_for(mat, write)})
    volunteer.save()
    if volunteer.standing == Standing.OFFERED and len(volunteer.welcomed_by) == len(Side):
        _seat(mat, write, volunteer)


@action(Mat, "turn-down-instructor", FIGHTERS, InstructorForm)
def turn_down(mat: Mat, write: Write, fields: Fields) -> None:
    """One fighter can refuse an offer. It takes both to dismiss an instructor, as it did to seat one."""
    volunteer = _volunteer(mat, fields["instructor"])
    seated = volunteer.standing == Standing.SEATED
    if seated and viewer_id(volunteer.person_id) in mat.hosts:
        raise Forbidden("host_stays", "The host can't be asked to step down.")
    volunteer.welcomed_by = [side for side in volunteer.welcomed_by if side not in _speaks_for(mat, write)]
    if not seated:
        volunteer.standing = Standing.TURNED_DOWN
        write.log("instructor.turned_down", name=write.by.name, other=volunteer.name)
    elif volunteer.welcomed_by:
        write.log("instructor.asked_to_leave", name=write.by.name, other=volunteer.name)
    else:
        volunteer.standing = Standing.TURNED_DOWN
        vacate(mat, write, volunteer)
    volunteer.save()


@action(Mat, "step-down", ONLOOKERS)
def step_down(mat: Mat, write: Write, fields: Fields) -> None:
    instructor = _instructor(mat, write)
    check_not_over(mat.duel)
    vacate(mat, write, instructor)
    instructor.delete()


@action(Mat, "instruct", ONLOOKERS, OrderForm)
def order(mat: Mat, write: Write, fields: Fields) -> None:
    play(mat.bout, write, Instruct(_instructor(mat, write).name, fields["order"]))


def _speaks_for(mat: Mat, write: Write) -> set[Side]:
    """A bot agrees with whoever it is fighting."""
    return {
        mat.sides[write.by.id],
        *(side for side, corner in mat.bout.seats.items() if corner.member.is_bot),
    }


def _instructor(mat: Mat, write: Write) -> Instructor:
    if not mat.is_instructor(write.by.id):
        raise Forbidden("not_instructor", "Only this duel's instructor can do that.")
    return mat.volunteers[write.by.id]


def _volunteer(mat: Mat, key: str) -> Instructor:
    check_not_over(mat.duel)
    for volunteer in mat.volunteers.values():
        if volunteer.key == key and volunteer.standing != Standing.TURNED_DOWN:
            return volunteer
    raise Refusal("offer_gone", "That offer no longer stands.")


def _seat(mat: Mat, write: Write, volunteer: Instructor) -> None:
    volunteer.standing = Standing.SEATED
    volunteer.save()
    mat.bout.instructors.filter(standing=Standing.OFFERED).delete()
    write.log("instructor.seated", name=volunteer.name)


def vacate(mat: Mat, write: Write, instructor: Instructor) -> None:
    """Nobody would be left to end a pause, so it ends here."""
    if mat.duel.paused:
        play(mat.bout, write, Instruct(instructor.name, Order.RESUME))
    write.log("instructor.left", name=instructor.name)
