"""Whatever is played, undoing N actions gives the table as it was N actions ago."""

import random

import pytest

from rules.bears.choices import choices
from tests.maps.conftest import AtTheMap
from tests.table.test_plot import plan
from tests.table.undo.pressing import everything
from tests.wire import do
from vtt.campaigns.models import Kind
from vtt.rooms.viewers import Audience
from vtt.table.fields import claim_value
from vtt.table.table import Table
from vtt.table.undo.steps import DEPTH, latest_step


def a_move(table, rng):
    offered = [(one, choice) for one in table.game.cast for choice in choices(table.game, one.id)]
    if not offered:
        return "new-mission", {}
    one, choice = rng.choice([pair for pair in offered if pair[1].do == "attack"] * 3 + offered)
    fields = {"by": one.id, "item": "radio", **(choice.suggested or {})}
    if ways := choice.usual + choice.unusual:
        fields["claim"] = claim_value(rng.choice(ways).claim)
    if target := choice.targets and rng.choice(choice.targets):
        fields["target"] = target.id
    return choice.do, fields | ({"call": choice.call.id} if choice.call else {})


def a_direction(table, rng):
    campaign, game = table.campaign, table.game
    one, other = (rng.choice(game.cast) for _ in range(2))
    anyone, handout = rng.choice(campaign.cast.all()).key, campaign.handouts.first().key
    held = rng.choice(one.items).name if one.items else "nothing"

    def planned(name, rows):
        key = rng.choice(rows.all()).key
        return {name: key, "prompt": table.prompt(campaign.play.used.count(key), Audience.GM)}

    switches = ("equal_succeeds", "bonuses_stack", "bears_answer", "bears_play")
    directions = {
        **{name: {} for name in ("start", "end", "new-mission")},
        **{name: {"who": one.id} for name in ("hide", "reveal", "restore", "take-off")},
        **{name: {"handout": handout} for name in ("show-handout", "take-back-handout")},
        "bring-on": {"who": anyone},
        "correct": {"who": one.id, "power": 0},
        "rule": {"who": one.id, "modifier": 1},
        "give": {"who": one.id, "item": "axe"},
        "drop": {"by": one.id, "item": held},
        "hand-over": {"by": one.id, "item": held, "target": other.id},
        "call-test": {"who": [one.name], "stat": "speed", "item": "key"},
        "add-bears": {"kind": rng.choice(Kind.objects.all()).pk, "count": 2},
        "house-rules": dict.fromkeys(rng.sample(switches, 2), "on"),
        "open-scene": {"scene": rng.choice(["", *campaign.scenes.values_list("key", flat=True)])},
        "planned-encounter": planned("encounter", campaign.encounters),
        "give-loot": {"who": one.id, **planned("stock", campaign.stock)},
        "play-side": {"prompt": table.prompt(table.turn_id, Audience.GM)},
        "overrule": {"prompt": table.last_roll.id if table.last_roll else "", "modifier": -3},
    }
    return rng.choice(list(directions.items()))


@pytest.mark.parametrize("seed", range(2))
def test_undoing_n_actions_is_going_back_n_actions(party, dice, seed):
    rng = random.Random(seed)
    dice.load(*(rng.randint(1, 6) for _ in range(600)))
    scene = AtTheMap(party, fog="off").scene
    plan(scene, (2, "basic"), (1, "ninja"))
    plan(scene, (1, "kingpin"), ambush=True)
    scene.loot.create(campaign=party.campaign, name="honey")
    past, now, undone = [], everything(party), 0

    def top():
        return latest_step(Table(party.room).campaign)

    for _ in range(4):
        for _ in range(rng.randint(10, 25)):
            action, fields = rng.choice([a_move, a_direction])(Table(party.room), rng)
            before = top()
            assert do(party.gm, party.room, action, **party.fields(**fields)).status_code in (204, 409)
            if getattr(top(), "key", None) == getattr(before, "key", None):
                assert everything(party) == now, action
            else:
                past, now = [*past, now][-DEPTH:], everything(party)
        for _ in range(rng.randint(len(past) // 2, len(past))):
            party.do(party.gm, "undo", prompt=top().key)
            now, undone = past.pop(), undone + 1
            assert everything(party) == now
    assert undone > 15
