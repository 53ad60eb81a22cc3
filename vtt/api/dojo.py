"""The hall and the duels as data."""

from collections.abc import Iterator

from rules.dojo.actions import Roll
from rules.dojo.duel import Side
from rules.dojo.odds import chance_to_win, expected_attacks, worth
from vtt.api import schemas
from vtt.dojo.bouts import Terms
from vtt.dojo.fairness.client_seed import is_unrolled
from vtt.dojo.hall import Hall
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout, Challenge, Member
from vtt.dojo.prospects import prospect
from vtt.dojo.room_types import DojoRoom
from vtt.rooms.realtime.presence import present_in
from vtt.rooms.viewers import Viewer


def fighter_of(member: Member) -> schemas.Fighter:
    return schemas.Fighter(
        key=member.key,
        name=str(member),
        bot=member.is_bot,
        species=member.species.name,
        weapon=member.weapon_name,
        sharpness_die=member.todays_die,
    )


def hall_of(hall: Hall) -> schemas.Hall:
    present = list(present_in(hall.room.key))
    hall.expect(present)
    here = sorted(
        {viewer.id for visitor in present if (viewer := hall.viewer(visitor))} & hall.members.keys()
    )
    return schemas.Hall(
        fighters=[fighter_of(member) for member in (*hall.bots, *(hall.members[who] for who in here))],
        challenges=[_challenge(challenge) for challenge in hall.challenges],
        weapons=[weapon.name for weapon in hall.rack],
    )


def duel_of(bout: Bout) -> schemas.Duel:
    duel = bout.duel
    fighters = [_duellist(bout, side) for side in Side]
    return schemas.Duel(
        key=bout.room.key,
        fighters=fighters,
        phase=None if duel.over else duel.phase.value,
        turn=None if duel.over else fighters[duel.turn].key,
        paused=duel.paused,
        expected_attacks=str(expected_attacks(duel)),
        ending=duel.ending.value if duel.ending else None,
        winner=None if duel.winner is None else fighters[duel.winner].key,
        best_of=bout.best_of,
        score=list(bout.score_now),
        plain_defences=not duel.parry_or_dodge,
        exhibition=bout.exhibition,
        commitment=bout.commitment,
        began=bout.began,
        ended=bout.ended,
    )


def hall_choices(hall: Hall, viewer: Viewer) -> schemas.Choices:
    me = hall.members.get(viewer.id)
    offered = _in_the_hall(hall, me) if me and me.pk not in hall.fighting else ()
    return schemas.Choices(choices=list(offered), go_to=_summons(hall, viewer))


def duel_choices(mat: Mat, viewer: Viewer) -> schemas.Choices:
    offered = _on_the_mat(mat, mat.sides[viewer.id]) if viewer.id in mat.sides else ()
    return schemas.Choices(choices=list(offered), go_to=_summons(mat, viewer))


def _in_the_hall(hall: Hall, me: Member) -> Iterator[schemas.Choice]:
    if me.todays_die is None:
        yield schemas.Choice(body={"action": "roll-sharpness"})
    for offer in hall.offered_to(me):
        chance = prospect(me, offer.challenger, offer.parry_or_dodge, offer.best_of).chance
        yield schemas.Choice(body={"action": "accept", "challenge": offer.key}, win_chance=str(chance))
        if offer.opponent == me:
            yield schemas.Choice(body={"action": "decline", "challenge": offer.key})
    if mine := next((one for one in hall.challenges if one.challenger == me), None):
        yield schemas.Choice(body={"action": "withdraw", "challenge": mine.key})
    else:
        yield schemas.Choice(body={"action": "challenge"})
    for bot in hall.bots:
        chance = prospect(me, bot, Terms.parry_or_dodge, Terms.best_of).chance
        yield schemas.Choice(body={"action": "challenge", "opponent": bot.key}, win_chance=str(chance))


def _on_the_mat(mat: Mat, side: Side) -> Iterator[schemas.Choice]:
    corner = mat.bout.seats[side]
    if is_unrolled(mat.bout) and not corner.randomness:
        yield schemas.Choice(
            body={"action": "stir", "commitment": mat.bout.commitment}, fill_in=["randomness"]
        )
    for choice in mat.choices_of(side):
        if isinstance(choice.action, Roll):
            yield schemas.Choice(
                body={"action": "roll", "prompt": choice.prompt, "move": choice.action.move.value},
                chance=None if choice.chance is None else str(choice.chance),
                win_chance=str(worth(mat.duel, choice.action.move)),
            )
        else:
            yield schemas.Choice(body={"action": "yield"}, win_chance="0")
    if mat.rematch_possible and not corner.wants_rematch:
        yield schemas.Choice(body={"action": "rematch"})


def _summons(room_type: DojoRoom, viewer: Viewer) -> str | None:
    corner = room_type.corner_elsewhere(viewer)
    return corner.bout.room.key if corner else None


def _challenge(challenge: Challenge) -> schemas.Challenge:
    return schemas.Challenge(
        key=challenge.key,
        challenger=fighter_of(challenge.challenger),
        opponent=challenge.opponent.key if challenge.opponent else None,
        best_of=challenge.best_of,
        plain_defences=not challenge.parry_or_dodge,
    )


def _duellist(bout: Bout, side: Side) -> schemas.Duellist:
    fighter, corner = bout.duel.fighters[side], bout.seats[side]
    return schemas.Duellist(
        key=corner.member.key,
        name=fighter.name,
        bot=corner.member.is_bot,
        species=fighter.species.name,
        weapon=fighter.weapon,
        sharpness_die=fighter.sharpness_die,
        win_chance=str(chance_to_win(bout.duel, side)),
        randomness=corner.randomness or None,
    )
