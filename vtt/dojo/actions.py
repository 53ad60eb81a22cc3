"""What members do in the hall, all under its lock: so of two who accept one challenge, only one wins."""

from django.urls import reverse

from rules.dojo.etiquette import Ground, check_ground, check_names
from rules.refusal import Refusal
from vtt.accounts.models import Person
from vtt.dojo.bouts import MIDNIGHT, Terms, check_free, open_bout, schedule_midnight, sharpen
from vtt.dojo.forms import AnswerForm, ChallengeForm, WeaponForm
from vtt.dojo.hall import Hall, Lakeside
from vtt.dojo.models import Challenge, Member, Species, today
from vtt.dojo.room_types import HALL, MEMBERS
from vtt.rooms.actions import Fields, Forbidden, action
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline, new_key
from vtt.rooms.viewers import Audience, Viewer, viewer_id
from vtt.rooms.writes import Write, writing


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


@deadline(Hall, MIDNIGHT)
def new_day(hall: Hall, write: Write, due: Deadline) -> None:
    """Sharpness and challenges lapse by their date. This write has the hall's pages show it."""
    if Member.objects.filter(is_bot=False, sharpness_day=today()).exists():  # the clock was set back
        schedule_midnight(write)


@action(Hall, "challenge", MEMBERS, ChallengeForm)
def challenge(hall: Hall, write: Write, fields: Fields) -> None:
    me, opponent = hall.members[write.by.id], fields["opponent"]
    terms = Terms(not fields["plain_defences"], fields["best_of"] or 1)
    if opponent and opponent.is_bot:
        write.go_to = open_bout(me, opponent, terms).get_absolute_url()
        return
    check_free(me)
    sharpen(me, write)
    if Challenge.objects.filter(challenger=me).exists():
        raise Refusal("one_challenge", "You already have a challenge out. Withdraw it to make another.")
    if opponent == me:
        raise Refusal("own_challenge", "A duel takes two: you can't fight yourself.")
    if opponent:
        check_free(opponent)
        check_names(me.name, opponent.name)
        write.log("hall.challenged", name=me.name, other=opponent.name)
    else:
        write.log("hall.challenged_anyone", name=me.name)
    Challenge.objects.create(
        challenger=me, opponent=opponent, parry_or_dodge=terms.parry_or_dodge, best_of=terms.best_of
    )


@action(Hall, "accept", MEMBERS, AnswerForm)
def accept(hall: Hall, write: Write, fields: Fields) -> None:
    me, offer = hall.members[write.by.id], _standing(fields["challenge"])
    if offer.challenger == me:
        raise Refusal("own_challenge", "A duel takes two: you can't fight yourself.")
    if offer.opponent not in (None, me):
        raise Forbidden("not_challenged", "That challenge is for somebody else.")
    check_free(me)
    write.log("hall.accepted", name=me.name, other=offer.challenger.name)
    bout = open_bout(offer.challenger, me, Terms(offer.parry_or_dodge, offer.best_of))
    write.go_to = bout.get_absolute_url()


@action(Hall, "decline", MEMBERS, AnswerForm)
def decline(hall: Hall, write: Write, fields: Fields) -> None:
    me, offer = hall.members[write.by.id], _standing(fields["challenge"])
    if offer.opponent != me:
        raise Forbidden("not_challenged", "That challenge is for somebody else.")
    offer.delete()
    write.log("hall.declined", name=me.name, other=offer.challenger.name)


@action(Hall, "withdraw", MEMBERS, AnswerForm)
def withdraw(hall: Hall, write: Write, fields: Fields) -> None:
    me, offer = hall.members[write.by.id], _standing(fields["challenge"])
    if offer.challenger != me:
        raise Forbidden("not_challenger", "Only whoever made a challenge can withdraw it.")
    offer.delete()
    write.log("hall.withdrew", name=me.name)


@action(Lakeside, "challenge", MEMBERS)
@action(Lakeside, "accept", MEMBERS)
def pick_a_fight(lakeside: Lakeside, write: Write, fields: Fields) -> None:
    check_ground(Ground.LAKESIDE)


def _standing(key: str) -> Challenge:
    if offer := Challenge.objects.standing().filter(key=key).first():
        return offer
    raise Refusal("challenge_gone", "That challenge has been taken, changed or withdrawn, or has lapsed.")
