"""What the games come with is translated. What people type is not."""

import pytest
from django.utils import translation

from rules.bears.gear import Use, item_called
from rules.bears.recruits import BEAR_NAMES, bear_name
from rules.dice.sources import SeededDice
from rules.refusal import Large, Refusal
from rules.wording.bots import BOT_NAMES, bot_name
from rules.wording.lines import explain
from rules.wording.stock import stock_name
from tests.dojo.cast import furnish
from vtt.dojo.models import Member


@pytest.fixture(autouse=True)
def _in_russian():
    translation.activate("ru")


def test_only_the_games_own_items_and_skills_are_translated():
    assert list(map(stock_name, ["sabre", "Ballet", "Honey", ""])) == ["сабля", "Балет", "Honey", ""]


def test_thousands_are_set_apart_in_the_readers_way():
    refusal = Refusal("too_many_rows", "A roster can have %(most)s rows at most.", most=Large(10_000))
    assert "10\N{NO-BREAK SPACE}000" in explain(refusal)
    with translation.override("en"):
        assert explain(refusal) == str(refusal) == "A roster can have 10,000 rows at most."


def test_only_the_bots_are_renamed():
    names = ["Old Smoky", "Old Smoky (bot)", "Honey", "Honey (bot)"]
    assert list(map(bot_name, names)) == ["Старый Дымок", "Старый Дымок (бот)", "Honey", "Honey (bot)"]


def test_every_bot_is_listed(db):
    furnish()
    assert set(Member.objects.filter(is_bot=True).values_list("name", flat=True)) == BOT_NAMES


def test_made_up_bears_are_named_in_russian_and_told_apart():
    names, dice = [], SeededDice(0)
    for _ in BEAR_NAMES:
        names.append(bear_name(names, dice, translation.gettext))
    assert len({name.split()[0] for name in names}) == len(BEAR_NAMES)
    assert not any(letter.isascii() for name in names for letter in name.replace(" ", ""))


@pytest.mark.parametrize(
    ("name", "use"), [("Дедово ружьё", Use.RANGED), ("тёмные очки", Use.CHARM), ("лом", Use.CLOSE)]
)
def test_a_russian_items_use_is_guessed(name, use):
    assert item_called(name).use is use
