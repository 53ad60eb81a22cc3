"""The forecast's quick turns must be the very game that `act` and the tactics play."""

import random
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from rules.bears.actions import Enter, Start
from rules.bears.effects import When
from rules.bears.forecast.conditions import Conditions
from rules.bears.forecast.fights import MOST_ROUNDS, Ending
from rules.bears.forecast.figures import Figures
from rules.bears.forecast.playing import Run
from rules.bears.forecast.questions import Opposition, Question, script_of, wings_of
from rules.bears.forecast.refereeing import coming_on
from rules.bears.game import Game, HouseRules, Result
from rules.bears.kinds import KINDS
from rules.bears.recruits import random_agent
from rules.bears.referee import act
from rules.bears.sheet import Side
from rules.bears.tactics import next_actor, next_move
from rules.bears.triggers import muster, next_steps
from rules.dice.sources import SeededDice
from tests.rules.bears.bar import MISHA, NINJA, agent, bear, hurt
from tests.rules.bears.healing import healing_move
from tests.rules.bears.random_games import random_game
from tests.rules.bears.random_scripts import EXTRAS, FIGHT, random_script

WAITER, TURNCOAT, BARMAN, LATECOMER = EXTRAS
WINGS = wings_of([f"{FIGHT}/row", *(one.id for one in EXTRAS)], EXTRAS, [])


class CountedDice(SeededDice):
    rolled = 0

    def roll(self, sides=6):
        self.rolled += 1
        return super().roll(sides)


def stepped(game, dice):
    """After the next effect, or else the next move."""
    steps = next_steps(game, partial(coming_on, game, WINGS)) or [next_move(game, next_actor(game).id)]
    for step in steps:
        game, _ = act(game, step, dice)
    return game


def fought_out(game, dice, outs):
    """`outs` gets the number of agents who are out as each round begins."""
    began, last, moved = game.encounter.round, game.encounter.round - 1, None
    while game.encounter and game.encounter.round < began + MOST_ROUNDS:
        if game.encounter.round > last:
            to_come = any(
                one.when is When.ROUND and one.id not in game.story.fired for one in game.script.triggers
            )
            now = dice.rolled, game.story, [(one.id, one.now.skips) for one in game.cast]
            if moved == now and not (to_come and game.encounter.planned):
                break
            moved = now if game.encounter.round > began else None
            outs += [sum(one.out and not one.kind for one in game.cast)] * (game.encounter.round - last)
            last = game.encounter.round
        game = stepped(game, dice)
    if game.encounter:
        return game, Ending.STALL
    return game, Ending.WIN if game.result is Result.WON else Ending.LOSE


def healed(game, dice):
    while game.pending or game.story.due:
        game = stepped(game, dice)
    for one in game.side(Side.AGENTS):  # the forecast gives an attempt to an ally who has only just come
        game = game.readied(one.id, may_heal=True)
    while move := next(filter(None, (healing_move(game, one.id) for one in game.side(Side.AGENTS))), None):
        game, _ = act(game, move, dice)
        if game.pending:
            game = stepped(game, dice)
    return game


def started(game, opposition, dice):
    cast = tuple(one for one in game.cast if one.side is not Side.BEARS)
    game, coming, start = muster(replace(game, cast=cast, script=opposition.script), opposition.planned)
    for step in (*map(Enter, coming), start):
        game, _ = act(game, step, dice)
    return game


def assert_the_same(question, seed):
    slow, quick, figures, outs = CountedDice(seed), CountedDice(seed), Figures(), []
    run = Run(replace(question, wings=WINGS), Conditions(question.game.rules))
    run.play(quick, figures)

    game, ending = question.game, Ending.WIN
    if game.encounter:
        game, ending = fought_out(game, slow, outs)
    for one in question.ahead:
        if ending is Ending.WIN:
            game = healed(game, slow) if outs else game
            if not game.standing(Side.AGENTS):
                ending = Ending.LOSE
                break
            game, ending = fought_out(started(game, one, slow), slow, outs)

    ((quick_ending, quick_length),) = figures.lengths
    assert (quick_ending, quick.rolled) == (ending, slow.rolled)
    assert (quick_length, figures.rounds_out) == (len(outs), sum(outs)) or ending is Ending.STALL
    party = run.fight.agents.conditions
    assert [one.character.stats for one in party] == [one.stats for one in game.side(Side.AGENTS)]
    return ending


def some_bears(rng, name="Bear"):
    bears = []
    for n in range(rng.randint(1, 4)):
        kind = rng.choice([*KINDS])
        items = [] if kind == "basic" else rng.choice([[], ["axe*"], ["gun"]])
        stats = rng.choice([{}, {}, {"power": 1, "speed": 1}, {"power": 2}, {"speed": 6}])
        bears.append(replace(bear(f"{name}{n}", kind, *items, **stats), hidden=rng.random() < 0.3))
    return Opposition(tuple(bears), rng.random() < 0.3)


@pytest.mark.slow
def test_runs_of_encounters_match_die_for_die():
    endings = Counter()
    for seed in range(60):
        rng, dice = random.Random(seed), SeededDice(seed)
        party = [random_agent(f"Agent{n}", "", dice) for n in range(rng.randint(1, 3))]
        party[0] = hurt(party[0], **rng.choice([{}, {}, {"power": 0, "speed": 0}, {"speed": 1}]))
        rules = HouseRules(rng.random() < 0.5, rng.random() < 0.5, ruthless=seed % 2 == 0)
        party += [TURNCOAT] if seed % 3 == 0 else []
        ahead = [some_bears(rng) for _ in range(rng.randint(1, 3))]
        endings[assert_the_same(Question.about(rules, party, *ahead), seed)] += 1
    assert min(endings[Ending.WIN], endings[Ending.LOSE]) > 10


@pytest.mark.parametrize("seeds", [range(15), pytest.param(range(15, 120), marks=pytest.mark.slow)])
def test_fights_with_triggers_match_die_for_die(seeds):
    """The fight after it takes what the first has left: wounds, allies, modifiers and lost turns."""
    endings = Counter()
    for seed in seeds:
        rng, dice = random.Random(seed), SeededDice(seed)
        party = [*(random_agent(f"Agent{n}", "", dice) for n in range(3)), *rng.sample([TURNCOAT, BARMAN], 1)]
        first = some_bears(rng)
        first = replace(first, bears=(*first.bears, *[WAITER][: seed % 2]), id=FIGHT, late=(LATECOMER,))
        first = replace(first, script=script_of(FIGHT, random_script(rng, [*party, *first.bears])))
        rules = HouseRules(rng.random() < 0.5, ruthless=rng.random() < 0.3)
        endings[assert_the_same(Question.about(rules, party, first, some_bears(rng, "Next")), seed)] += 1
    assert min(endings[Ending.WIN], endings[Ending.LOSE]) > 0


@pytest.mark.parametrize("seed", range(10))
def test_fights_under_way_match_die_for_die(seed):
    """With blows and shares pending, rulings, edges, and some who have acted."""
    games = [game for game, _, _ in random_game(random.Random(seed), 120) if game.encounter]
    assert games
    for step, game in enumerate(games[:: len(games) // 12 + 1]):
        assert_the_same(Question(game), step)


def test_a_bear_that_can_neither_hit_nor_be_found_is_a_stall():
    lurker = Opposition((MISHA, hurt(replace(NINJA, items=()), power=1)))
    question = Question.about(HouseRules(), [hurt(agent(name, "axe*"), dbk=0) for name in "ABC"], lurker)
    assert assert_the_same(question, 1) is Ending.STALL


def test_a_fight_that_only_the_round_limit_ends():
    untouchable = hurt(bear("Blur", power=1, speed=20), power=0)
    game, _ = act(Game((random_agent("Olga", "", SeededDice(1)), untouchable)), Start(), SeededDice(1))
    assert assert_the_same(Question(game), 1) is Ending.STALL
