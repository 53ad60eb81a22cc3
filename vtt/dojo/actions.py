"""Sharpness and challenges, all under the hall's lock: so of two who accept one challenge, only one wins."""

from dataclasses import asdict

from rules.dojo.etiquette import Ground, check_ground, check_names
from rules.refusal import Refusal
from vtt.dojo.bouts import MIDNIGHT, check_free, open_bout, schedule_midnight, sharpen
from vtt.dojo.challenges import Why, end_challenges, forget_news
from vtt.dojo.forms import AnswerForm, ChallengeForm
from vtt.dojo.hall import Hall, Lakeside
from vtt.dojo.models import Challenge, Member, today
from vtt.dojo.room_types import MEMBERS
from vtt.rooms.actions import Fields, Forbidden, action
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline
from vtt.rooms.writes import Write


@action(Hall, "roll-sharpness", MEMBERS)
def sharpness(hall: Hall, write: Write, fields: Fields) -> None:
    me = hall.members[write.by.id]
    if me.todays_die is not None:
        raise Refusal("sharp_already", "You have rolled today's sharpness. It stands until midnight.")
    sharpen(me, write)


@deadline(Hall, MIDNIGHT)
def new_day(hall: Hall, write: Write, due: Deadline) -> None:
    """Sharpness and challenges lapse by their date. This write has the pages show it."""
    end_challenges(Challenge.objects.filter(challenger__sharpness_day__lt=today()), Why.LAPSED)
    if Member.objects.filter(is_bot=False, sharpness_day=today()).exists():  # the clock was set back
        schedule_midnight(write)


@action(Hall, "challenge", MEMBERS, ChallengeForm)
def challenge(hall: Hall, write: Write, fields: Fields) -> None:
    me, opponent, terms = hall.members[write.by.id], fields["opponent"], fields["terms"]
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
    forget_news(me)
    Challenge.objects.create(challenger=me, opponent=opponent, **asdict(terms))


@action(Hall, "accept", MEMBERS, AnswerForm)
def accept(hall: Hall, write: Write, fields: Fields) -> None:
    me, offer = hall.members[write.by.id], _standing(fields["challenge"])
    if offer.challenger == me:
        raise Refusal("own_challenge", "A duel takes two: you can't fight yourself.")
    if offer.opponent not in (None, me):
        raise Forbidden("not_challenged", "That challenge is for somebody else.")
    check_free(me)
    write.log("hall.accepted", name=me.name, other=offer.challenger.name)
    offer.delete()
    write.go_to = open_bout(offer.challenger, me, offer.terms).get_absolute_url()


@action(Hall, "decline", MEMBERS, AnswerForm)
def decline(hall: Hall, write: Write, fields: Fields) -> None:
    me, offer = hall.members[write.by.id], _standing(fields["challenge"])
    if offer.opponent != me:
        raise Forbidden("not_challenged", "That challenge is for somebody else.")
    end_challenges([offer], Why.DECLINED, by=me)
    write.log("hall.declined", name=me.name, other=offer.challenger.name)


@action(Hall, "withdraw", MEMBERS, AnswerForm)
def withdraw(hall: Hall, write: Write, fields: Fields) -> None:
    me, offer = hall.members[write.by.id], _standing(fields["challenge"])
    if offer.challenger != me:
        raise Forbidden("not_challenger", "Only whoever made a challenge can withdraw it.")
    end_challenges([offer], Why.WITHDRAWN, by=me)
    write.log("hall.withdrew", name=me.name)


@action(Lakeside, "challenge", MEMBERS)
@action(Lakeside, "accept", MEMBERS)
def pick_a_fight(lakeside: Lakeside, write: Write, fields: Fields) -> None:
    check_ground(Ground.LAKESIDE)


def _standing(key: str) -> Challenge:
    if offer := Challenge.objects.standing().filter(key=key).first():
        return offer
    raise Refusal("challenge_gone", "That challenge has been taken, changed or withdrawn, or has lapsed.")
