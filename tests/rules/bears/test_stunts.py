from dataclasses import replace

import pytest

from rules.bears import actions
from rules.bears.choices import choices
from rules.bears.overruling import overrule
from rules.bears.sheet import Side
from rules.bears.tactics import next_move
from tests.rules.bears.bar import (
    BOSS,
    IVAN,
    MASHA,
    MISHA,
    NINJA,
    OLGA,
    Bar,
    agent,
    bear,
    claim,
    fight,
    hurt,
    out,
    refused,
)

ANYA = agent("Anya")
WEAK = hurt(MISHA, power=1)


def aims(bar, name):
    return {one.aim: [target.name for target in one.targets] for one in choices(bar.game, name) if one.aim}


def test_help_gives_the_number_rolled_to_the_next_test_in_place_of_a_watch_or_heckle():
    bar = fight(OLGA, IVAN, out(ANYA), MISHA, heckling=True)
    bar.watch("Ivan", "Misha", 3)
    bar.heckle("Anya", "Ivan", 1)
    bar.stunt("Olga", "help", "Ivan", 2)
    bar.attack("Misha", "Ivan", 1)
    assert bar.dodge("Ivan", 4)["bonuses"] == [{"source": "help", "amount": 2, "name": ""}]
    assert bar.attack("Ivan", "Misha", 6)["bonuses"] == []


@pytest.mark.parametrize(
    ("aim", "target", "stat"),
    [
        ("help", "Ivan", "dbk"),
        ("distract", "Misha", "power"),
        ("talk_down", "Misha", "charm"),
        ("flee", None, "speed"),
        ("other", None, "dbk"),
    ],
)
def test_a_failure_takes_the_turn_and_does_nothing_more(aim, target, stat):
    bar = fight(OLGA, IVAN, WEAK)
    others = bar.game.cast[1:]
    assert not bar.stunt("Olga", aim, target, 6, stat)["success"]
    assert (bar.told, bar.to_act, bar.game.cast[1:], bar["Olga"].active) == (
        ["stunt"],
        ["Ivan"],
        others,
        True,
    )


def test_a_distracted_foe_still_dodges_loses_a_turn_and_is_wary_until_it_has_had_one():
    bar = fight(OLGA, IVAN, MISHA)
    bar.stunt("Olga", "distract", "Misha", 1)
    with refused("wary"):
        bar.stunt("Ivan", "distract", "Misha", 1)
    bar.attack("Ivan", "Misha", 1, "speed")
    bar.dodge("Misha", 1)
    assert (bar.told, bar.to_act) == (["dodged", "skipped", "round"], ["Olga", "Ivan"])
    assert "distract" not in aims(bar, "Olga")
    bar.passes("Olga", "Ivan", "Misha")
    assert aims(bar, "Olga")["distract"] == ["Misha"]


def test_a_distraction_lapses_with_the_fight():
    bar = fight(OLGA, IVAN, MISHA)
    bar.stunt("Olga", "distract", "Misha", 1)
    bar.end()
    bar.do(actions.Start(ambush=True))
    assert bar.to_act == ["Misha"]


def test_only_a_foe_with_four_points_or_fewer_is_talked_down_and_only_by_charm():
    bar = fight(IVAN, OLGA, WEAK, hurt(MASHA, power=2), hurt(NINJA, speed=0))
    assert aims(bar, "Ivan")["talk_down"] == ["Misha"]
    for code, target, stat in [
        ("too_strong", "Masha", "charm"),
        ("nobody", "Kage", "charm"),
        ("wrong_stat", "Misha", "dbk"),
    ]:
        with refused(code):
            bar.stunt("Ivan", "talk_down", target, 1, stat)
    bar.stunt("Ivan", "talk_down", "Misha", 1, "charm")
    assert (bar.told, bar.stats("Misha")) == (["stunt", "out"], (0, 0))


def test_one_who_has_fled_is_beyond_reach_until_the_fight_is_over():
    bar = fight(OLGA, IVAN, out(ANYA), MISHA, heckling=True)
    bar.stunt("Olga", "flee", None, 1, "speed")
    for attempt in (lambda: bar.stunt("Ivan", "help", "Olga", 1), lambda: bar.heckle("Anya", "Olga", 1)):
        with refused("fled"):
            attempt()
    bar.passes("Ivan")
    with refused("fled"):
        bar.attack("Misha", "Olga", 1)
    bar.passes("Misha")
    assert (bar.to_act, bar.offered("Olga")) == (["Ivan"], {})
    bar.stunt("Ivan", "flee", None, 1, "speed")
    assert (bar.game.victors, bar["Olga"].active, bar["Olga"].now.may_heal) == ("bears", True, True)


def test_heckles_add_to_a_watch_and_to_each_other_once_a_round_each():
    bar = fight(IVAN, out(OLGA), out(ANYA), MISHA, heckling=True)
    bar.watch("Ivan", "Misha", 2)
    bar.heckle("Olga", "Ivan", 3)
    bar.heckle("Anya", "Ivan", 4)
    with refused("heckled"):
        bar.heckle("Anya", "Ivan", 1)
    bar.passes("Misha")
    bar.heckle("Anya", "Ivan", 1)
    assert bar.attack("Ivan", "Misha", 1, "speed")["target"] == 3 + 2 + 2
    with refused("pending"):
        bar.heckle("Olga", "Ivan", 1)


def test_heckling_is_off_unless_switched_on_and_is_for_those_who_are_out():
    with refused("no_heckling"):
        fight(IVAN, out(OLGA), MISHA).heckle("Olga", "Ivan", 1)
    with refused("not_out"):
        fight(IVAN, OLGA, MISHA, heckling=True).heckle("Olga", "Ivan", 1)


def test_overruling_a_stunt_gives_back_the_lost_turn_and_keeps_a_heckle_made_since():
    bar = fight(OLGA, out(ANYA), MISHA, heckling=True)
    before = bar.game
    bar.stunt("Olga", "distract", "Misha", 3)
    bar.heckle("Anya", "Olga", 1)
    roll = actions.Stunt("Olga", claim("power"), actions.Aim.DISTRACT, "Misha")
    bar.game, _ = overrule(before, bar.game, roll, 3, no_claim=False, modifier=-1)
    assert (bar.to_act, bar.game.encounter.round, bar["Olga"].now.heckled) == (["Misha"], 1, 1)


def test_a_drunk_bear_goes_for_whoever_last_hurt_it_and_a_ruthless_one_for_the_best_target():
    targets = {}
    for ruthless in (False, True):
        bar = fight(OLGA, hurt(IVAN, power=0, charm=0, dbk=0), MISHA, ruthless=ruthless)
        bar.wound("Olga", "Misha", 1)
        bar.spread("Misha", speed=1)
        bar.passes("Ivan")
        targets[ruthless] = next_move(bar.game, "Misha").target
    assert targets == {False: "Olga", True: "Ivan"}


def test_with_no_grudge_drunk_bears_share_their_attention():
    bar = fight(OLGA, IVAN, MISHA, MASHA, ambush=True, ruthless=False)
    assert {next_move(bar.game, name).target for name in ("Misha", "Masha")} == {"Olga", "Ivan"}


def test_a_dropped_item_and_a_fallen_foes_are_picked_up_as_they_were():
    bar = Bar(OLGA, IVAN, out(bear("Boris", "advanced", "axe*")), bear("Gleb", "advanced", "stool"))
    shotgun = IVAN.item("shotgun")
    bar.do(actions.Drop("Ivan", "shotgun"))
    for name in ("shotgun", "axe"):
        bar.do(actions.PickUp("Olga", name))
    assert (bar["Olga"].item("shotgun"), bar["Olga"].item("axe").fancy, bar.items("Boris")) == (
        shotgun,
        True,
        [],
    )
    for name in ("shotgun", "stool"):
        with refused("no_item"):
            bar.do(actions.PickUp("Ivan", name))


def test_an_ally_acts_with_the_agents_and_keeps_their_side_in_the_fight():
    bar = fight(hurt(OLGA, power=0, speed=0, dbk=0), replace(MASHA, allegiance=Side.AGENTS), BOSS)
    assert bar.to_act == ["Olga", "Masha"]
    bar.passes("Olga", "Masha")
    bar.wound("Boss", "Olga", 1)
    bar.spread("Olga", charm=1)
    assert bar.to_act == ["Masha"]
