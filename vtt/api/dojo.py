"""The hall and the duels as data."""

from collections.abc import Iterator

from rules.dojo.actions import Roll
from rules.dojo.duel import Side
from rules.dojo.odds import chance_to_win, expected_attacks, worth
from vtt.api import schemas
from vtt.dojo.hall import Hall
from vtt.dojo.mat import Mat
from vtt.dojo.models import Terms
from vtt.dojo.prospects import prospect
from vtt.dojo.view_models import BoutView, ChallengeView, MemberView, before_first_die
from vtt.rooms.realtime.presence import present_in
from vtt.rooms.viewers import Viewer, viewer_id


def fighter_of(member: MemberView) -> schemas.Fighter:
    return schemas.Fighter(
        key=member.key,
        name=str(member),
        bot=member.is_bot,
        species=member.species.name,
        weapon=member.weapon,
        sharpness_die=member.todays_die,
    )


def hall_of(hall: Hall) -> schemas.Hall:
    """Those who are present are listed only if the hall was told to `expect` them."""
    present, extras = present_in(hall.room.key), hall.extras
    here = sorted({viewer_id(visitor.person_id) for visitor in present} & extras.members.keys())
    return schemas.Hall(
        fighters=[fighter_of(member) for member in (*extras.bots, *(extras.members[who] for who in here))],
        challenges=[_challenge(challenge) for challenge in hall.snapshot.challenges.values()],
        weapons=list(extras.rack),
    )


def duel_of(bout: BoutView) -> schemas.Duel:
    duel = bout.duel
    fighters = [_duellist(bout, side) for side in Side]
    return schemas.Duel(
        key=bout.link.key,
        fighters=fighters,
        phase=None if duel.over else duel.phase.value,
        turn=None if duel.over else fighters[duel.turn].key,
        paused=duel.paused,
        expected_attacks=str(expected_attacks(duel)),
        ending=duel.ending.value if duel.ending else None,
        winner=None if duel.winner is None else fighters[duel.winner].key,
        best_of=bout.best_of,
        score=[bout.score[side] + (duel.winner is side) for side in Side],
        series_winner=None if bout.series_winner is None else fighters[bout.series_winner].key,
        plain_defences=not duel.parry_or_dodge,
        bruises=duel.bruises,
        exhibition=bout.link.exhibition,
        commitment=bout.commitment,
        began=bout.began,
        ended=bout.ended,
    )


def hall_choices(hall: Hall, viewer: Viewer) -> schemas.Choices:
    me, duel = hall.extras.members.get(viewer.id), hall.extras.common.duel_of(viewer.id)
    offered = _in_the_hall(hall, me) if me and not duel else ()
    return schemas.Choices(choices=list(offered), go_to=duel.key if duel else None)


def duel_choices(mat: Mat, viewer: Viewer) -> schemas.Choices:
    side, duel = mat.snapshot.bout.side_of(viewer.id), mat.extras.common.duel_of(viewer.id)
    offered = () if side is None else _on_the_mat(mat, side)
    return schemas.Choices(choices=list(offered), go_to=duel.key if duel else None)


def _in_the_hall(hall: Hall, me: MemberView) -> Iterator[schemas.Choice]:
    if me.todays_die is None:
        yield schemas.Choice(body={"action": "roll-sharpness"})
    for offer in hall.snapshot.challenges.values():
        if offer.challenger.key == me.key or offer.opponent_key not in (None, me.key):
            continue
        chance = prospect(me, offer.challenger, offer.terms).chance
        yield schemas.Choice(body={"action": "accept", "challenge": offer.key}, win_chance=str(chance))
        if offer.opponent_key:
            yield schemas.Choice(body={"action": "decline", "challenge": offer.key})
    if mine := hall.snapshot.challenges.get(me.key):
        yield schemas.Choice(body={"action": "withdraw", "challenge": mine.key})
    else:
        yield schemas.Choice(body={"action": "challenge"})
    for bot in hall.extras.bots:
        chance = prospect(me, bot, Terms()).chance
        yield schemas.Choice(body={"action": "challenge", "opponent": bot.key}, win_chance=str(chance))


def _on_the_mat(mat: Mat, side: Side) -> Iterator[schemas.Choice]:
    bout = mat.snapshot.bout
    corner = bout.corners[side]
    if before_first_die(bout.duel) and not corner.randomness:
        yield schemas.Choice(body={"action": "stir", "commitment": bout.commitment}, fill_in=["randomness"])
    for choice in mat.snapshot.choices_of(side):
        if isinstance(choice.action, Roll):
            yield schemas.Choice(
                body={"action": "roll", "prompt": choice.prompt, "move": choice.action.move.value},
                chance=None if choice.chance is None else str(choice.chance),
                win_chance=str(worth(bout.duel, choice.action.move)),
            )
        else:
            yield schemas.Choice(body={"action": "yield"}, win_chance="0")
    if mat.extras.rematch_possible and not corner.wants_rematch:
        yield schemas.Choice(body={"action": "rematch"})


def _challenge(challenge: ChallengeView) -> schemas.Challenge:
    return schemas.Challenge(
        key=challenge.key,
        challenger=fighter_of(challenge.challenger),
        opponent=challenge.opponent_key,
        best_of=challenge.terms.best_of,
        plain_defences=not challenge.terms.parry_or_dodge,
        bruises=challenge.terms.bruises,
    )


def _duellist(bout: BoutView, side: Side) -> schemas.Duellist:
    fighter, corner = bout.duel.fighters[side], bout.corners[side]
    return schemas.Duellist(
        key=corner.member_key,
        name=fighter.name,
        bot=corner.is_bot,
        species=fighter.species.name,
        weapon=fighter.weapon,
        sharpness_die=fighter.sharpness_die,
        win_chance=str(chance_to_win(bout.duel, side)),
        bruises=bout.duel.bruised[side],
        randomness=corner.randomness or None,
    )
