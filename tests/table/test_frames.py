"""A move hands its snapshot to the hub. That must equal a loaded one, and the pages fresh ones."""

import random
from contextlib import suppress

import pytest
from django.db import transaction

from tests.maps.conftest import AtTheMap
from tests.screens import Screens, costs
from tests.table.directing import plan
from tests.table.night_train import night_train
from tests.table.random_play import a_direction, a_move
from tests.wire import do
from vtt.rooms.models import Entry
from vtt.rooms.writes import writing
from vtt.table.table import Table


@pytest.fixture
def party(live_party):
    return live_party


def some_talk(table, rng):
    return "say", {"text": rng.choice(["Hello", "/roll d6", "/gmroll d6", "/w Olga psst"])}


def everyone_at(party):
    return Screens(party.room, [party.gm, party.olga, party.ivan, party.onlooker])


@pytest.mark.parametrize(("seed", "fog"), [(0, "off"), (1, "sight"), (2, "")])
@pytest.mark.slow
def test_whatever_is_played_pages_equal_fresh_ones(party, dice, seed, fog, long_run):
    rng, actions = random.Random(seed), 1000 if long_run else 60
    dice.load(*(rng.randint(1, 6) for _ in range(6 * actions)))
    scene = AtTheMap(party, fog=fog).scene if fog else night_train(party.campaign).scene
    party.do(party.gm, "open-scene", scene=scene.key)
    plan(scene, (2, "basic"), (1, "ninja"))
    scene.loot.create(campaign=party.campaign, name="honey")
    screens = everyone_at(party)
    party.do(party.gm, "start")
    for _ in range(actions):
        action, fields = rng.choice([a_move] * 4 + [a_direction] * 2 + [some_talk])(Table(party.room), rng)
        do(party.gm, party.room, action, **party.fields(**fields))
        screens.check(action)
    assert screens.handed_over > actions / 4


def test_the_cost_of_an_attack_and_of_a_chat_line(party, dice):
    party.do(party.gm, "start")
    screens = everyone_at(party)
    dice.load(6)
    attack = party.fields(party.audience(party.olga), by="Olga", target="Misha", claim="speed")
    with costs() as writing_it:
        assert do(party.olga, party.room, "attack", key="once", **attack).status_code == 204
    with costs() as drawing_it:
        assert all("Miss" in frame for frame in screens.paint_handed_over())
    party.do(party.olga, "say", text="Rats")
    with costs() as drawing_talk:
        assert all("Rats" in frame for frame in screens.paint_handed_over())
    assert (writing_it["queries"], drawing_it["queries"]) == (10, 0)
    assert drawing_talk == {"queries": 0, "renders": 1}


def test_a_sheet_that_changes_is_sent_alone(party):
    screens = everyone_at(party)
    party.do(party.gm, "correct", who="Misha", power=1)
    for frame in screens.paint():
        assert frame.count("<progress") == 1
        assert f'hx-target=\\"#points-{party["Misha"].id}' in frame


def test_a_move_that_is_rolled_back_hands_nothing_over(party):
    screens = everyone_at(party)
    with suppress(ZeroDivisionError), transaction.atomic():
        party.do(party.gm, "correct", who="Misha", power=1)
        raise ZeroDivisionError
    party.do(party.gm, "give", who="Olga", item="axe")  # takes the same version number
    screens.check("the next write")


def test_a_long_log_costs_a_page_nothing(party):
    def opening():
        with costs() as spent:
            assert party.page(party.olga).count('class="entry') == 50
        return spent

    def say(lines):
        with writing(party.room.key) as write:
            for _ in range(lines):
                write.log("chat.said", name="Galina", text="Hello")

    say(50)
    opening()
    short = opening()
    say(2000)
    assert Entry.objects.count() > 2000
    assert opening() == short
