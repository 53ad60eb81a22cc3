import pytest

from tests.table.directing import overrule
from vtt.table.table import Table


@pytest.fixture
def swing(party, dice):
    def swing(*faces):
        party.do(party.gm, "start")
        dice.load(*faces)
        party.do(party.olga, "attack", by="Olga", target="Misha", claim="power::car")

    return swing


def test_a_hit_that_needed_the_claim_becomes_a_miss(party, swing):
    swing(4, 6)
    assert party.stats("Misha") == [4, 0]
    assert "Overrule car" in party.page(party.gm)
    overrule(party, no_claim="on")
    assert party.stats("Misha") == [5, 3]
    assert party["Olga"].id in party.game.encounter.acted
    assert "Power 4: needs under 4. Rolled 4." in party.page(party.olga)


def test_a_hit_that_didnt_need_it_stands_with_no_new_dice(party, swing, dice):
    swing(2, 6, 1)
    overrule(party, no_claim="on")
    assert party.stats("Misha") == [5, 1]
    assert dice.left == 1


def test_modifiers_add_up_until_a_miss_becomes_a_hit(party, swing):
    swing(6, 6)
    overrule(party, modifier=1)
    assert not party["Misha"].hurt
    overrule(party, modifier=1)
    assert party.stats("Misha") == [2, 0]


def test_it_is_too_late_once_play_has_gone_on(party, swing):
    swing(4, 6)
    prompt = Table(party.room).last_roll.id
    party.do(party.ivan, "pass", by="Ivan")
    assert "Play has gone on" in party.refuse(party.gm, "overrule", prompt=prompt, no_claim="on")


def test_an_item_that_doesnt_serve_means_that_no_test_was_made(party, dice):
    party.do(party.gm, "call-test", who=["Olga"], stat="speed", needs="a car", item="medal")
    call = party.game.calls[0]
    dice.load(1)
    party.do(party.olga, "test", by="Olga", claim="speed::sabre", call=call.id)
    overrule(party, no_claim="on")
    assert party.game.calls == (call,)
    assert "medal" not in [item.name for item in party["Olga"].items]
