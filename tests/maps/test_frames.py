"""A change to a map redraws only the map. No page may then differ from one that is drawn from nothing."""

import json
import random
import re

import pytest

from tests.maps.conftest import AtTheMap
from tests.screens import Screens, costs
from tests.wire import do
from vtt.campaigns.models import Kind
from vtt.campaigns.stored_game import editing
from vtt.maps.models import INKS, PROPS, Map
from vtt.maps.panels import LAYERS
from vtt.maps.room_types import MapDesk
from vtt.table.table import Table


@pytest.fixture
def party(live_party):
    return live_party


def everyone_at(party):
    return Screens(party.room, [party.gm, party.olga, party.onlooker])


def a_change(at, rng):
    def places(count):
        return " ".join(f"{rng.uniform(0, 20):.1f} {rng.uniform(0, 10):.1f}" for _ in range(count))

    def perhaps():
        return rng.choice(["on", ""])

    token = rng.choice(list(at.map.tokens.all())).key
    changes = [
        *[("move-token", {"token": token, "points": places(1)})] * 4,
        *[("move-token", {"token": at.token("Olga").key, "points": places(1)})] * 3,
        *[("door", {"points": "10 4.5", "closed": perhaps()})] * 2,
        ("add-prop", {"art": rng.choice(list(PROPS)), "points": places(1)}),
        ("dress-token", {"token": token, "size": rng.randint(1, 3), "hidden": perhaps()}),
        ("size-token", {"token": token, "size": rng.randint(1, 3)}),
        ("walls-hold", {"hold": perhaps()}),
        ("remove-prop", {"token": token}),
        ("way-in", {"points": places(1)}),
        ("add-wall", {"points": places(2), "door": perhaps()}),
        ("remove-walls", {"points": places(1)}),
        ("draw", {"points": places(2), "ink": rng.choice(list(INKS))}),
        ("erase", {"points": places(2)}),
        ("fog", {"points": places(2), "lift": perhaps(), "box": perhaps()}),
        ("all-fog", {"lift": perhaps()}),
        ("fog-kind", {"fog": rng.choice(Map.Fog.values)}),
        *[("fog-kind", {"fog": at.map.fog})] * 2,  # back to what it began with
    ]
    return rng.choice(changes)


def an_aside(party, encounter, rng):
    bear = rng.choice(["Misha", "Masha", "Boris"])
    asides = [
        *[("hide", {"who": bear})] * 3,
        ("say", {"text": "Hello"}),
        ("play-side", {"prompt": Table(party.room).state.turn_id}),
        ("planned-encounter", {"encounter": encounter.key, "prompt": 0}),
    ]
    return rng.choice(asides)


@pytest.mark.parametrize(("seed", "fog"), [(0, "sight"), (1, "painted")])
@pytest.mark.slow
def test_whatever_is_done_to_the_map_pages_equal_fresh_ones(party, seed, fog, long_run):
    rng, actions = random.Random(seed), 1000 if long_run else 50
    at = AtTheMap(party, fog)
    with editing(party.campaign):
        encounter = at.scene.encounters.create(campaign=party.campaign, title="Trouble")
        encounter.foes.create(count=2, kind=Kind.objects.get(name="basic"))
    party.gm.get(at.map.get_absolute_url())
    screens = everyone_at(party)
    for _ in range(actions):
        if rng.random() < 0.2:
            action, fields = an_aside(party, encounter, rng)
            do(party.gm, party.room, action, **party.fields(**fields))
        else:
            action, fields = a_change(at, rng)
            do(party.gm, rng.choice([party.room, at.map.room]), action, map=at.map.key, **fields)
        screens.check(action)
        board = MapDesk(at.map.room).board
        assert board.explored.same_as(board.explored.with_sights(one.outline for one in board.sights))
    assert screens.handed_over > actions / 10


def test_a_move_that_comes_upon_a_hidden_bear_brings_its_sheet_too(party, at):
    party.do(party.gm, "hide", who="Misha")
    screens = everyone_at(party)
    at.move(party.gm, "Olga", "12.5 4.5")
    assert f"sheet-{party['Misha'].id}" in screens.paint()[1]
    screens.check("the move")


def test_the_cost_of_a_move(party, at):
    screens = everyone_at(party)
    fields = {"map": at.map.key, "token": at.token("Olga").key}
    for points in ("2.5 2.5", "3.5 2.5"):
        party.do(party.olga, "move-token", points=points, **fields)
        with costs() as drawing_it:
            assert all(f"translate({points})" in frame for frame in screens.paint_handed_over())
    assert drawing_it["queries"] == 0
    assert drawing_it["renders"] <= 4  # the token, the fog, and the token's layer for each audience
    screens.check("the moves")


def test_a_fight_sends_no_token_again(party, dice):
    AtTheMap(party, "off")
    party.do(party.gm, "house-rules", bears_answer="on")
    party.do(party.gm, "start")
    screens = everyone_at(party)
    dice.load(1, 6)
    party.do(party.olga, "attack", by="Olga", target="Misha", claim="power")
    assert party["Misha"].hurt
    for frame in screens.paint():
        parts = re.findall(
            r'(<hx-partial hx-target="#([\w-]+)".*?</hx-partial>)', json.loads(frame)["content"], re.S
        )
        of_the_map = [html for html, name in parts if name in (*LAYERS, "maptools", "tokenpoints")]
        assert 0 < len("".join(of_the_map)) < 120


def test_each_language_gets_its_own_words_for_doors(party, at):
    for language, door in {"en": "Open the door at 10 4.5", "ru": "Открыть дверь в точке 10 4.5"}.items():
        assert f'aria-label="{door}"' in party.gm.get(party.url, headers={"Accept-Language": language}).text
