"""Bowing in and out, the rack, and the day's sharpness. All of it is written under the hall's lock."""

from datetime import datetime, time, timedelta

from django.urls import reverse
from django.utils import timezone

from rules.dojo.fighters import Fighter
from rules.dojo.speed import roll_sharpness
from rules.refusal import Refusal
from vtt.accounts.models import Person
from vtt.dojo.forms import WeaponForm
from vtt.dojo.hall import Hall
from vtt.dojo.models import Challenge, Member, Species, today
from vtt.dojo.room_types import HALL, MEMBERS
from vtt.rooms.actions import Fields, action
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline, new_key
from vtt.rooms.viewers import Audience, Viewer, viewer_id
from vtt.rooms.writes import Write, writing

MIDNIGHT = "midnight"


def bow_in(person: Person, name: str, species: Species) -> None:
    """Not an action, since only somebody with a name can ask for one. A second bow changes nothing."""
    with writing(HALL) as write:
        if Member.objects.filter(person=person, inside=True).exists():
            return
        Member.objects.update_or_create(
            person=person, defaults={"name": name, "species": species, "inside": True}
        )
        write.by = Viewer(Audience.PLAYERS, viewer_id(person.pk), name)
        write.log("hall.bowed_in", name=name)


@action(Hall, "bow-out", MEMBERS)
def bow_out(hall: Hall, write: Write, fields: Fields) -> None:
    me = hall.members[write.by.id]
    check_free(me)
    Challenge.objects.involving(me).delete()
    me.inside, me.weapon = False, None
    me.save()
    write.log("hall.bowed_out", name=me.name)
    write.go_to = reverse("hall")


@action(Hall, "take-weapon", MEMBERS, WeaponForm)
def take_weapon(hall: Hall, write: Write, fields: Fields) -> None:
    me = hall.members[write.by.id]
    check_free(me)
    if me.weapon != fields["weapon"]:
        me.weapon = fields["weapon"]
        me.save()
        Challenge.objects.filter(challenger=me).update(key=new_key())


@action(Hall, "roll-sharpness", MEMBERS)
def sharpness(hall: Hall, write: Write, fields: Fields) -> None:
    me = hall.members[write.by.id]
    if me.todays_die is not None:
        raise Refusal("sharp_already", "You have rolled today's sharpness. It stands until midnight.")
    sharpen(me, write)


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
            _schedule_midnight(hall)
    return member.fighter(die)


@deadline(Hall, MIDNIGHT)
def new_day(hall: Hall, write: Write, due: Deadline) -> None:
    """Sharpness and challenges lapse by their date. This write has the hall's pages show it."""
    if Member.objects.filter(is_bot=False, sharpness_day=today()).exists():  # the clock was set back
        _schedule_midnight(write)


def _schedule_midnight(hall: Write) -> None:
    midnight = datetime.combine(today() + timedelta(days=1), time(), timezone.get_default_timezone())
    hall.schedule(MIDNIGHT, (midnight - timezone.now()).total_seconds())


def check_free(member: Member) -> None:
    if not member.inside:
        raise Refusal("bowed_out", "%(name)s has left the dojo.", name=member.shown_name)
    if member.corners.filter(fighting=True).exists():
        raise Refusal("in_a_duel", "%(name)s is in a duel, which has to end first.", name=member.name)
