"""The log marks a roll that was overruled, and what came of it."""

import json
import re

import pytest
from django.urls import reverse

from tests.downloads import saved
from tests.screens import Screens
from tests.table.directing import overrule
from tests.table.talk.logs import found, say, texts
from tests.table.undo.pressing import struck, undo

ATTACK = "Olga attacks Misha. Power 4 + car 1: needs under 5. Rolled 4. Hit."
DODGE = "Misha tries to dodge. Speed 3: needs under 3. Rolled 6. Caught for 4."
WOUND = "Misha is hurt: Power 5 → 4, Speed 3 → 0."


def swing(party, dice):
    party.do(party.gm, "start")
    dice.load(4, 6)
    party.do(party.olga, "attack", by="Olga", target="Misha", claim="power::car")


def marked(party, client=None):
    lines = texts(party.page(client or party.olga))
    return [text.removeprefix("Overruled") for text in lines if text.startswith("Overruled")]


@pytest.mark.parametrize(("modifier", "lines"), [(1, [ATTACK]), (-1, [ATTACK, DODGE, WOUND])])
def test_what_came_of_a_roll_is_marked_only_if_the_result_changes(party, dice, modifier, lines):
    swing(party, dice)
    say(party, party.ivan, "With a car?")
    overrule(party, modifier=modifier)
    assert marked(party) == lines


def test_what_a_roll_set_off_is_marked_with_it(party, dice):
    scene = party.campaign.scenes.create(title="Attic")
    test = scene.tests.create(stat="power", reason="Lift")
    for effect in (
        {"what": "tell", "words": "It *gives*."},
        {"what": "mark", "target": "roller", "words": "dusty"},
    ):
        party.campaign.effects.create(test=test, when="success", **effect)
    party.do(party.gm, "open-scene", scene=scene.key)
    party.do(party.gm, "planned-test", test=test.key, prompt=0)
    dice.load(3)
    party.do(party.olga, "test", by="Olga", claim="power", call=party.game.calls[0].id)
    overrule(party, modifier=-1)
    assert marked(party)[1:] == ["It gives.", "Olga is now: dusty."]


def test_search_and_the_saved_log_mark_it_too(party, dice):
    def download(name):
        return saved(party.olga.get(reverse(name, args=[party.room.key]))).decode()

    swing(party, dice)
    overrule(party, modifier=1)
    assert found(party, party.olga, "attacks under 5") == [f"Overruled{ATTACK}"]
    assert len(re.findall(r'<div class="entry [^"]*overruled">.*?>Overruled<', download("log-html"))) == 1
    entries = json.loads(download("log-json"))["entries"]
    assert [(one["text"], one["undone"]) for one in entries if one["overruled"]] == [(ATTACK, False)]


def test_each_undo_lifts_one_overruling_and_then_strikes_the_roll(party, dice):
    swing(party, dice)
    overrule(party, modifier=1)
    overrule(party, modifier=1)
    assert len(marked(party)) == 2
    undo(party)
    assert marked(party) == [ATTACK]
    undo(party)
    assert marked(party) == []
    overrule(party, modifier=-1)
    assert marked(party) == [ATTACK, DODGE, WOUND]
    undo(party, 2)
    assert marked(party) == []
    assert struck(party.page(party.olga))[:3] == [ATTACK, DODGE, WOUND]


def test_a_voided_test_is_marked(party, dice):
    party.do(party.gm, "call-test", who=["Olga"], stat="speed", needs="a car")
    party.do(party.olga, "test", by="Olga", claim="speed::sabre", call=party.game.calls[0].id)
    overrule(party, no_claim="on")
    assert [line[:17] for line in marked(party)] == ["Olga tests Speed."]


def test_a_secret_overruling_marks_nothing_that_players_read(party, dice):
    party.add("ninja", "Kage")
    swing(party, dice)
    party.do(party.gm, "end")
    dice.load(2)
    party.do(party.gm, "heal", by="Kage", target="Misha", claim="power")
    overrule(party, modifier=-1)
    assert len(marked(party, party.gm)) == 1
    assert "Misha feels better" in party.page(party.olga)
    assert marked(party) == []


def test_open_pages_are_told_in_their_own_numbering(live_party, dice):
    def orders():
        pages = (json.loads(frame)["content"] for frame in screens.paint())
        return [dict(re.findall(r'data-strikes="(.*?)" data-kind="(.*?)"', page)) for page in pages]

    party = live_party
    party.add("ninja", "Kage")
    screens = Screens(party.room, [party.olga, party.gm])
    swing(party, dice)
    screens.paint()
    overrule(party, modifier=1)
    assert orders() == [{"5": "overruled"}, {"6": "overruled"}]
    undo(party)
    assert orders() == [{"5": "", "8 9": "undone"}, {"6": "", "9 10": "undone"}]
