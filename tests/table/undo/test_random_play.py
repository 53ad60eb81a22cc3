"""Whatever is played, undoing N actions gives the table as it was N actions ago."""

import random

import pytest

from tests.maps.conftest import AtTheMap
from tests.table.directing import plan
from tests.table.night_train import night_train
from tests.table.random_play import a_direction, a_move
from tests.table.undo.pressing import everything
from tests.wire import do
from vtt.table.table import Table
from vtt.table.undo.steps import DEPTH, latest_step


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_undoing_n_actions_is_going_back_n_actions(party, dice, seed):
    rng = random.Random(seed)
    dice.load(*(rng.randint(1, 6) for _ in range(600)))
    scene = AtTheMap(party, fog="off").scene
    plan(scene, (2, "basic"), (1, "ninja"))
    plan(scene, (1, "kingpin"), ambush=True)
    scene.loot.create(campaign=party.campaign, name="honey")
    if seed:
        party.do(party.gm, "open-scene", scene=night_train(party.campaign).scene.key)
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
