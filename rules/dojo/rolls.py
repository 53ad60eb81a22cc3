"""What one die does to a duel. Given the face, so that every outcome can be tried as well as rolled."""

from dataclasses import replace
from fractions import Fraction

from rules.dojo import exchange
from rules.dojo.duel import Duel, Ending, Outcome, Phase, Side, give_first_attack, lose
from rules.dojo.exchange import Blow, Move
from rules.dojo.modifiers import Modifiers, total
from rules.events import Event

NEEDS = {
    Move.ATTACK: exchange.TO_HIT,
    Move.PARRY: exchange.TO_STOP,
    Move.DODGE: exchange.TO_STOP,
    Move.DEFEND: exchange.TO_STOP,
    Move.DAMAGE: exchange.TO_STAND,
}


def modifiers_for(duel: Duel, move: Move) -> Modifiers:
    """What is added to the die of the fighter whose turn it is."""
    if duel.phase is Phase.DEFENCE:
        return exchange.defence_modifiers(move, duel.turn in duel.off_balance)
    if duel.phase is Phase.DAMAGE:
        return toughness(duel, duel.turn)
    return {}


def toughness(duel: Duel, side: Side) -> Modifiers:
    """What is added to this fighter's next damage roll."""
    return exchange.damage_modifiers(duel.fighters[side].species.size, duel.bruised[side])


def chance_to_fall(duel: Duel, side: Side) -> Fraction:
    """If a blow got through to this fighter now."""
    return 1 - exchange.chance(exchange.TO_STAND, toughness(duel, side))


def resolve(duel: Duel, move: Move, die: int) -> Outcome:
    duel = replace(duel, dice_rolled=duel.dice_rolled + 1)
    match move:
        case Move.ROLL_OFF:
            return _roll_off(duel, die)
        case Move.ATTACK:
            return _attack(duel, die)
        case Move.PARRY | Move.DODGE | Move.DEFEND:
            return _defence(duel, move, die)
        case Move.DAMAGE:
            return _damage(duel, die)


def _roll_off(duel: Duel, die: int) -> Outcome:
    rolled = duel.event("dojo.roll_off", duel.turn, die=die)
    if duel.turn is Side.CHALLENGER:
        return replace(duel, turn=Side.OPPONENT, to_beat=die), [rolled]
    afresh = replace(duel, turn=Side.CHALLENGER, to_beat=0)
    if die == duel.to_beat:
        return afresh, [rolled, Event("dojo.level_dice")]
    duel, started = give_first_attack(afresh, Side.OPPONENT if die > duel.to_beat else Side.CHALLENGER)
    return duel, [rolled, *started]


def _attack(duel: Duel, die: int) -> Outcome:
    hit = die >= exchange.TO_HIT
    rolled = duel.event("dojo.attack", duel.turn, die=die, needs=exchange.TO_HIT, hit=hit)
    if hit:
        return replace(duel, phase=Phase.DEFENCE, turn=duel.turn.other), [rolled]
    return _next_exchange(duel, attacker=duel.turn.other), [rolled]


def _defence(duel: Duel, move: Move, die: int) -> Outcome:
    defender = duel.turn
    modifiers = modifiers_for(duel, move)
    stopped = total(modifiers, die) >= exchange.TO_STOP
    events = [
        duel.event(
            "dojo.defence",
            defender,
            move=move.value,
            die=die,
            modifiers=modifiers,
            total=total(modifiers, die),
            needs=exchange.TO_STOP,
            stopped=stopped,
        )
    ]
    duel = replace(duel, off_balance=duel.off_balance - {defender})
    if not stopped:
        return replace(duel, phase=Phase.DAMAGE), events
    if move is Move.DODGE:
        duel = replace(duel, off_balance=duel.off_balance | {defender.other})
        events.append(duel.event("dojo.off_balance", defender.other))
    return _next_exchange(duel, attacker=defender), events


def _damage(duel: Duel, die: int) -> Outcome:
    defender = duel.turn
    modifiers = modifiers_for(duel, Move.DAMAGE)
    damage = total(modifiers, die)
    blow = exchange.blow(damage)
    rolled = duel.event("dojo.damage", defender, die=die, modifiers=modifiers, total=damage, blow=blow.value)
    events = [rolled]
    if blow is Blow.KNOCKDOWN:
        duel, ended = lose(duel, defender, Ending.KNOCKDOWN)
        return duel, events + ended
    if duel.bruises:
        first, second = (duel.bruised[side] + (side is defender) for side in Side)
        duel = replace(duel, bruised=(first, second))
        events.append(duel.event("dojo.bruised", defender, count=duel.bruised[defender]))
    if blow is Blow.WINDING:
        return _next_exchange(duel, attacker=defender.other, winded=defender), events
    return _next_exchange(duel, attacker=defender), events


def _next_exchange(duel: Duel, attacker: Side, winded: Side | None = None) -> Duel:
    return replace(duel, phase=Phase.ATTACK, turn=attacker, winded=winded)
