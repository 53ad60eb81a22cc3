"""What the referee has to do next. Each duty is one of the actions that a GM has, with its form's fields."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any

from rules.bears import actions
from rules.bears.belongings import has_room
from rules.bears.choices import choices, prompt_id
from rules.bears.companions import companions_aside, companions_move, likeliest
from rules.bears.sheet import Character, Claim, Side
from rules.bears.tactics import next_move
from vtt.rooms.viewers import Audience
from vtt.table.auto_gm.offers import Evening
from vtt.table.fields import claim_value
from vtt.table.panels.gm_script import may_get_up, untold_outcome
from vtt.table.plot import Loot
from vtt.table.state import TableState

LAST_ROUND = 30  # a fight that nobody can finish is a truce
ACTION_NAMES = {actions.Try: "test"}  # the others are named as their classes are


@dataclass(frozen=True)
class Duty:
    action: str
    fields: dict[str, Any] = field(default_factory=dict)
    after_a_pause: bool = False  # it begins something new, so what came before is given time to be seen


def next_duty(evening: Evening) -> Duty | None:
    """None while the table waits for its players."""
    game = evening.snapshot.state.game
    if game.pending:
        return None if evening.waited_for else move_for(evening, game[game.pending.who])
    rest = _in_a_fight(evening) if game.encounter else _between_fights(evening)
    return next(_rulings(evening), None) or next(rest, None)


def going_on(evening: Evening) -> Duty | None:
    """The scene's next fight, or else the next scene."""
    if evening.fights:
        fight = evening.fights[0]
        return Duty("planned-encounter", {"encounter": fight.key, "prompt": fight.prompt})
    scene = evening.snapshot.plot.script.next_scene(evening.snapshot.state.game)
    return Duty("open-scene", {"scene": scene.key}) if scene else None


def move_for(evening: Evening, character: Character) -> Duty:
    """Whatever the game is waiting for them to do."""
    state = evening.snapshot.state
    game, id = state.game, character.id
    if called := next((one for one in choices(game, id) if one.call and not one.objective), None):
        assert called.call
        way = likeliest(called)
        return as_duty(
            state, actions.Try(id, way.claim, called.call.id) if way else actions.Decline(id, called.call.id)
        )
    return as_duty(state, (companions_move if character.side is Side.AGENTS else next_move)(game, id))


def as_duty(state: TableState, move: actions.Move) -> Duty:
    given: dict[str, Any] = {"prompt": state.prompt(prompt_id(state.game, move.by), Audience.GM)}
    for name, value in ((one.name, getattr(move, one.name)) for one in fields(move)):
        if name == "points":
            given |= {stat.value: points for stat, points in value.items()}
        else:
            given[name] = claim_value(value) if isinstance(value, Claim) else value
    return Duty(ACTION_NAMES.get(type(move), type(move).__name__.lower()), given)  # type: ignore[arg-type]


def _rulings(evening: Evening) -> Iterator[Duty]:
    state = evening.snapshot.state
    game = state.game
    if (
        game.attempt
        and game.attempt.planned
        and (game.story.due or untold_outcome(game, evening.snapshot.plot.script))
    ):
        outcome = "success" if game.attempt.success else "failure"
        yield Duty("tell-outcome", {"test": game.attempt.planned, "outcome": outcome})
    last = state.last_roll if game.attempt and game.attempt.success and game.encounter else None
    foes = [one for one in game.standing(Side.BEARS) if not one.hidden]
    if last and foes and isinstance(roll := last.roll, actions.Stunt) and roll.aim is actions.Aim.OTHER:
        # With nobody to judge the idea, it hurts the foe who is nearest to falling, by half the die.
        foe = min(foes, key=lambda one: (one.masked, 0 if one.masked else one.left))
        yield Duty("effect", {"who": foe.id, "what": "damage", "amount": (last.face + 1) // 2})
    for agent in evening.agents:
        if agent.now.wish:
            may = agent.id not in evening.memory.searched and _can_search(state, agent)
            yield Duty(
                "allow-search" if may else "deny-search",
                {"who": agent.id, "prompt": prompt_id(game, agent.id)},
            )
    for call in game.calls:
        yield from (move_for(evening, game[id]) for id in call.waiting if not evening.is_played(game[id]))


def _can_search(state: TableState, agent: Character) -> bool:
    """They may have parted with the item that they claimed, or filled their pockets, since asking."""
    claimed = agent.now.wish.claim.item if agent.now.wish else None
    return has_room(agent) and (claimed is None or any(item.name == claimed for item in agent.items))


def _in_a_fight(evening: Evening) -> Iterator[Duty]:
    state = evening.snapshot.state
    game = state.game
    assert game.encounter
    if not game.encounter.objective_shown:
        yield Duty("show-objective")
    if state.is_stalemate(Audience.GM) or game.encounter.round > LAST_ROUND:
        yield Duty("end", {"result": "truce", "prompt": state.prompt(game.encounters, Audience.GM)})
    if evening.waited_for:
        return  # companions go after the people, whose buttons then stay still
    if game.encounter.side is Side.BEARS:
        yield Duty("play-side", {"prompt": state.prompt(state.turn_id, Audience.GM)}, after_a_pause=True)
    yield from _asides(evening)
    yield from (move_for(evening, one) for one in game.yet_to_act())


def _between_fights(evening: Evening) -> Iterator[Duty]:
    game, script = evening.snapshot.state.game, evening.snapshot.plot.script
    own_fights = (one for one in script.fights if one.is_the_scenes_own)
    has_begun = any(one.used for one in (*script.tests, *own_fights))  # later wounds stay
    if script.rest and not (game.result or has_begun) and any(one.hurt for one in game.side(Side.AGENTS)):
        yield Duty("rest")
    if may_get_up(game):
        yield Duty("get-up", after_a_pause=True)
    yield from _asides(evening)
    for loot in evening.loot:
        if finder := _finder(evening, loot):
            yield Duty("give-loot", {"stock": loot.key, "who": finder.id, "prompt": loot.prompt})


def _asides(evening: Evening) -> Iterator[Duty]:
    state = evening.snapshot.state
    for one in state.game.side(Side.AGENTS):
        if not (one.kind or evening.is_played(one)) and (move := companions_aside(state.game, one.id)):
            yield as_duty(state, move)


def _finder(evening: Evening, loot: Loot) -> Character | None:
    """A person before a companion; of those, whoever has least, and then whoever it suits."""
    return max(
        filter(has_room, evening.agents),
        key=lambda one: (evening.is_played(one), -len(one.items), one.full[loot.stat]),
        default=None,
    )
