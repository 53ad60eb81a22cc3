from dataclasses import replace
from itertools import count

from rules.bears import actions
from rules.bears.effects import AGENTS, FOES, ROLLER, Condition, Counter, Effect, Trigger, What, When
from rules.bears.game import Call, Objective, Result, Script
from rules.bears.overruling import overrule
from rules.bears.secrets import without_secrets
from rules.bears.sheet import Lasts, Side
from rules.bears.stats import Stat
from rules.bears.triggers import PlannedFight, muster, open_choices
from tests.rules.bears.bar import BOSS, IVAN, MASHA, MISHA, OLGA, Bar, claim, fight, hurt, out, refused

IDS = count()
BRAKE = Objective(Call("brake", (), Stat.POWER, "Pull the brake", planned="brake"), "train")


def on(when, source, what, target="", amount=0, round=0, foe="", only_if="", unless="", **more):
    effect = Effect(What(what), target, amount, **more)
    return Trigger(str(next(IDS)), When(when), source, effect, round, foe, Condition(only_if, unless))


def script(*triggers, counters=(), objectives=()):
    return Script(triggers, counters, objectives)


def apply(bar, what, target="", amount=0, *faces, **more):
    bar.do(actions.Apply(Effect(What(what), target, amount, **more)), *faces)


def test_a_bonus_on_the_first_attack_outlasts_other_tests_and_is_then_gone():
    bar = Bar(
        OLGA, IVAN, MISHA, script=script(on("success", "lore", "modifier", ROLLER, 1, lasts=Lasts.ATTACK))
    )
    bar.call("dbk", "Ivan", planned="lore")
    bar.test("Ivan", "dbk", 1, "call")
    bar.do(actions.Start(ambush=True))
    bar.attack("Misha", "Ivan", 1)
    assert bar.dodge("Ivan", 1)["target"] == 3
    assert bar.offered("Ivan")["attack"].usual[0].target == 3 + 2 + 1
    assert bar.attack("Olga", "Misha", 6)["target"] == 4
    assert bar.attack("Ivan", "Misha", 6, "speed")["target"] == 4
    assert bar["Ivan"].now.modifiers == ()


def test_a_modifier_for_the_fight_lasts_until_its_end():
    bar = fight(OLGA, MISHA)
    apply(bar, "modifier", "Misha", -2, lasts=Lasts.FIGHT)
    bar.attack("Olga", "Misha", 1)
    assert bar.dodge("Misha", 6)["target"] == 1
    bar.spread("Misha", speed=1)
    assert bar.attack("Misha", "Olga", 6)["target"] == 3
    bar.end()
    assert bar["Misha"].now.modifiers == ()


def test_damage_to_all_is_rolled_for_each_and_spread_in_turn_before_the_round_goes_on():
    bar = fight(
        OLGA, IVAN, MISHA, planned="train", script=script(on("round", "train", "damage", AGENTS, round=2))
    )
    bar.passes("Olga", "Ivan")
    bar.do(actions.Pass("Misha"), 2, 5)
    with refused("pending"):
        bar.passes("Olga")
    bar.spread("Olga", power=2)
    bar.spread("Ivan", dbk=4, charm=1)
    bar.passes("Olga", "Ivan", "Misha")
    assert (bar.told, bar["Olga"].left, bar["Ivan"].left) == (["passed", "round"], 8, 5)


def test_a_trigger_waits_for_the_wound_and_an_arrival_keeps_the_fight_going():
    plot = script(on("out", "den", "arrive", "Boss"))
    bar = fight(OLGA, hurt(MISHA, power=1, speed=0), planned="den", script=plot, wings=[BOSS])
    bar.wound("Olga", "Misha", 1)
    assert not bar.game.find("Boss")
    bar.spread("Misha", power=1)
    assert (bar.told, bar.to_act) == (["wounded", "out", "entered"], ["Boss"])


def test_a_foe_at_half_its_points_sets_off_its_trigger_once():
    plot = script(on("half", "den", "lose_turn", "Masha", foe="Boss"))
    bar = fight(OLGA, IVAN, hurt(BOSS, power=0, speed=1), hurt(MASHA, power=0), planned="den", script=plot)
    assert bar["Masha"].now.skips == 0
    for name in ("Olga", "Ivan"):
        bar.attack(name, "Boss", 1, "speed")
        bar.dodge("Boss", 6)
        bar.spread("Boss", dbk=1)
    assert (bar.to_act, bar["Masha"].now.skips) == (["Boss"], 0)


def test_an_objective_takes_the_turn_until_its_counter_wins_the_fight():
    plot = script(
        on("success", "brake", "count", "lever", 1),
        on("full", "lever", "win"),
        on("won", "train", "remember", words="Stopped"),
        counters=(Counter("lever", "The lever", 2),),
        objectives=(BRAKE,),
    )
    bar = fight(OLGA, MISHA, planned="train", script=plot)
    for die in (1, 6):
        bar.test("Olga", "power", die, "brake")
        assert bar.to_act == ["Misha"]
        bar.passes("Misha")
    bar.test("Olga", "power", 1, "brake")
    assert (bar.game.victors, bar["Misha"].out, bar.game.story.facts) == ("agents", False, {"stopped"})


def test_an_objective_that_is_kept_back_is_neither_offered_nor_accepted():
    bar = Bar(OLGA, MISHA, script=script(objectives=(BRAKE,)))
    bar.do(actions.Start(planned="train", objective_shown=False))
    assert "brake" not in repr(without_secrets(bar.game))
    with refused("no_call"):
        bar.test("Olga", "power", 1, "brake")
    bar.do(actions.ShowObjective())
    assert bar.offered("Olga")["test"].objective


def test_overruling_a_test_takes_back_its_effects_and_sets_off_the_others():
    plot = script(
        on("success", "brake", "win"),
        on("failure", "brake", "mark", ROLLER, words="sooty"),
        objectives=(BRAKE,),
    )
    bar = fight(OLGA, MISHA, planned="train", script=plot)
    before = bar.game
    bar.test("Olga", "power", 3, "brake")
    bar.game, _ = overrule(before, bar.game, actions.Try("Olga", claim("power"), "brake"), 3, False, -1)
    bar.do(actions.Fire())
    assert (bar.to_act, bar["Olga"].now.labels) == (["Misha"], ("sooty",))


def test_counters_that_move_each_other_stop():
    plot = script(
        *(on("full", "a", "count", "a", -1), on("full", "a", "count", "b", 1)),
        *(on("full", "b", "count", "b", -1), on("full", "b", "count", "a", 1)),
        counters=(Counter("a", "A", 1), Counter("b", "B", 1)),
    )
    bar = Bar(OLGA, script=plot)
    apply(bar, "count", "a", 1)
    assert bar.game.story.counts == {"a": 1, "b": 0}


def test_a_choice_rules_out_the_others_and_a_fact_decides_a_passage():
    plot = script(
        on("choice", "Roof", "remember", words="Up high"),
        on("choice", "Cellar", "remember", words="Down low"),
        on("opens", "end", "tell", words="You are cold.", only_if="up high"),
        on("opens", "end", "tell", words="You are damp.", unless="up high"),
    )
    bar = Bar(OLGA, script=plot)
    assert [one.source for one in open_choices(without_secrets(bar.game))] == ["Roof", "Cellar"]
    bar.do(actions.Cue("Roof"))
    with refused("no_cue"):
        bar.do(actions.Cue("Cellar"))
    bar.do(actions.OpenScene("end"))
    assert bar.game.story.told == ("You are cold.",)


def test_what_is_earned_against_a_fight_to_come_waits_unnamed_and_is_used_there():
    band = [replace(one, part=f"cellar/band/{number}") for number, one in enumerate((MISHA, MASHA), 1)]
    late = replace(BOSS, part="cellar/boss/1")
    earned = [
        ("flee", "cellar/band/2"),
        ("lose_turn", "cellar/band"),
        ("ambush", "cellar"),
        ("arrive", "cellar/boss"),
    ]
    bar = Bar(OLGA, script=script(*(on("cue", "Song", what, target) for what, target in earned)))
    bar.do(actions.Cue("Song"))
    assert len(without_secrets(bar.game).story.waiting) == 4
    assert "cellar" not in repr([without_secrets(bar.game), bar.events])
    game, coming, start = muster(bar.game, PlannedFight("cellar", tuple(band), late=(late,)))
    bar.game = replace(game, cast=(OLGA, *coming))
    bar.do(start)
    assert ([one.name for one in coming], bar.to_act, bar.game.story.waiting) == (
        ["Misha", "Boss"],
        ["Boss"],
        (),
    )


def test_somebody_who_changes_sides_keeps_their_wounds_and_never_acts_twice_in_a_round():
    bar = fight(OLGA, replace(hurt(MASHA, power=2), allegiance=Side.AGENTS), MISHA)
    bar.passes("Masha")
    apply(bar, "join_bears", "Masha")
    bar.passes("Olga")
    assert (bar.to_act, bar.stats("Masha")) == (["Misha"], (2, 3))
    apply(bar, "join_agents", FOES)
    assert bar.game.victors == "agents"


def test_getting_up_brings_each_to_four_and_uses_no_attempt_at_healing():
    bar = fight(out(OLGA), hurt(IVAN, speed=0, dbk=0), MISHA)
    with refused("in_encounter"):
        apply(bar, "get_up", AGENTS)
    bar.do(actions.End(Result.TRUCE))
    apply(bar, "get_up", AGENTS)
    bar.spread("Olga", power=4)
    bar.spread("Ivan", speed=1)
    assert [(one.left, one.now.may_heal) for one in bar.game.cast[:2]] == [(4, True), (4, True)]
    with refused("no_change"):
        apply(bar, "get_up", AGENTS)


def test_a_disguise_hides_kind_stats_and_weakness_until_the_unmasking():
    waiter = replace(hurt(BOSS, power=0, speed=0, charm=0), name="Waiter", disguised=True, true_name="Boss")
    bar = fight(IVAN, waiter, ambush=True)
    assert bar.attack("Boss", "Ivan", 6).keys().isdisjoint({"base", "target", "bonuses"})
    assert without_secrets(bar.game) == without_secrets(
        bar.game.having(replace(bar["Boss"], stats=BOSS.full))
    )
    with refused("too_strong"):
        bar.stunt("Ivan", "talk_down", "Boss", 1, "charm")
    apply(bar, "unmask", "Boss")
    assert without_secrets(bar.game)["Boss"].stats == waiter.stats
    assert bar.events[0].args == {"name": "Boss", "side": "bears", "was": "Waiter"}
