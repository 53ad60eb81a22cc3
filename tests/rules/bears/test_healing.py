from rules.bears.actions import Correct, NewMission, Rest, Restore, Start
from tests.rules.bears.bar import (
    IVAN,
    MISHA,
    OLGA,
    Bar,
    after_a_fight,
    fight,
    hurt,
    out,
    points,
    refused,
)

SORE = hurt(OLGA, power=3, dbk=0)


def test_the_patient_spreads_what_the_die_shows():
    bar = after_a_fight(SORE, IVAN, MISHA)
    bar.heal("Ivan", "Olga", 2, "dbk")
    with refused("bad_split"):
        bar.spread("Olga", power=2)
    bar.spread("Olga", power=1, dbk=1)
    assert bar.stats("Olga") == (4, 3, 1, 1)


def test_healing_stops_at_the_points_missing_and_bears_heal_too():
    bar = after_a_fight(OLGA, hurt(MISHA, speed=2))
    bar.heal("Misha", "Misha", 4)
    bar.spread("Misha", speed=1)
    assert bar.stats("Misha") == (5, 3)


def test_a_failed_attempt_is_used_up():
    bar = after_a_fight(SORE, MISHA)
    bar.heal("Olga", "Olga", 6)
    with refused("no_attempt"):
        bar.heal("Olga", "Olga", 1)


def test_there_is_no_attempt_before_an_encounter_and_none_is_saved_up():
    with refused("no_attempt"):
        Bar(SORE).heal("Olga", "Olga", 1)
    bar = after_a_fight(SORE, MISHA)
    bar.do(Start())
    with refused("in_encounter"):
        bar.heal("Olga", "Olga", 1)
    bar.end()
    bar.heal("Olga", "Olga", 6)
    assert "heal" not in bar.offered("Olga")


def test_the_out_heal_only_once_revived():
    bar = after_a_fight(out(OLGA), IVAN, MISHA)
    with refused("out"):
        bar.heal("Olga", "Olga", 1)
    bar.heal("Ivan", "Olga", 3, "dbk")
    bar.spread("Olga", power=3)
    assert bar.told == ["mended", "revived"]
    assert bar.heal("Olga", "Olga", 2)["success"]


def test_healing_the_unhurt_costs_nothing():
    bar = after_a_fight(SORE, IVAN, MISHA)
    with refused("unhurt"):
        bar.heal("Olga", "Ivan", 1)
    assert bar.heal("Olga", "Olga", 1)["success"]


def test_a_new_mission_restores_everyone():
    bar = fight(SORE, out(IVAN), hurt(MISHA, power=1))
    bar.do(NewMission())
    assert not any(one.hurt for one in bar.game.cast)
    assert bar.game.encounter is None


def test_the_gm_restores_anyone_at_any_time():
    bar = fight(OLGA, out(IVAN), MISHA)
    bar.do(Restore("Ivan"))
    assert (bar.stats("Ivan"), bar.to_act) == ((1, 3, 2, 4), ["Olga", "Ivan"])


def test_the_gm_corrects_a_stat_up_to_its_starting_value():
    bar = Bar(SORE)
    with refused("bad_stats"):
        bar.do(Correct("Olga", points(dbk=3)))
    bar.do(Correct("Olga", points(dbk=2)))
    assert bar.stats("Olga") == (3, 3, 1, 2)


def test_a_rest_restores_every_agent_and_no_bear():
    bar = fight(SORE, out(IVAN), hurt(MISHA, speed=1))
    with refused("in_encounter"):
        bar.do(Rest())
    bar.end()
    bar.do(Rest())
    assert [bar.stats(name) for name in ("Olga", "Ivan", "Misha")] == [(4, 3, 1, 2), (1, 3, 2, 4), (5, 1)]
    with refused("unhurt"):
        bar.do(Rest())


def test_a_side_are_the_victors_until_the_agents_rest():
    bar = fight(OLGA, MISHA)
    assert bar.game.victors is None
    bar.do(Correct("Olga", points(power=0, speed=0, charm=0, dbk=0)))
    assert bar.game.victors == "bears"
    bar.do(Rest())
    assert bar.game.victors is None
    assert Bar(OLGA, out(MISHA)).game.victors is None
