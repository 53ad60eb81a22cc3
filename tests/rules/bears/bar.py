"""A tiny vocabulary: name the fighters, load the dice, state the outcome."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from rules.bears import actions
from rules.bears.choices import choices
from rules.bears.game import Call, Game, HouseRules, Script
from rules.bears.gear import item_called
from rules.bears.kinds import KINDS
from rules.bears.referee import act
from rules.bears.sheet import Claim, Ruling, new_agent, new_bear
from rules.bears.stats import Stat
from rules.bears.triggers import is_named, next_steps
from rules.dice.sources import ListedDice
from rules.refusal import Refusal


def points(**amounts):
    return {Stat(stat): amount for stat, amount in amounts.items()}


def item(name):
    """A star marks a fancy one: "shotgun*"."""
    return item_called(name.rstrip("*"), name.endswith("*"))


def agent(name, *picks, stats=(4, 3, 1, 2), **skills):
    """Power, Speed, Charm and DBK, in that order."""
    return new_agent(name, name, dict(zip(Stat, stats, strict=True)), points(**skills), [*map(item, picks)])


def bear(name, kind="basic", *items, **stats):
    return new_bear(name, name, KINDS[kind], points(**stats), items=[*map(item, items)])


def hurt(character, **stats):
    return replace(character, stats={**character.stats, **points(**stats)})


def out(character):
    return hurt(character, **dict.fromkeys(character.stats, 0))


def claim(stat, skill=False, item=None):
    return Claim(Stat(stat), skill, item)


NO_SCRIPT = Script()
OLGA = agent("Olga", "sabre", "car", power="Bear wrestling", speed="Ballet")
IVAN = agent("Ivan", "shotgun*", stats=(1, 3, 2, 4))
MISHA, MASHA = bear("Misha"), bear("Masha")
BOSS, NINJA = bear("Boss", "kingpin"), bear("Kage", "ninja")


def play(game, action, dice, wings=()):
    """The action, and then the effects that are due, as a table plays them."""
    game, events = act(game, action, dice)
    for _ in range(1000):
        steps = next_steps(game, lambda target: [one for one in wings if is_named(one, target)])
        if not steps:
            return game, events
        for step in steps:
            game, more = act(game, step, dice)
            events += more
    raise AssertionError("The effects go round in a loop.")


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code


class Bar:
    """Each verb that rolls returns the roll's working."""

    def __init__(self, *cast, script=NO_SCRIPT, wings=(), **switches):
        """`wings` are those whom an effect can bring on."""
        self.game = Game(cast, HouseRules(**switches), script=script)
        self.wings = wings
        self.events = []

    def __getitem__(self, name):
        return self.game[name]

    @property
    def told(self):
        return [event.code.removeprefix("bears.") for event in self.events]

    @property
    def to_act(self):
        return [one.name for one in self.game.yet_to_act()]

    def stats(self, name):
        return tuple(self[name].stats.values())

    def items(self, name):
        return [one.name for one in self[name].items]

    def offered(self, name):
        return {choice.do: choice for choice in choices(self.game, name)}

    def do(self, action, *faces):
        dice = ListedDice(faces)
        self.game, self.events = play(self.game, action, dice, self.wings)
        assert dice.used == len(faces)
        return next((event.args for event in self.events if "face" in event.args), None)

    def attack(self, by, target, die, stat="power", **claimed):
        return self.do(actions.Attack(by, claim(stat, **claimed), target), die)

    def dodge(self, by, die, stat="speed", **claimed):
        return self.do(actions.Dodge(by, claim(stat, **claimed)), die)

    def watch(self, by, target, die, stat="dbk"):
        return self.do(actions.Watch(by, claim(stat), target), die)

    def boost(self, by, target, die):
        return self.do(actions.Boost(by, claim("dbk"), target), die)

    def stunt(self, by, aim, target, die, stat="power"):
        return self.do(actions.Stunt(by, claim(stat), actions.Aim(aim), target), die)

    def heckle(self, by, target, die):
        self.do(actions.Heckle(by, target), die)

    def heal(self, by, target, die, stat="power"):
        return self.do(actions.Heal(by, claim(stat), target), die)

    def test(self, by, stat, die, call=None, **claimed):
        return self.do(actions.Try(by, claim(stat, **claimed), call), die)

    def search(self, by, prize, die):
        return self.do(actions.Search(by, claim("power"), item(prize)), die)

    def spread(self, by, **amounts):
        self.do(actions.Spread(by, points(**amounts)))

    def passes(self, *names):
        for name in names:
            self.do(actions.Pass(name))

    def wound(self, by, target, die):
        """A hit and a failed dodge."""
        self.attack(by, target, die)
        self.dodge(target, 6)

    def rule(self, who, **ruling):
        self.do(actions.Rule(who, Ruling(**ruling)))

    def call(self, stat, *names, **terms):
        self.do(actions.CallFor(Call("call", names, Stat(stat), **terms)))

    def end(self):
        self.do(actions.End())


def fight(*cast, ambush=False, planned="", **switches):
    bar = Bar(*cast, **switches)
    bar.do(actions.Start(ambush, planned))
    return bar


def after_a_fight(*cast):
    bar = fight(*cast)
    bar.end()
    return bar
