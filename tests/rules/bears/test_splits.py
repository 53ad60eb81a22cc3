from dataclasses import replace

import pytest

from rules.bears.game import Blow, HouseRules, Share
from rules.bears.sheet import Readiness
from rules.bears.splits import is_foregone, plain_answer, suggested_split
from tests.rules.bears.bar import (
    IVAN,
    MISHA,
    OLGA,
    Bar,
    fight,
    hurt,
    out,
)


@pytest.mark.parametrize(
    ("character", "damage", "split"),
    [
        (OLGA, 4, {"charm": 1, "dbk": 2, "speed": 1}),
        (hurt(IVAN, charm=0, dbk=0), 2, {"power": 1, "speed": 1}),
        (MISHA, 4, {"speed": 3, "power": 1}),
        (hurt(MISHA, power=1, speed=1), 5, {"power": 1, "speed": 1}),
    ],
)
def test_damage_spares_the_best_attack(character, damage, split):
    assert suggested_split(HouseRules(), character, Share(character.id, damage)) == split


def test_healing_goes_to_the_best_attack_first():
    assert suggested_split(HouseRules(), out(IVAN), Share("Ivan", 4, healing=True)) == {
        "speed": 3,
        "power": 1,
    }


def test_the_referee_answers_for_those_who_leave_it():
    bar = fight(OLGA, MISHA, ambush=True)
    bar.attack("Misha", "Olga", 1)
    assert bar.do(plain_answer(bar.game, bar.game.pending, claim_skill=True), 6)["target"] == 4
    bar.do(plain_answer(bar.game, bar.game.pending))
    assert bar.stats("Olga") == (4, 3, 0, 2)


@pytest.mark.parametrize(
    ("character", "switches", "foregone"),
    [
        (hurt(MISHA, speed=2), {}, False),
        (hurt(MISHA, speed=1), {}, True),
        (hurt(MISHA, speed=1), {"equal_succeeds": True}, False),
        (replace(hurt(MISHA, speed=1), now=Readiness(edge=1)), {}, False),
        (hurt(OLGA, speed=1), {}, False),
        (hurt(OLGA, speed=0), {}, True),
        (hurt(OLGA, speed=0), {"bonuses_stack": True}, False),
        (hurt(IVAN, speed=0), {}, False),  # he could claim his fancy shotgun
    ],
)
def test_a_dodge_is_foregone_when_no_claim_could_save_it(character, switches, foregone):
    assert is_foregone(Bar(character, **switches).game, Blow(character.id, "somebody", 1)) == foregone


@pytest.mark.parametrize(
    ("stats", "points", "healing", "foregone"),
    [
        ({"power": 2, "speed": 1}, 2, False, False),
        ({"power": 2, "speed": 1}, 3, False, True),
        ({"power": 2, "speed": 1}, 5, False, True),
        ({"speed": 0}, 2, False, True),
        ({"speed": 0}, 2, True, True),
        ({"power": 4, "speed": 2}, 1, True, False),
        ({"power": 4, "speed": 2}, 2, True, True),
    ],
)
def test_a_split_is_foregone_when_there_is_only_one(stats, points, healing, foregone):
    assert is_foregone(Bar(hurt(MISHA, **stats)).game, Share("Misha", points, healing)) == foregone
