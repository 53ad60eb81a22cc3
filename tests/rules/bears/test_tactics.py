import random
from dataclasses import replace

import pytest

from rules.bears.actions import Attack, Boost, Dodge, Heal, Pass, Spread, Watch
from rules.bears.tactics import next_actor, next_move
from tests.rules.bears.bar import (
    BOSS,
    IVAN,
    MASHA,
    MISHA,
    NINJA,
    OLGA,
    after_a_fight,
    agent,
    bear,
    claim,
    fight,
    hurt,
    out,
    points,
    refused,
)
from tests.rules.bears.healing import healing_move
from tests.rules.bears.random_games import offers, random_game

SABRE = claim("power", item="sabre")


def move(*cast, **terms):
    game = fight(*cast, **terms).game
    return next_move(game, next_actor(game).id)


def test_the_likeliest_attack_goes_at_whoever_does_most_harm_for_the_effort():
    assert move(OLGA, MISHA, MASHA) == Attack("Olga", SABRE, "Misha")
    assert move(OLGA, MISHA, hurt(MASHA, speed=0)).target == "Masha"
    assert move(OLGA, hurt(MISHA, power=1, speed=0), MASHA).target == "Masha"
    assert move(IVAN, MISHA).claim == claim("speed", item="shotgun")


def test_a_foe_who_always_dodges_is_left_till_last():
    assert move(OLGA, bear("Blur", speed=7), hurt(MISHA, power=1)).target == "Misha"


def test_a_poor_shot_who_knows_bears_watches_and_then_attacks():
    bar = fight(agent("Lev", "computer", stats=(2, 1, 3, 4)), MISHA)
    assert next_move(bar.game, "Lev") == Watch("Lev", claim("dbk", item="computer"), "Misha")
    bar.watch("Lev", "Misha", 3)
    bar.passes("Misha")
    assert isinstance(next_move(bar.game, "Lev"), Attack)


def test_a_hidden_bear_changes_nothing_until_it_is_the_only_one_left():
    assert move(OLGA, NINJA, MISHA) == move(OLGA, MISHA)
    assert move(OLGA, NINJA, out(MISHA)) == Watch("Olga", claim("dbk"), None)
    assert move(hurt(OLGA, dbk=1), NINJA) == Pass("Olga")


def test_a_kingpin_goes_first_and_delegates_while_that_is_worth_it():
    assert move(OLGA, MISHA, BOSS, ambush=True) == Boost("Boss", claim("dbk"), "Misha")
    assert isinstance(move(OLGA, MISHA, hurt(BOSS, dbk=2), ambush=True), Attack)
    assert isinstance(move(OLGA, BOSS, bear("Don", "kingpin"), ambush=True), Attack)


def test_nobody_makes_a_hopeless_roll():
    assert move(OLGA, hurt(MISHA, power=1), ambush=True) == Pass("Misha")


def test_a_dodge_claims_the_skill_and_damage_goes_where_it_matters_least():
    bar = fight(OLGA, MISHA, ambush=True)
    bar.attack("Misha", "Olga", 3)
    assert next_move(bar.game, "Olga") == Dodge("Olga", claim("speed", skill=True))
    with refused("not_your_turn"):
        next_move(bar.game, "Misha")
    bar.dodge("Olga", 6)
    assert next_move(bar.game, "Olga") == Spread("Olga", points(charm=1, dbk=2))


def test_healing_goes_to_the_worst_hurt_friend():
    lev = out(agent("Lev"))
    game = after_a_fight(hurt(OLGA, dbk=1), hurt(IVAN, dbk=0), lev, hurt(MISHA, speed=0)).game
    assert healing_move(game, "Olga") == Heal("Olga", claim("power", skill=True), "Lev")
    assert healing_move(game.having(replace(lev, stats=lev.full)), "Olga").target == "Ivan"
    assert healing_move(game, "Lev") is None
    assert healing_move(after_a_fight(OLGA, hurt(MISHA, speed=0)).game, "Olga") is None


@pytest.mark.parametrize("seed", range(10))
def test_every_move_is_one_that_the_referee_offers(seed):
    moves = 0
    for game, _, _ in random_game(random.Random(seed), 120):
        if actor := next_actor(game):
            moves += 1
            offered = [one for one, _ in offers(game, actor)]
            chosen = next_move(game, actor.id)
            # A Speed skill may be claimed for a dodge even when the GM has ruled that it won't count.
            assert chosen in offered or (isinstance(chosen, Dodge) and actor.now.ruling.no_claim)
        for one in game.cast:
            if heal := healing_move(game, one.id):
                moves += 1
                assert heal in [offer for offer, _ in offers(game, one)]
    assert moves
