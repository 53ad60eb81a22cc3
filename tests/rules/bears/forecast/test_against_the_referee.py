"""The forecast's quick turns must be the very game that `act` and the tactics play."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from rules.bears.actions import Start
from rules.bears.forecast.conditions import Conditions
from rules.bears.forecast.fights import MOST_ROUNDS, Ending
from rules.bears.forecast.figures import Figures
from rules.bears.forecast.playing import Opposition, Question, Run
from rules.bears.game import Game, HouseRules
from rules.bears.kinds import KINDS
from rules.bears.recruits import random_agent
from rules.bears.referee import act
from rules.bears.sheet import Side
from rules.bears.tactics import next_actor, next_move
from rules.dice.sources import SeededDice
from tests.rules.bears.bar import MISHA, NINJA, agent, bear, hurt
from tests.rules.bears.healing import healing_move
from tests.rules.bears.random_games import random_game


class CountedDice(SeededDice):
    rolled = 0

    def roll(self, sides=6):
        self.rolled += 1
        return super().roll(sides)


def fought_out(game, dice):
    began, moved = game.encounter.round, dice.rolled
    while game.encounter and game.encounter.round <= MOST_ROUNDS + began - 1:
        last = game.encounter.round
        game, _ = act(game, next_move(game, next_actor(game).id), dice)
        if game.encounter and game.encounter.round > last and last > began:
            if moved == dice.rolled:
                break
            moved = dice.rolled
    if game.encounter:
        return game, Ending.STALL, None
    return game, Ending.WIN if game.standing(Side.AGENTS) else Ending.LOSE, last - began + 1


def healed(game, dice):
    while move := next(filter(None, (healing_move(game, one.id) for one in game.side(Side.AGENTS))), None):
        game, _ = act(game, move, dice)
        if game.pending:
            game, _ = act(game, next_move(game, game.pending.who), dice)
    return game


def assert_the_same(question, seed):
    slow, quick, figures = CountedDice(seed), CountedDice(seed), Figures()
    party = Run(question, Conditions(question.game.rules)).play(quick.roll, figures)

    game, ending, length = question.game, Ending.WIN, 0
    if game.encounter:
        game, ending, length = fought_out(game, slow)
    for one in question.ahead:
        if ending is Ending.WIN:
            game = healed(game, slow)
            game, _ = act(replace(game, cast=(*game.side(Side.AGENTS), *one.bears)), Start(one.ambush), slow)
            game, ending, rounds = fought_out(game, slow)
            length += rounds or 0

    ((quick_ending, quick_length),) = figures.lengths
    assert (quick_ending, quick.rolled) == (ending, slow.rolled)
    assert quick_length == length or ending is Ending.STALL
    assert [one.character.stats for one in party] == [one.stats for one in game.side(Side.AGENTS)]
    return ending


def some_bears(rng):
    bears = []
    for n in range(rng.randint(1, 4)):
        kind = rng.choice([*KINDS])
        items = [] if kind == "basic" else rng.choice([[], ["axe*"], ["gun"]])
        stats = rng.choice([{}, {}, {"power": 1, "speed": 1}, {"power": 2}, {"speed": 6}])
        bears.append(replace(bear(f"Bear{n}", kind, *items, **stats), hidden=rng.random() < 0.3))
    return Opposition(tuple(bears), rng.random() < 0.3)


@pytest.mark.slow
def test_runs_of_encounters_match_die_for_die():
    endings = Counter()
    for seed in range(60):
        rng, dice = random.Random(seed), SeededDice(seed)
        party = [random_agent(f"Agent{n}", "", dice) for n in range(rng.randint(1, 3))]
        party[0] = hurt(party[0], **rng.choice([{}, {}, {"power": 0, "speed": 0}, {"speed": 1}]))
        rules = HouseRules(rng.random() < 0.5, rng.random() < 0.5)
        ahead = [some_bears(rng) for _ in range(rng.randint(1, 3))]
        endings[assert_the_same(Question.about(rules, party, *ahead), seed)] += 1
    assert min(endings[Ending.WIN], endings[Ending.LOSE]) > 10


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
