"""Consent: one fighter challenges, and the other accepts. The hall's lock lets only one acceptance win."""

from rules.dojo.etiquette import Ground, check_ground, check_names
from rules.refusal import Refusal
from vtt.dojo.bouts import Terms, open_bout
from vtt.dojo.forms import AnswerForm, ChallengeForm
from vtt.dojo.hall import Hall
from vtt.dojo.lakeside import Lakeside
from vtt.dojo.members import check_free, sharpen
from vtt.dojo.models import Challenge
from vtt.dojo.room_types import MEMBERS
from vtt.rooms.actions import Fields, Forbidden, action
from vtt.rooms.writes import Write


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
