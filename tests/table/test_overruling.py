import pytest
from django.urls import reverse

from tests.maps.conftest import AtTheMap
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
    assert "Overrule car" in party.gm.get(reverse("overrule-drawer", args=[party.room.key])).text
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
    prompt = Table(party.room).state.last_roll.id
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


def items(party, name):
    return [item.name for item in party[name].items]


def test_an_overruled_watch_hides_the_ninja_from_the_players_again(party, dice):
    party.add("ninja", "Kage")
    party.do(party.gm, "start")
    dice.load(3)
    party.do(party.ivan, "watch", by="Ivan", claim="dbk")
    assert party["Kage"].id in party.page(party.olga)
    overrule(party, modifier=-1)
    assert party["Kage"].id not in party.page(party.olga)
    assert "Kage melts into the shadows." in party.page(party.olga)
    overrule(party, modifier=1)
    assert not party["Kage"].hidden


def test_items_that_change_hands_dont_block_it_and_stay_where_they_went(party, swing):
    swing(4, 6)
    party.do(party.olga, "drop", by="Olga", item="car")
    party.do(party.olga, "hand-over", by="Olga", item="sabre", target="Ivan")
    party.do(party.gm, "give", who="Olga", item="spoon")
    overrule(party, no_claim="on")
    assert party.stats("Misha") == [5, 3]
    assert items(party, "Olga") == ["pistol", "spoon"]
    assert "sabre" in items(party, "Ivan")


@pytest.mark.parametrize("action", ["drop", "hand-over"])
def test_an_overruled_find_goes_wherever_it_has_got_to(party, dice, action):
    before = items(party, "Olga"), items(party, "Ivan")
    dice.load(3)
    party.do(party.olga, "search", by="Olga", claim="power", item="medal")
    party.do(party.olga, action, by="Olga", item="medal", target="Ivan")
    overrule(party, modifier=-1)
    assert (items(party, "Olga"), items(party, "Ivan")) == before
    overrule(party, modifier=1)
    assert items(party, "Olga") == [*before[0], "medal"]


def test_a_test_that_somebody_declined_meanwhile_stays_declined(party, dice):
    party.do(party.gm, "call-test", who=["Olga", "Ivan"], stat="power")
    call = party.game.calls[0].id
    dice.load(3)
    party.do(party.olga, "test", by="Olga", claim="power", call=call)
    party.do(party.ivan, "decline", by="Ivan", call=call)
    overrule(party, modifier=-1)
    assert party.game.calls == ()


def test_a_newcomer_doesnt_block_it_and_keeps_their_turn(party, swing):
    swing(4, 6)
    zoya = party.join("Zoya", take="random")
    overrule(party, no_claim="on")
    assert party.stats("Misha") == [5, 3]
    party.do(zoya, "pass", by="Zoya")


def test_a_bear_that_came_into_sight_on_the_map_doesnt_block_it_and_stays_in_sight(party, dice):
    at = AtTheMap(party)
    party.do(party.gm, "hide", who="Misha")
    at.open_door()
    dice.load(3)
    party.do(party.olga, "search", by="Olga", claim="power", item="medal")
    at.move(party.gm, "Olga", "14.5 4.5")
    overrule(party, modifier=-1)
    assert "medal" not in items(party, "Olga")
    assert not party["Misha"].hidden
