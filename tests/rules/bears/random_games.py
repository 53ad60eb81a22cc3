"""Random legal games, and every move that could be tried in one."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

from rules.bears import actions
from rules.bears.choices import choices, finds, receivers
from rules.bears.game import Call, Game, HouseRules
from rules.bears.kinds import KINDS
from rules.bears.recruits import random_agent
from rules.bears.sheet import Claim, Ruling
from rules.bears.stats import Stat
from rules.dice.sources import SeededDice
from rules.refusal import Refusal
from tests.rules.bears.bar import bear, item, out, play
from tests.rules.bears.random_scripts import EXTRAS, FIGHT, random_script, telling

AIMED = {"attack": actions.Attack, "watch": actions.Watch, "boost": actions.Boost, "heal": actions.Heal}
PRIZES = {False: item("hat"), True: item("axe*")}


def offers(game, one):
    """Each move that is offered to a character, with its odds if it rolls."""
    for choice in choices(game, one.id):
        for way in choice.usual + choice.unusual:
            if choice.do in AIMED:
                for target in choice.targets:
                    yield AIMED[choice.do](one.id, way.claim, target and target.id), way
            elif choice.aim:
                for target in choice.targets or [None]:
                    yield actions.Stunt(one.id, way.claim, choice.aim, target and target.id), way
            elif choice.do == "dodge":
                yield actions.Dodge(one.id, way.claim), way
            elif choice.do == "search":
                yield actions.Search(one.id, way.claim, PRIZES[choice.fancy]), way
            else:
                yield actions.Try(one.id, way.claim, choice.call and choice.call.id), way
        if choice.do == "heckle":
            yield from ((actions.Heckle(one.id, friend.id), None) for friend in choice.targets)
        if choice.call and not choice.objective:
            yield actions.Decline(one.id, choice.call.id), None
        if choice.do == "pass":
            yield actions.Pass(one.id), None
        if choice.do == "spread":
            yield actions.Spread(one.id, choice.suggested), None
            for amounts in product(*(range(most + 1) for most in choice.most.values())):
                if sum(amounts) == choice.due:
                    yield actions.Spread(one.id, _split(choice.most, amounts)), None
    for other, held in product(receivers(game, one), one.items):
        yield actions.HandOver(one.id, held.name, other.id), None
    yield from ((actions.PickUp(one.id, found.name), None) for found in finds(game, one))


def attempts(game, one, rng):
    """A move of each kind at each target, legal or not."""
    ids = [*(other.id for other in game.cast), "nobody"]
    names = [*(held.name for held in one.items), "unicorn"]

    def claim():
        return Claim(rng.choice([*Stat]), rng.random() < 0.2, rng.choice([None] * len(names) + names))

    for target in ids:
        yield from (verb(one.id, claim(), target) for verb in AIMED.values())
        yield actions.Stunt(one.id, claim(), rng.choice([*actions.Aim]), rng.choice([target, target, None]))
        yield actions.Heckle(one.id, target)
        yield actions.PickUp(one.id, rng.choice([*names, "pistol"]))
        yield actions.HandOver(one.id, rng.choice(names), target)
        yield actions.Dodge(one.id, claim())
        yield actions.Spread(one.id, _split(Stat, [rng.choice([-1, 0, 0, 0, 1, 2, 3]) for _ in Stat]))
    for call in [*(call.id for call in game.calls), "never made"]:
        yield actions.Try(one.id, claim(), call)
        yield actions.Decline(one.id, call)
    yield actions.Try(one.id, claim())
    yield actions.Watch(one.id, claim())
    yield actions.Search(one.id, claim(), PRIZES[rng.random() < 0.5])
    yield actions.Pass(one.id)


def random_game(rng, length=60, scripted=False):
    """Yields the game before each action, the game after it, and the events.

    One that is `scripted` has triggers, counters, an objective, disguises and people.
    """
    dice = SeededDice(rng.getrandbits(32))
    agents = [random_agent(f"Agent{n}", f"Agent{n}", dice) for n in range(rng.randint(1, 2))]
    bears = [_bear(rng, n) for n in range(rng.randint(1, 3))]
    game = Game((*agents, *bears), HouseRules(rng.random() < 0.5, rng.random() < 0.5))
    if scripted:
        third = random_agent("Agent2", "Agent2", dice)
        agents.append(rng.choice([third, out(third)]))
        cast = (*agents, *bears, *rng.sample(EXTRAS, 2))
        rules = replace(game.rules, heckling=True, ruthless=rng.random() < 0.5)
        game = Game(cast, rules, script=random_script(rng, cast))
    for step in range(length):
        by_kind = {}
        for one in game.cast:
            for move, _ in offers(game, one):
                by_kind.setdefault(type(move), []).append(move)
        if by_kind and rng.random() < 0.7:
            kinds = [*by_kind, *([actions.Attack, actions.Heal] * 4)]
            move = rng.choice(by_kind[rng.choice([k for k in kinds if k in by_kind])])
            after, events = play(game, move, dice, EXTRAS)
        else:
            after, events = game, []
            direction = _direction(game, rng, step)
            if scripted and isinstance(direction, actions.Start):
                direction = replace(direction, planned=FIGHT)
            elif scripted and game.cast and rng.random() < 0.6:
                direction = telling(game, rng, step)
            with suppress(Refusal):
                after, events = play(game, direction, dice, EXTRAS)
        yield game, after, events
        game = after


def _split(stats, amounts):
    return {stat: amount for stat, amount in zip(stats, amounts, strict=True) if amount}


def _bear(rng, number):
    return bear(f"Bear{number:03}", rng.choice([*KINDS]), **rng.choice([{}, {"power": 2, "speed": 1}]))


def _direction(game, rng, step):
    if not game.encounter and rng.random() < 0.4:
        return actions.Start(rng.random() < 0.5)
    if not game.cast:
        return actions.Enter(_bear(rng, step + 3))
    one, stat = rng.choice(game.cast), rng.choice([*Stat])
    modifier, target, prize = rng.randint(-2, 2), rng.choice([None, None, 0, 4]), PRIZES[rng.random() < 0.5]
    asked = (one.id, rng.choice(game.cast).id)
    call = Call(
        f"call{step}",
        asked,
        stat,
        "100%",
        modifier,
        target,
        rng.choice(["", "car"]),
        rng.choice([None, prize]),
    )
    return rng.choice(
        [
            actions.End(),
            actions.Enter(_bear(rng, step + 3)),
            actions.Leave(one.id),
            actions.Hide(one.id),
            actions.Reveal(one.id),
            actions.CallFor(call),
            actions.CallOff(game.calls[0].id if game.calls else ""),
            actions.Give(one.id, prize),
            actions.Drop(one.id, "pistol"),
            actions.Rule(one.id, Ruling(modifier, target, rng.random() < 0.3, rng.choice([None, stat]))),
            actions.Correct(one.id, {stat: rng.randint(-1, 5)}),
            actions.Correct(one.id, dict.fromkeys(one.stats, 0)),
            actions.Restore(one.id),
            actions.Rest(),
            actions.NewMission(),
        ]
    )
