import pytest
from django.conf import settings
from django.utils.module_loading import import_string

from tests.loaded_dice import Cup

ROLL = """
from django.conf import settings
from django.utils.module_loading import import_string
source = import_string(settings.DICE_SOURCE)
print(source.__name__, source().roll(), source().roll())
"""


@pytest.fixture
def cup(tmp_path):
    (tmp_path / "data").mkdir()
    cup = Cup(tmp_path / "data")
    cup.load(4, 5, 1)
    return cup


def test_loaded_faces_fall_in_order_and_then_the_dice_are_fair(dice):
    source = import_string(settings.DICE_SOURCE)
    dice.load(4, 5)
    dice.load(17)
    assert [source().roll(), source().roll(), dice.left, source().roll(20), dice.left] == [4, 5, 1, 17, 0]
    assert {source().roll() for _ in range(300)} == {1, 2, 3, 4, 5, 6}


def test_they_reach_a_process_with_the_tests_settings(bearpit, cup):
    result = bearpit("shell", "-v0", "-c", ROLL, DJANGO_SETTINGS_MODULE="tests.server_settings")
    assert result.stdout.split() == ["LoadedDice", "4", "5"]
    assert cup.left == 1


def test_a_normal_run_never_touches_them(bearpit, cup):
    result = bearpit("shell", "-v0", "-c", ROLL, DICE_SOURCE=settings.DICE_SOURCE)
    assert result.stdout.split()[0] == "SecureDice"
    assert cup.left == 3
