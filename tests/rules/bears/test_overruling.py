from dataclasses import replace

import pytest

from rules.bears import actions
from rules.bears.game import Blow
from rules.bears.overruling import overrule
from rules.wording.lines import tell
from tests.rules.bears.bar import (
    IVAN,
    MISHA,
    NINJA,
    OLGA,
    Bar,
    claim,
    fight,
    refused,
)


def overruled(bar, roll, die, no_claim=False, modifier=0):
    before = bar.game
    bar.do(roll, die)
    bar.game, bar.events = overrule(before, bar.game, roll, die, no_claim, modifier)
    return bar


WRESTLE = actions.Attack("Olga", claim("power", skill=True), "Misha")


def test_a_hit_that_needed_the_claim_becomes_a_miss():
    bar = overruled(fight(OLGA, MISHA), WRESTLE, 4, no_claim=True)
    assert (bar.game.pending, bar.to_act) == (None, ["Misha"])


def test_a_modifier_turns_a_miss_into_a_hit_with_the_same_die():
    assert overruled(fight(OLGA, MISHA), WRESTLE, 5, modifier=1).game.pending == Blow("Misha", "Olga", 5)


@pytest.mark.parametrize(("die", "stats"), [(3, (2, 3)), (4, (5, 3))])
def test_what_followed_stands_only_if_the_result_does(die, stats):
    bar = fight(OLGA, MISHA)
    before = bar.game
    bar.do(WRESTLE, die)
    bar.dodge("Misha", 6)
    bar.spread("Misha", power=die)
    bar.game, _ = overrule(before, bar.game, WRESTLE, die, no_claim=True, modifier=0)
    assert bar.stats("Misha") == stats


def test_an_item_that_does_not_serve_voids_the_test():
    bar = Bar(OLGA)
    bar.call("speed", "Olga", needs="car")
    overruled(bar, actions.Try("Olga", claim("speed", item="sabre"), "call"), 1, no_claim=True)
    assert (bar.told, bar.game.call("call").waiting) == (["voided"], ("Olga",))


def test_a_watch_that_should_have_failed_hides_the_ninja_again():
    bar = overruled(fight(IVAN, NINJA), actions.Watch("Ivan", claim("dbk")), 3, modifier=-1)
    assert (bar["Ivan"].now.edge, bar["Kage"].hidden) == (0, True)
    assert bar.told[-1] == "hid"


def test_a_ninja_that_attacked_stays_in_sight_though_it_missed():
    bar = fight(IVAN, NINJA)
    bar.do(actions.Pass("Ivan"))
    overruled(bar, actions.Attack("Kage", claim("speed"), "Ivan"), 4, modifier=-1)
    assert (bar.game.pending, bar["Kage"].hidden) == (None, False)


@pytest.mark.parametrize("former_acted", [False, True])
def test_an_agent_who_takes_over_has_a_turn_only_if_the_former_had_one_left(former_acted):
    bar = fight(OLGA, IVAN, MISHA)
    if former_acted:
        bar.do(actions.Pass("Olga"))
    bar.do(actions.TakeOver("Olga", replace(OLGA, id="Nadia", name="Nadia")))
    assert bar.to_act == (["Ivan"] if former_acted else ["Ivan", "Nadia"])


@pytest.mark.parametrize(("no_claim", "code"), [(True, "no_claim"), (False, "no_change")])
def test_an_overruling_has_to_say_something(no_claim, code):
    with refused(code):
        overruled(Bar(OLGA), actions.Try("Olga", claim("power")), 1, no_claim)


def test_overrulings_have_words():
    event = overruled(fight(OLGA, MISHA), WRESTLE, 4, no_claim=True).events[0]
    assert "no skill or item counts" in str(tell(event.code, event.args))
    assert "Olga made no test" in str(tell("bears.voided", {"name": "Olga"}))
