import json
import subprocess
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from rules.dice.sources import FACES, SeededDice
from rules.dojo.actions import Roll
from rules.dojo.duel import Phase, Side, begin
from rules.dojo.exchange import Move
from rules.dojo.fighters import Fighter, Size, Species
from rules.dojo.odds import best_move, chance_in_series, chance_to_win, expected_attacks, worth
from rules.dojo.rolls import resolve
from rules.dojo.turns import act
from tests.server import MANAGE, environment

FIRST_ATTACKERS_CHANCE = ["34/65", "17/41", "34/133", "51/82", "17/33", "17/50", "102/133", "17/25", "34/67"]


def duel(first, second, lead=1, **terms):
    fighters = (
        Fighter("A", Species("a", lead, first), None, 3),
        Fighter("B", Species("b", 0, second), None, 3),
    )
    return begin(*fighters, **terms)[0]


@pytest.mark.parametrize(
    ("sizes", "chance"), list(zip(product(Size, Size), FIRST_ATTACKERS_CHANCE, strict=True))
)
def test_the_first_attackers_chance(sizes, chance):
    assert chance_to_win(duel(*sizes), Side.CHALLENGER) == Fraction(chance)
    assert chance_to_win(duel(*reversed(sizes), lead=-1), Side.OPPONENT) == Fraction(chance)


def test_a_roll_off_is_a_coin_until_its_first_die():
    level = duel(Size.MEDIUM, Size.MEDIUM, lead=0)
    assert chance_to_win(level, Side.CHALLENGER) == Fraction(1, 2)
    chances = [chance_to_win(resolve(level, Move.ROLL_OFF, face)[0], Side.CHALLENGER) for face in FACES]
    assert chances == sorted(set(chances))


@pytest.mark.parametrize("sizes", list(product(Size, Size)))
def test_a_dodge_always_has_a_price(sizes):
    for turn, off_balance in product(Side, ([], [0], [1])):
        hit = replace(
            duel(*sizes), phase=Phase.DEFENCE, turn=turn, off_balance=frozenset(map(Side, off_balance))
        )
        assert best_move(hit) is Move.PARRY
        assert worth(hit, Move.DODGE) < worth(hit, Move.PARRY) == chance_to_win(hit, turn)


def test_lengths():
    assert expected_attacks(duel(Size.MEDIUM, Size.MEDIUM)) == 18
    assert expected_attacks(duel(Size.BIG, Size.BIG)) == 36
    assert expected_attacks(duel(Size.MEDIUM, Size.MEDIUM, parry_or_dodge=False)) == 12


@pytest.mark.parametrize("parry_or_dodge", [True, False])
@pytest.mark.slow
def test_a_simulation_of_the_real_duel_agrees(parry_or_dodge):
    start, dice, plays = (
        duel(Size.SMALL, Size.BIG, lead=0, parry_or_dodge=parry_or_dodge),
        SeededDice(7),
        3000,
    )
    wins = attacks = 0
    for _ in range(plays):
        now = start
        while not now.over:
            attacks += now.phase is Phase.ATTACK
            now, _ = act(now, Roll(now.turn, best_move(now)), dice)
        wins += now.winner is Side.CHALLENGER
    assert wins / plays == pytest.approx(float(chance_to_win(start, Side.CHALLENGER)), abs=0.025)
    assert attacks / plays == pytest.approx(float(expected_attacks(start)), rel=0.06)


def test_a_series_favours_the_favourite():
    assert chance_in_series(Fraction(2, 3), 1, 0) == Fraction(2, 3)
    assert chance_in_series(Fraction(2, 3), 2, 1) == Fraction(20, 27)


def test_the_command(tmp_path):
    def odds(script):
        (tmp_path / "duel.json").write_text(json.dumps(script))
        command = [*MANAGE, "odds", "--json", tmp_path / "duel.json"]
        return subprocess.run(
            command, env=environment(BEARPIT_DATA=tmp_path / "data"), capture_output=True, text=True
        )

    fighters = [
        {"name": "Pip", "species": "mouse", "sharpness_die": 6},
        {"name": "Smoke", "species": "dragon", "sharpness_die": 2},
    ]
    assert json.loads(odds({"game": "dojo", "fighters": fighters}).stdout)["chances"] == {
        "Pip": "34/133",
        "Smoke": "99/133",
    }
    wrong = odds({"game": "bears"})
    assert (wrong.returncode, wrong.stdout, wrong.stderr.count("\n")) == (2, "", 1)
    assert not (tmp_path / "data").exists()
