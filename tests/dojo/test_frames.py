"""What open pages are sent, and what that costs."""

import pickle
import random

import pytest
from django.utils import timezone

from rules.dojo.turns import moves
from tests.dojo.cast import Guest, duel_in, roll, start_duel, wait
from tests.dojo.cup import Cup, run
from tests.screens import Screens, costs
from tests.wire import do, done
from vtt.dojo.crowd.tv import Tv
from vtt.dojo.models import Bout, Instructor
from vtt.rooms import panel_cache, snapshots
from vtt.rooms.deadlines import fire_due
from vtt.rooms.models import Room

pytestmark = pytest.mark.usefixtures("transactional_db")


def next_roll(mat, fighters, rng):
    duel = duel_in(mat)
    roll(fighters[duel.turn], mat, rng.choice(list(moves(duel))).value)


@pytest.mark.parametrize("seed", [1, 2])
def test_pages_equal_fresh_ones_throughout_a_random_duel(
    settings, hall, ivory, markus, sensei, host, dice, seed
):
    rng, fighters = random.Random(seed), [ivory, markus]
    settings.DOJO_PACE = 100 if seed % 2 else 0  # dice wait for their deadline, or don't
    dice.load(*[1] * 4, *(rng.randint(1, 6) for _ in range(400)))
    mat, tv = start_duel(hall, ivory, markus), Room.objects.get(key="tv")
    Tv.watched(tv)
    done(sensei, mat, "call-winner", duel=mat.key, side=0)
    done(sensei, mat, "offer-to-instruct")
    key, everybody = Instructor.objects.get().key, [*fighters, sensei, host, Guest()]
    screens, elsewhere = Screens(mat, everybody), [Screens(room, everybody) for room in (hall, tv)]
    asides = [
        lambda: do(rng.choice(fighters), mat, "say", text="Hai"),
        lambda: do(rng.choice(fighters), mat, "standing-orders", defence=rng.choice(["", "dodge"])),
        lambda: do(rng.choice(fighters), mat, "welcome-instructor", instructor=key),
        lambda: do(sensei, mat, "instruct", order="pause"),
    ]
    while not (duel := duel_in(mat)).over:
        waiting = mat.deadlines.values_list("name", flat=True).first()
        if duel.paused:
            done(sensei, mat, "instruct", order="resume")
        elif rng.random() < 0.3:
            rng.choice(asides)()
        elif waiting == "next-die" or rng.random() < 0.1:
            wait(mat, waiting)
        else:
            next_roll(mat, fighters, rng)
        screens.check(duel.prompt)
        for others in elsewhere if duel.dice_rolled % 8 == 0 or duel_in(mat).over else ():
            others.refresh()
            others.check(duel.prompt)
    assert screens.handed_over > 3
    snapshot = snapshots.latest(mat.key).snapshot
    assert pickle.loads(pickle.dumps(snapshot)) == snapshot  # as it goes to another process
    assert Bout.objects.get(room=mat).seed.encode() not in pickle.dumps(snapshot)


def test_pages_equal_fresh_ones_throughout_a_tournament(hall, dice, ivory, markus, sensei, host):
    cup, everybody = Cup(hall, dice, ivory), [ivory, markus, sensei, host, Guest()]
    watched = [Screens(room, everybody) for room in (cup.room, hall)]
    for number, step in enumerate(
        [
            lambda: done(ivory, cup.room, "remark", text="Roll up"),
            lambda: done(sensei, cup.room, "enter"),
            lambda: cup.start(ivory, markus),
            lambda: watched.append(Screens(cup.mat(0, 1), everybody)),
            lambda: (done(markus, cup.mat(0, 1), "yield"), run()),
            lambda: (done(sensei, cup.mat(1), "yield"), run()),
        ]
    ):
        step()
        for screens in watched:
            screens.refresh()
            screens.check(number)
    assert cup.now.champion.name == "Ivory"


@pytest.mark.parametrize("named", [False, True])
def test_ten_times_the_spectators_cost_no_more_queries_or_renders(hall, enter, dice, named, monkeypatch):
    def cost_with(spectators):
        fighters = [enter("Ivory", "rabbit"), enter("Markus", "equine")]
        mat = start_duel(hall, *fighters)
        crowd = [Guest().bow(f"Fan {n}", "cat") if named else Guest() for n in range(spectators)]
        monkeypatch.setattr(panel_cache, "cache", panel_cache.PanelCache())
        screens = Screens(mat, [*fighters, *crowd])
        dice.load(6)
        next_roll(mat, fighters, random.Random(0))
        with costs() as cost:
            frames = screens.paint_handed_over()
        assert frames[-1]
        assert all(frame is frames[-1] for frame in frames[2:])
        return cost

    few = cost_with(2)
    assert cost_with(20) == few
    assert few["queries"] == 0


def test_a_die_redraws_one_row_of_the_hall_once_for_everybody(hall, mat, ivory, enter, dice):
    other = start_duel(hall, enter("Tom", "cat"), enter("Drake", "dragon"))
    screens = Screens(hall, [Guest().bow(f"Fan {n}", "cat") for n in range(5)])
    dice.load(6)
    roll(ivory, mat, "attack")
    with costs() as cost:
        frames = screens.refresh()
    assert all(frame is frames[0] for frame in frames)
    assert (frames[0].count("<hx-partial"), mat.key in frames[0], other.key in frames[0]) == (1, True, False)
    assert cost["renders"] <= 1


def test_midnight_reaches_the_halls_open_pages(hall, ivory, markus, monkeypatch):
    done(ivory, hall, "challenge")
    screens, midnight = Screens(hall, [markus]), hall.deadlines.get(name="midnight").due
    assert f"{timezone.localtime(midnight):%H:%M:%S}" == "00:00:00"
    monkeypatch.setattr(timezone, "now", lambda: midnight)
    assert fire_due() is None
    (frame,) = screens.paint()
    assert "Roll today's sharpness" in frame
    assert ('id=\\"open-challenges' in frame, "accept-" in frame) == (True, False)
