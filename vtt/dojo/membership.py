"""Bowing in and out, and what a member may change about themselves. All of it is under the hall's lock."""

from django.urls import reverse

from rules.refusal import Refusal
from vtt.accounts.models import Person
from vtt.dojo.bouts import check_free
from vtt.dojo.challenges import Why, end_challenges
from vtt.dojo.crowd.models import Pundit, Sanction
from vtt.dojo.forms import FighterForm, WeaponForm
from vtt.dojo.hall import Hall
from vtt.dojo.models import LINES, Challenge, Member, Species
from vtt.dojo.room_types import HALL, MEMBERS
from vtt.dojo.tournaments.models import Entrant
from vtt.rooms.actions import Fields, Forbidden, action
from vtt.rooms.models import new_key
from vtt.rooms.realtime.notifications import notify_person_changed
from vtt.rooms.viewers import Audience, Viewer, viewer_id
from vtt.rooms.writes import Write, writing


def bow_in(person: Person, name: str, species: Species) -> None:
    """Not an action, since only somebody with a name can ask for one. A second bow changes nothing."""
    with writing(HALL) as write:
        before = Member.objects.filter(person=person).first()
        if before and before.inside:
            return
        if before and before.name != name:
            _check_not_muted(before)
        Member.objects.update_or_create(
            person=person, defaults={"name": name, "species": species, "inside": True, "left_with": ""}
        )
        write.by = Viewer(Audience.PLAYERS, viewer_id(person.pk), name)
        write.log("hall.bowed_in", name=name)


@action(Hall, "bow-out", MEMBERS)
def bow_out(hall: Hall, write: Write, fields: Fields) -> None:
    me, house = hall.members[write.by.id], hall.access.house
    check_free(me)
    _check_not_entered(me)
    end_challenges(Challenge.objects.involving(me), Why.LEFT, by=me)
    me.inside, me.weapon, me.left_with = False, None, house.invitation if house.invitation_only else ""
    me.save(update_fields=["inside", "weapon", "left_with"])
    write.log("hall.bowed_out", name=me.name)
    write.go_to = reverse("hall")


@action(Hall, "take-weapon", MEMBERS, WeaponForm)
def take_weapon(hall: Hall, write: Write, fields: Fields) -> None:
    me = hall.members[write.by.id]
    check_free(me)
    if me.weapon != fields["weapon"]:
        me.weapon = fields["weapon"]
        me.save(update_fields=["weapon"])
        Challenge.objects.filter(challenger=me).update(key=new_key())


@action(Hall, "change-fighter", MEMBERS, FighterForm)
def change_fighter(hall: Hall, write: Write, fields: Fields) -> None:
    me = hall.members[write.by.id]
    check_free(me)
    changes = {name: value for name, value in fields.items() if getattr(me, name) != value}
    if any(changes.get(name) for name in ("name", *LINES)):
        _check_not_muted(me)
    if "species" in changes and changes["species"].retired:
        raise Refusal("retired", "The host has retired that species. Choose another.")
    if changes.keys() & {"name", "species"}:
        _check_not_entered(me)
        Challenge.objects.filter(challenger=me).update(key=new_key())
    if "name" in changes and me.person_id:
        write.log("hall.changed", name=me.name, other=changes["name"])
        Pundit.objects.filter(person=me.person_id).update(name=changes["name"])
        notify_person_changed(me.person_id)
    Member.objects.filter(pk=me.pk).update(**changes)


def _check_not_muted(member: Member) -> None:
    """Anywhere that they went, a new name or line would get round the host's mute."""
    if Sanction.objects.filter(person=member.person_id, kind=Sanction.Kind.MUTE, room=None).exists():
        raise Forbidden("muted", "The host has muted you, so your name and lines stay as they are.")


def _check_not_entered(member: Member) -> None:
    """Or they would be one fighter in the bracket, and another on the mat."""
    if entry := Entrant.objects.still_in().filter(member=member).select_related("tournament").first():
        raise Refusal(
            "entered",
            "You have entered %(name)s as you are. Withdraw from it first, or wait until you are out.",
            name=entry.tournament.name,
        )
