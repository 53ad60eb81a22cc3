"""When effects happen. `consequences` says what each one does.

A trigger that is set off joins `Story.due`, and the game doesn't move on until that is empty. Only a roll or
the GM can set one off a second time, so effects can't loop.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from rules import limits
from rules.bears.actions import Action, Cue, Dismiss, Enter, Fire, OpenScene, ShowObjective, Start
from rules.bears.effects import AGENTS, FOES, ON_CHARACTERS, ROLLER, Effect, Trigger, What, When
from rules.bears.game import Call, Game, Objective, Outcome
from rules.bears.sheet import Character, Side
from rules.events import Event
from rules.refusal import Refusal

_OF_A_FIGHT_TO_COME = (What.AMBUSH, What.NO_AMBUSH)


@dataclass(frozen=True, slots=True)
class PlannedFight:
    id: str
    foes: tuple[Character, ...]
    ambush: bool = False
    late: tuple[Character, ...] = ()  # those who come only when an effect says so
    objective_shown: bool = True


# Setting triggers off.


def noticed(game: Game, when: When, source: str) -> Game:
    return _set_off(game, (one for one in _unfired(game) if one.when is when and one.source == source))


def tested(game: Game, test: str, by: str, success: bool) -> Game:
    """What a planned test does to its roller or to a counter happens at every roll, and the rest once."""
    when = When.SUCCESS if success else When.FAILURE
    set_off = [
        replace(one, effect=replace(one.effect, target=by)) if one.effect.target == ROLLER else one
        for one in game.script.triggers
        if one.when is when and one.source == test
        if one.id not in game.story.fired or one.effect.target == ROLLER or one.effect.what is What.COUNT
    ]
    waiting = tuple(one for one in game.story.waiting if not _modifies(one, test))
    return _set_off(game.in_story(results={**game.story.results, test: success}, waiting=waiting), set_off)


def open_scene(game: Game, action: OpenScene) -> Outcome:
    """The caller has given the game the new scene's script, and has seen to what was left lying."""
    cast = tuple(replace(one, now=replace(one.now, wish=None)) for one in game.cast)
    game = replace(game, cast=cast, lying=(), result=None, attempt=None).in_story(told=())
    return noticed(game, When.OPENS, action.scene), []


def cue(game: Game, action: Cue) -> Outcome:
    chosen = [one for one in open_cues(game) if one.source == action.words]
    if not chosen:
        raise Refusal("no_cue", "That has happened already, or is no longer part of this scene.")
    when = chosen[0].when
    game = noticed(game, when, action.words)
    if when is When.CUE:
        return game, [Event("bears.cued", {"words": action.words}, secret=True)]
    passed_over = {one.id for one in game.script.triggers if one.when is When.CHOICE}
    return game.in_story(fired=game.story.fired | passed_over), [
        Event("bears.chose", {"words": action.words})
    ]


def brought_up_to_date(game: Game) -> Game:
    """With whatever the fight has come to set off, and what has stopped waiting made due."""
    story = game.story
    if game.encounter and game.encounter.planned:
        fight = game.encounter.planned
        game = _set_off(game, (one for one in _unfired(game) if one.source == fight and _has_come(game, one)))
    if ready := [one for one in story.waiting if not must_wait(game, one)]:
        due = tuple(Trigger("", When.CUE, "", one) for one in ready) + game.story.due
        game = game.in_story(due=due, waiting=tuple(one for one in story.waiting if one not in ready))
    # A condition is read at the last moment, so that it sees what the effects before it have remembered.
    while game.story.due and not game.story.due[0].condition.holds(game.story.facts):
        game = game.in_story(due=game.story.due[1:])
    return game


def _set_off(game: Game, triggers: Iterable[Trigger]) -> Game:
    if not (new := tuple(triggers)):
        return game
    return game.in_story(due=game.story.due + new, fired=game.story.fired | {one.id for one in new})


def _unfired(game: Game) -> list[Trigger]:
    return [one for one in game.script.triggers if one.id not in game.story.fired]


def _has_come(game: Game, trigger: Trigger) -> bool:
    assert game.encounter
    if trigger.when is When.ROUND:
        return game.encounter.round >= trigger.round
    if trigger.when not in (When.HALF, When.OUT):
        return False
    watched = named_by(game, trigger.foe or FOES, with_the_fallen=True)
    if trigger.when is When.OUT:
        return any(one.out for one in watched)
    return any(one.full and 2 * one.left <= sum(one.full.values()) for one in watched)


# Playing them.


def due_effect(game: Game) -> Effect | None:
    return game.story.due[0].effect if game.story.due and not game.pending else None


def next_steps(game: Game, wings: Callable[[str], Sequence[Character]]) -> list[Action]:
    """The actions that play the next effect, if one is due. `wings` gives those whom an arrival names."""
    effect = due_effect(game)
    if effect is None:
        return []
    if effect.what is not What.ARRIVE or must_wait(game, effect):
        return [Fire()]
    coming = [one for one in wings(effect.target) if not game.find(one.id) and not _stays_away(game, one)]
    # They enter first: with the effect still due, a fight whose last foe has fallen doesn't end.
    return [*map(Enter, coming[: limits.CAST_SIZE - len(game.cast)]), Fire()]


def must_wait(game: Game, effect: Effect) -> bool:
    """Whether it is for somebody or something that is yet to come."""
    if effect.what in (*_OF_A_FIGHT_TO_COME, What.TEST_MODIFIER):
        return True
    if effect.what not in ON_CHARACTERS or effect.target in (ROLLER, AGENTS, FOES):
        return False
    if effect.what is What.ARRIVE:
        fight, is_a_row, _ = effect.target.partition("/")
        return bool(is_a_row) and not (game.encounter and game.encounter.planned == fight)
    found = named_by(game, effect.target, with_the_fallen=True)
    # A fight's start brings on its foes, unhurt, so these two would be lost on one who is here early.
    is_early = effect.what in (What.DAMAGE, What.FLEE) and not game.encounter
    return not found or (is_early and found[0].side is Side.BEARS)


def named_by(game: Game, target: str, with_the_fallen: bool = False) -> list[Character]:
    if target == AGENTS:
        found = game.side(Side.AGENTS)
    elif target == FOES or (game.encounter and game.encounter.planned == target):
        found = game.side(Side.BEARS)
    else:
        found = [one for one in game.cast if is_named(one, target)]
    return [one for one in found if with_the_fallen or not one.out]


def is_named(character: Character, target: str) -> bool:
    return target == character.id or ("/" in target and f"{character.part}/".startswith(f"{target}/"))


def dismiss(game: Game, action: Dismiss) -> Outcome:
    left = tuple(one for one in game.story.waiting if one != action.effect)
    return game.in_story(waiting=left), [Event("bears.dismissed", secret=action.effect.secret)]


# What is on offer.


def open_cues(game: Game) -> list[Trigger]:
    """One trigger for each thing that the GM can still say has happened, or has been chosen."""
    cues = (one for one in _unfired(game) if one.when in (When.CUE, When.CHOICE))
    return list({one.source: one for one in cues if one.condition.holds(game.story.facts)}.values())


def open_choices(game: Game) -> list[Trigger]:
    return [one for one in open_cues(game) if one.when is When.CHOICE]


def open_objectives(game: Game) -> list[Objective]:
    encounter = game.encounter
    if encounter is None or not encounter.objective_shown:
        return []
    return [
        replace(one, test=as_earned(game, one.test))
        for one in game.script.objectives
        if one.fight == encounter.planned and one.condition.holds(game.story.facts)
        if not _is_achieved(game, one.test.planned)
    ]


def show_objective(game: Game, action: ShowObjective) -> Outcome:
    if game.encounter is None or game.encounter.objective_shown:
        raise Refusal("no_objective", "The players know all the objectives that there are.")
    return replace(game, encounter=replace(game.encounter, objective_shown=True)), []


def as_earned(game: Game, test: Call) -> Call:
    """A planned test, with the modifiers that are waiting for it."""
    earned = sum(one.amount for one in game.story.waiting if _modifies(one, test.planned))
    return replace(test, modifier=test.modifier + earned)


def _modifies(effect: Effect, test: str) -> bool:
    return effect.what is What.TEST_MODIFIER and effect.target == test


def _is_achieved(game: Game, test: str) -> bool:
    """By one success or, where each success moves a counter, once that can move no further."""
    sizes = {one.id: one.size for one in game.script.counters}
    moves = [
        one.effect
        for one in game.script.triggers
        if (one.when, one.source, one.effect.what) == (When.SUCCESS, test, What.COUNT)
        and one.effect.target in sizes
    ]
    if not moves:
        return game.story.results.get(test, False)
    return all(
        game.story.counts.get(one.target, 0) == (sizes[one.target] if one.amount > 0 else 0) for one in moves
    )


# A planned fight's start and end.


def muster(game: Game, fight: PlannedFight) -> tuple[Game, list[Character], Start]:
    """Who comes and who goes first, after all that was earned. The effects that decide it are used up."""
    waiting = game.story.waiting
    summoned = [one for one in fight.late if any(_is_for(effect, What.ARRIVE, one) for effect in waiting)]
    expected = [*fight.foes, *summoned]
    called_off = any(effect.what is What.FLEE and effect.target == fight.id for effect in waiting)
    coming = [] if called_off else [one for one in expected if not _stays_away(game, one)]
    ambushes = [one.what for one in waiting if one.what in _OF_A_FIGHT_TO_COME and one.target == fight.id]

    def is_used(effect: Effect) -> bool:
        if effect.what in _OF_A_FIGHT_TO_COME:
            return effect.target == fight.id
        return effect.what in (What.ARRIVE, What.FLEE) and any(
            is_named(one, effect.target) for one in expected
        )

    start = Start(ambushes[-1] is What.AMBUSH if ambushes else fight.ambush, fight.id, fight.objective_shown)
    return game.in_story(waiting=tuple(one for one in waiting if not is_used(one))), coming, start


def walkover(game: Game, fight: str) -> Outcome:
    """A fight to which no foe comes is won."""
    return noticed(after_the_fight(game, fight), When.WON, fight), [Event("bears.walkover")]


def before_the_fight(game: Game, fight: str) -> Game:
    """A fight that is fought again has its triggers and objectives afresh."""
    if not fight:
        return game
    tests = {one.test.planned for one in game.script.objectives if one.fight == fight}
    own = {one.id for one in game.script.triggers if one.source == fight or one.source in tests}
    results = {test: result for test, result in game.story.results.items() if test not in tests}
    return game.in_story(fired=game.story.fired - own, results=results)


def after_the_fight(game: Game, fight: str) -> Game:
    """Without what was still waiting for it."""
    waiting = tuple(one for one in game.story.waiting if one.target.partition("/")[0] != fight)
    return game.in_story(waiting=waiting) if fight else game


def _stays_away(game: Game, foe: Character) -> bool:
    return any(_is_for(effect, What.FLEE, foe) for effect in game.story.waiting)


def _is_for(effect: Effect, what: What, foe: Character) -> bool:
    return effect.what is what and is_named(foe, effect.target)
