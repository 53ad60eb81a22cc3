import re
from dataclasses import replace
from itertools import chain

import pytest
from django.utils import translation

from rules.bears import actions
from rules.bears.effects import Effect, What
from rules.bears.game import Result
from rules.bears.kinds import Kind
from rules.bears.sheet import Side, new_bear
from rules.wording.narration import NARRATION
from rules.wording.narrator import beat_of, lines_for, narrate, staged
from rules.wording.weapons import weapon_of
from tests.rules.bears.bar import (
    BOSS,
    IVAN,
    MISHA,
    NINJA,
    OLGA,
    Bar,
    bear,
    claim,
    fight,
    hurt,
    item,
    out,
    points,
)

TONY = new_bear("Tony", "Tony", Kind("Mafioso", points(power=3, speed=3, dbk=3), boosts=True))
ARSENAL = ("pistol", "sabre", "frying pan", "vodka", "samovar", "throwing stars")


def told(bar, action, *faces):
    """The codes and arguments that the table would store."""
    before = bar.game
    bar.do(action, *faces)
    events = [staged(event, before, bar.game, action) for event in bar.events]
    return [(event.code, event.args) for event in events if beat_of(event.code, event.args)]


def attack(attacker, target, face, stat="power", weapon=None):
    bar = fight(attacker, target, ambush=bool(attacker.kind))
    return told(bar, actions.Attack(attacker.id, claim(stat, item=weapon), target.id), face)[0]


def all_that_can_happen(foe):
    """Between one agent and foes of one kind."""
    armed = {"items": tuple(map(item, ARSENAL))}
    olga, foe, other = replace(OLGA, **armed), replace(foe, **armed), replace(foe, id="other")
    for one, target in ((olga, foe), (foe, olga)):
        yield from told(Bar(target), actions.Enter(one))
        yield from told(Bar(out(one)), actions.Correct(one.id, points(power=1)))
        yield from told(fight(one, target, ambush=one is foe), actions.Pass(one.id))
        yield from told(Bar(one, target), actions.Start(ambush=one is foe))
        yield from told(fight(one, target), actions.Correct(one.id, dict.fromkeys(one.stats, 0)))
        for face in (1, 6):
            for weapon in (None, *ARSENAL):
                yield from (attack(one, target, face, stat, weapon) for stat in ("power", "speed"))
            yield from told(Bar(one), actions.Try(one.id, claim("power")), face)
        for damage, face in ((1, 1), (1, 6), (3, 6)):
            bar = fight(one, target, ambush=one is foe)
            bar.attack(one.id, target.id, damage, item="sabre")
            yield from told(bar, actions.Dodge(target.id, claim("speed")), face)
            if bar.game.pending:
                yield from told(bar, actions.Spread(target.id, points(power=damage)))
    for face in (1, 6):
        for target in (foe.id, None):
            yield from told(fight(olga, foe), actions.Watch(olga.id, claim("dbk"), target), face)
        yield from told(
            fight(olga, foe, other, ambush=True), actions.Boost(foe.id, claim("dbk"), "other"), face
        )
        for patient in (olga, foe):
            bar = fight(hurt(olga, speed=0), hurt(foe, speed=0))
            yield from told(bar, actions.End())
            yield from told(bar, actions.Heal(olga.id, claim("power"), patient.id), face)
            if bar.game.pending:
                yield from told(bar, actions.Spread(patient.id, points(speed=1)))
    yield from told(fight(olga, foe), actions.Leave(foe.id))
    yield from told(Bar(replace(foe, hidden=True)), actions.Reveal(foe.id))
    yield from all_that_can_be_improvised(foe)


def all_that_can_be_improvised(foe):
    weak = hurt(foe, **dict.fromkeys(foe.stats, 1))
    targets = {"help": "Ivan", "distract": foe.id, "talk_down": foe.id}
    charming = hurt(OLGA, charm=4)
    for face in (1, 6):
        for aim in actions.Aim:
            stunt = actions.Stunt("Olga", claim("speed" if aim == "flee" else "charm"), aim, targets.get(aim))
            yield from told(fight(charming, IVAN, weak), stunt, face)
        yield from told(fight(OLGA, out(IVAN), foe, heckling=True), actions.Heckle("Ivan", "Olga"), face)
    yield from told(fight(OLGA, foe, ambush=True), actions.Apply(Effect(What.LOSE_TURN, foe.id)))
    for what in (What.DAMAGE, What.GET_UP, What.JOIN_AGENTS, What.STAND_ASIDE):
        yield from told(Bar(hurt(weak, power=0)), actions.Apply(Effect(what, foe.id, 1)))
    yield from told(Bar(replace(foe, allegiance=Side.AGENTS)), actions.Apply(Effect(What.JOIN_BEARS, foe.id)))
    yield from told(Bar(in_disguise(foe)), actions.Apply(Effect(What.UNMASK, "Nun")))
    for result in Result:
        yield from told(fight(OLGA, foe), actions.End(result))
    yield "bears.walkover", {}


def in_disguise(foe):
    return replace(foe, id="Nun", name="Nun", disguised=True, true_name=foe.name)


def lines_about(foe):
    return {line for code, args in all_that_can_happen(foe) for line in lines_for(code, args)}


def test_every_line_can_be_said_and_is_short():
    written = list(chain(*NARRATION.values()))
    assert sorted(lines_about(BOSS) | lines_about(TONY)) == sorted(written)
    assert [line for line in written if len(re.sub(r"%\(\w+\)s", "Misha", line)) > 90] == []


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_event_has_lines_and_takes_them_in_turn(language):
    with translation.override(language):
        for code, args in chain(all_that_can_happen(BOSS), all_that_can_happen(TONY)):
            count = len(lines_for(code, args))
            said = {narrate(code, args, turn) for turn in range(count)}
            assert len(said) == count > 1
            assert all(bool(re.search("[а-я]", line)) == (language == "ru") for line in said)


def test_a_mafioso_is_never_called_a_bear():
    def bearish(foe):
        return [line for line in lines_about(foe) if re.search(r"\b(the|a) bears?\b|paw|hibern", line)]

    assert bearish(BOSS)
    assert bearish(TONY) == []


def test_one_disguise_is_acted_out_like_any_other():
    def show(foe, weapon):
        bar = Bar(OLGA)
        entrance = told(bar, actions.Enter(in_disguise(foe))) + told(bar, actions.Start())
        bar.attack("Olga", "Nun", 2)
        wound = told(bar, actions.Dodge("Nun", claim("speed")), 6)
        wound += told(bar, actions.Spread("Nun", points(power=2)))
        return entrance + wound + told(bar, actions.Attack("Nun", claim("speed", item=weapon), "Olga"), 1)

    assert show(bear("Boris", "advanced", "pistol"), "pistol") == show(TONY, None)


def test_an_ally_is_no_employee():
    ally = replace(MISHA, allegiance=Side.AGENTS)
    [passed] = told(fight(OLGA, ally, BOSS), actions.Pass("Misha"))
    assert set(lines_for(*passed)) == {*NARRATION["pass"], *NARRATION["pass:bear"]}


def test_a_hidden_foe_changes_no_line():
    def opening(*foes):
        return told(Bar(OLGA, *foes), actions.Start())

    assert opening(MISHA, replace(TONY, hidden=True)) == opening(MISHA) != opening(MISHA, TONY)
    assert opening(NINJA) == opening(replace(TONY, hidden=True))


@pytest.mark.parametrize(
    ("weapon", "stat", "beat", "holds", "lines"),
    [
        ("pistol", "speed", "shoot", "gun", "hit:gun"),
        ("pistol", "power", "swing", "gun", "hit:club"),
        ("throwing stars", "speed", "shoot", "blade", "hit:thrown"),
        ("bar stool", "power", "swing", "heavy", "hit:heavy"),
        (None, "power", "swing", "none", "hit:maul"),
    ],
)
def test_an_attack_is_told_by_its_weapon_and_how_it_is_used(weapon, stat, beat, holds, lines):
    code, args = attack(bear("Boris", "advanced", weapon or "hat"), OLGA, 1, stat, weapon)
    assert (beat_of(code, args), args["holds"]) == (beat, holds)
    assert set(lines_for(code, args)) == {*NARRATION["hit"], *NARRATION[lines]}


@pytest.mark.parametrize(
    ("name", "weapon"),
    [("Sharpened ruler", "blade"), ("бутылка кефира", "bottle"), ("Ружьё", "gun"), ("wet herring", "club")],
)
def test_a_weapon_is_guessed_from_its_name(name, weapon):
    assert weapon_of(item(name)) == weapon


def test_a_test_in_free_words_says_only_those_and_the_result():
    [tried] = told(Bar(OLGA), actions.Try("Olga", claim("power"), reason="lift 100% of it"), 1)
    [searched] = told(Bar(OLGA), actions.Search("Olga", claim("power"), item("honey")), 6)
    assert narrate(*tried, 0) == "Olga: lift 100% of it — Success."
    assert narrate(*searched, 0) == "Olga searches for: honey. Nothing."
