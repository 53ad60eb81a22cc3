import random

import pytest

from rules.dojo.turns import moves
from tests.dojo.cast import Guest, duel_in, roll, start_duel
from tests.screens import Screens, costs
from tests.wire import done
from vtt.rooms import panel_cache

pytestmark = pytest.mark.django_db(transaction=True)


def next_roll(mat, fighters, rng):
    duel = duel_in(mat)
    roll(fighters[duel.turn], mat, rng.choice(list(moves(duel))).value)


def test_pages_equal_fresh_ones_from_bow_to_knockdown(mat, ivory, markus, sensei, host, dice, monkeypatch):
    rng = random.Random(5)
    dice.load(*(rng.randint(1, 6) for _ in range(400)))
    done(sensei, mat, "call-winner", duel=mat.key, side=0)
    screens = Screens(mat, [ivory, markus, sensei, host, Guest()])
    while not duel_in(mat).over:
        next_roll(mat, [ivory, markus], rng)
        screens.check(duel_in(mat).prompt)


@pytest.mark.parametrize("named", [False, True])
def test_ten_times_the_spectators_cost_no_more_queries_or_renders(hall, enter, dice, named):
    def costs_with(spectators):
        fighters = [enter("Ivory", "rabbit"), enter("Markus", "equine")]
        mat = start_duel(hall, *fighters)
        crowd = [Guest().bow(f"Fan {n}", "cat") if named else Guest() for n in range(spectators)]
        screens, spent = Screens(mat, [*fighters, *crowd]), []
        for _ in range(2):  # the first die has the whole page drawn, and the second doesn't
            panel_cache.cache.__init__()
            dice.load(6)
            with costs() as cost:
                next_roll(mat, fighters, random.Random(0))
                frames = screens.paint()
            assert frames[-1]
            assert all(frame is frames[-1] for frame in frames[2:])
            spent.append(cost)
        return spent

    first_die, second_die = costs_with(2)
    assert costs_with(20) == [first_die, second_die]
