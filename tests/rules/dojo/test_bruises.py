import json
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from rules.dice.sources import FACES
from rules.dojo.audit import Discrepancy, audit
from rules.dojo.duel import Side
from rules.dojo.fighters import Size
from rules.dojo.odds import chance_to_win, expected_attacks, worth
from rules.dojo.record import DiceRecord
from rules.dojo.rolls import resolve
from rules.dojo.turns import moves
from tests.rules.dojo import stranger
from tests.rules.dojo.recording import recorded
from tests.rules.dojo.sparring import ANN, Sparring
from tests.rules.dojo.test_odds import duel
from tests.rules.dojo.test_script import result


def test_a_winding_and_a_glancing_blow_each_leave_a_bruise():
    bout = Sparring(bruises=True).roll(attack=4, parry=1, damage=3).roll(attack=4, parry=1, damage=6)
    assert bout.duel.bruised == (0, 2)
    assert "Bo is bruised: −2 on damage rolls." in bout.story
    bout.roll(attack=1).roll(attack=4, parry=1)
    assert bout.offered == {"damage": "1/3"}
    assert bout.roll(damage=4).duel.winner is ANN


def test_by_the_authors_rules_there_are_none():
    assert Sparring().roll(attack=4, parry=1, damage=3).duel.bruised == (0, 0)


def test_a_script_can_switch_them_on():
    script = {"defences": ["parry"] * 3, "dice": [4, 1, 2, 4, 1, 2, 4, 1, 1]}
    assert (result(**script)["dice_used"], result(**script, rules={"bruises": True})["dice_used"]) == (9, 6)


def test_the_figures_of_the_rule_book():
    assert round(expected_attacks(duel(Size.MEDIUM, Size.MEDIUM, bruises=True))) == 14
    assert round(expected_attacks(duel(Size.BIG, Size.BIG, bruises=True))) == 20
    assert round(100 * chance_to_win(duel(Size.MEDIUM, Size.BIG, bruises=True), Side.CHALLENGER)) == 41


@pytest.mark.parametrize(("first", "second"), [(Size.BIG, Size.BIG), (Size.SMALL, Size.MEDIUM)])
def test_every_position_is_exactly_worth_its_best_move(first, second):
    waiting, seen = [duel(first, second, lead=0, bruises=True)], set()
    while waiting:
        now = waiting.pop()
        position = (now.phase, now.turn, now.to_beat, now.off_balance, now.bruised)
        if now.over or position in seen:
            continue
        seen.add(position)
        assert chance_to_win(now, now.turn) == max(worth(now, move) for move in moves(now))
        waiting += [resolve(now, move, face)[0] for move, face in product(moves(now), FACES)]
    assert len({bruised for *_, bruised in seen}) == (36 if first is Size.BIG else 20)


def test_two_who_are_alike_start_level():
    assert chance_to_win(duel(Size.BIG, Size.BIG, lead=0, bruises=True), ANN) == Fraction(1, 2)


def check(record):
    return audit(DiceRecord.model_validate_json(json.dumps(record)))


def test_only_a_record_with_bruises_is_of_version_2():
    plain, bruised = recorded(1), recorded(1, bruises=True)
    assert (plain["version"], "bruises" in plain, bruised["version"]) == (1, False, 2)
    assert (stranger.first_failure(bruised), check(bruised).bruises) == (None, True)


@pytest.mark.parametrize("forged", [{"bruises": False}, {"bruises": False, "version": 1}, {"version": 1}])
def test_the_rule_is_part_of_the_commitment(forged):
    with pytest.raises(Discrepancy, match="entry 0"):
        check(recorded(1, bruises=True) | forged)


def test_a_stored_record_of_version_2_holds():
    stored = json.loads((Path(__file__).parents[2] / "fixtures/dice-record-2.json").read_text("utf-8"))
    assert sum(check(stored).bruised) > 0
