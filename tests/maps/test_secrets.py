"""Foes out of the party's sight."""

import pytest

from tests.api.scripts import Script
from tests.maps.conftest import AtTheMap
from tests.wire import done
from vtt.campaigns.models import Kind
from vtt.campaigns.stored_game import editing
from vtt.table.undo.steps import latest_step


@pytest.fixture
def encounter(party, at):
    """Near is in the party's room, and Farley behind the door."""
    encounter = at.scene.encounters.create(campaign=party.campaign, title="Trouble")
    foes = encounter.foes.create(count=2, kind=Kind.objects.get(name="basic"), names="Near, Farley")
    at.map.tokens.create(foes=foes, number=0, x=2.5, y=2.5)
    at.map.tokens.create(foes=foes, number=1, x=12.5, y=4.5)
    return encounter


def start(party, encounter):
    party.do(party.gm, "planned-encounter", encounter=encounter.key, prompt=0)


def knows_of(party, name):
    """By the page or the API. Discord is sent only what an onlooker can read in the log."""
    script, key = Script(party.campaign.seats.get(name="Olga"), party.room), party.room.key
    paths = [f"campaigns/{key}{more}" for more in ("", "/sheets", "/map")]
    paths += [f"rooms/{key}/log", f"rooms/{key}/choices"]
    texts = [party.page(party.olga), party.page(party.onlooker), *(script.get(path).text for path in paths)]
    return any(name in text or party[name].id in text for text in texts)


def test_a_foe_behind_a_door_is_secret_until_it_opens(party, at, encounter):
    start(party, encounter)
    assert (knows_of(party, "Near"), knows_of(party, "Farley")) == (True, False)
    at.open_door()
    assert at.sees(party.olga, "Farley")
    assert "Farley steps out" in party.page(party.olga)


def test_the_fight_goes_on_by_itself_and_an_attack_gives_the_foe_away(party, at, encounter, dice):
    party.do(party.gm, "house-rules", bears_play="on")
    start(party, encounter)
    party.do(party.gm, "take-off", who="Near")
    party.do(party.olga, "pass", by="Olga")
    assert not knows_of(party, "Farley")
    dice.load(6)
    party.do(party.ivan, "pass", by="Ivan")
    assert party.game.encounter.round == 2
    assert knows_of(party, "Farley")


def test_undoing_the_start_takes_its_tokens_away_and_tells_nothing(party, at, encounter):
    before = at.map.tokens.count()
    start(party, encounter)
    party.campaign.play.refresh_from_db()
    party.do(party.gm, "undo", prompt=latest_step(party.campaign).key)
    assert at.map.tokens.count() == before
    assert "Farley" not in party.page(party.olga)


@pytest.mark.parametrize(("fog", "known"), [("sight", False), ("painted", False), ("off", True)])
def test_foes_added_in_mid_fight(party, fog, known):
    AtTheMap(party, fog)
    party.do(party.gm, "start")
    party.add("basic", "Latecomer")
    assert knows_of(party, "Latecomer") is known


def test_a_start_hides_those_out_of_sight_unless_the_gm_has_revealed_them(party, at):
    party.add("basic", "Herald")
    party.do(party.gm, "reveal", who="Herald")
    at.move(party.gm, "Masha", "2.5 2.5")
    party.do(party.gm, "start")
    assert [party[name].hidden for name in ("Misha", "Masha", "Herald")] == [True, False, False]
    assert party["Misha"].id not in party.page(party.olga)


def test_an_agent_who_arrives_finds_those_that_only_the_fog_hid(party, at):
    for name in ("Idler", "Rehidden"):
        party.add("basic", name)
    party.add("basic", "Lurker", hidden="on")
    party.do(party.gm, "reveal", who="Rehidden")
    party.do(party.gm, "hide", who="Rehidden")
    at.do(party.gm, "way-in", points="18.5 1.5")
    party.join("Nadia", take="random")
    assert [party[name].hidden for name in ("Idler", "Rehidden", "Lurker")] == [False, True, True]


@pytest.mark.parametrize(
    ("fog", "kind", "hidden"),
    [("sight", "basic", [False, True]), ("sight", "ninja", [True, True]), ("off", "basic", [True, True])],
)
def test_a_hidden_row_of_foes_is_seen_if_it_comes_on_in_sight(party, at, encounter, fog, kind, hidden):
    encounter.foes.update(hidden=True, kind=Kind.objects.get(name=kind))
    at.do(party.gm, "fog-kind", fog=fog)
    start(party, encounter)
    assert [party[name].hidden for name in ("Near", "Farley")] == hidden


def test_a_bear_that_the_gm_hides_in_plain_sight_stays_hidden(party, at, encounter):
    start(party, encounter)
    party.do(party.gm, "hide", who="Near")
    at.move(party.olga, "Olga", "3.5 2.5")
    with editing(party.campaign):
        pass
    assert party["Near"].hidden


@pytest.mark.parametrize("how", ["an edit", "coming back on", "coming back to the scene", "an undo"])
def test_a_bear_that_only_the_fog_hid_is_found_however_it_comes_into_sight(party, at, how):
    party.add("basic", "Idler")
    assert party["Idler"].hidden
    if how == "an edit":
        with editing(party.campaign):
            at.map.tokens.filter(character__name="Idler").update(x=2.5)
    elif how == "coming back on":
        party.do(party.gm, "take-off", who="Idler")
        at.move(party.gm, "Olga", "12.5 4.5")
        party.do(party.gm, "bring-on", who="Idler")
    elif how == "coming back to the scene":
        party.do(party.gm, "open-scene")
        done(party.gm, at.map.room, "remove-walls", map=at.map.key, points="10 0 10 10")
        party.do(party.gm, "open-scene", scene=at.scene.key)
    else:
        at.move(party.gm, "Olga", "12.5 4.5")
        party.campaign.play.refresh_from_db()
        party.do(party.gm, "undo", prompt=latest_step(party.campaign).key)
        at.move(party.gm, "Olga", "13.5 4.5")
    assert at.sees(party.olga, "Idler")
