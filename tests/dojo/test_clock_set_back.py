"""The system clock is set back an hour, and nobody has to wait that hour out."""

import time
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from tests.dojo.cast import duel_in, roll, start_duel
from tests.dojo.cup import Cup
from tests.wire import do, done, refused
from vtt.core.rate_limits import Rate, TooFast
from vtt.dojo.crowd.models import Broadcast, House
from vtt.dojo.crowd.tv import Tv
from vtt.dojo.models import Bout
from vtt.rooms.deadlines import fire_due
from vtt.rooms.models import Room


class Clock:
    def __init__(self):
        noon = timezone.localtime().replace(hour=12) + timedelta(days=1)
        self.now = noon.timestamp()

    def set_back(self):
        self.now -= 3600

    def run(self, seconds):
        for _ in range(seconds):
            fire_due()
            self.now += 1


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = Clock()

    class Stopped(datetime):
        @staticmethod
        def now(tz=None):
            return datetime.fromtimestamp(clock.now, tz)

    monkeypatch.setattr(time, "time", lambda: clock.now)
    monkeypatch.setattr(timezone, "datetime", Stopped)
    return clock


@pytest.fixture
def paced(settings):
    settings.DOJO_PACE = 1


@pytest.mark.parametrize("declared_before", [True, False])
def test_a_die_is_rolled_within_its_usual_wait(paced, mat, ivory, dice, clock, declared_before):
    dice.load(1)
    steps = [lambda: roll(ivory, mat, "attack"), clock.set_back]
    for step in steps if declared_before else reversed(steps):
        step()
    clock.run(5)
    assert duel_in(mat).dice_rolled == 0
    clock.run(3)
    assert duel_in(mat).dice_rolled == 1


def test_the_move_clock_still_runs_out(mat, markus, dice, clock, settings):
    dice.load(1)
    clock.set_back()
    done(markus, mat, "standing-orders", defence="dodge")
    clock.run(int(settings.DOJO_MOVE_SECONDS) + 2)
    assert mat.entries.filter(code="mat.clock_moved").count() == 1


def test_slow_mode_and_the_crowds_rate_start_afresh(hall, mat, sensei, host, clock):
    House.objects.create(lines_at_once=1)
    done(host, hall, "slow-mode", seconds=5)
    for _ in range(2):
        done(sensei, hall, "say", text="Hai")
        done(sensei, mat, "remark", text="Hai")
        assert "again in 5 s" in refused(sensei, hall, "say", text="Hai")
        assert do(sensei, mat, "remark", text="Hai").status_code == 429
        clock.set_back()


def test_a_rate_starts_afresh(settings, clock):
    settings.RATES = settings.RATES | {"BOWS": 1}
    rate = Rate("BOWS", 10, "Wait")
    for _ in range(2):
        rate.spend("Ivory")
        with pytest.raises(TooFast) as refusal:
            rate.spend("Ivory")
        assert refusal.value.wait == 10
        clock.set_back()


def test_the_tv_moves_on_from_a_result_and_switches_off(mat, ivory, clock):
    tv = Room.objects.get(key="tv")
    Tv.watched(tv)
    done(ivory, mat, "yield")
    clock.set_back()
    Tv.watched(tv)
    assert Broadcast.objects.get().bout.exhibition
    clock.set_back()
    clock.run(3)
    assert Broadcast.objects.get().bout is None


def test_a_match_is_called(paced, hall, dice, sensei, ivory, markus, clock):
    Cup(hall, dice, ivory).start(sensei, ivory, markus)
    clock.set_back()
    clock.run(17)
    assert Bout.objects.get().in_tournament


def test_a_match_waits_no_longer_for_a_busy_fighter(hall, dice, sensei, ivory, markus, host, clock):
    elsewhere = start_duel(hall, sensei, markus)
    done(host, elsewhere, "offer-to-instruct")
    done(host, elsewhere, "instruct", order="pause")
    cup = Cup(hall, dice, ivory).start(sensei, ivory, markus)
    clock.run(2)
    clock.set_back()
    clock.run(190)
    assert cup.match(0, 1).way == "forfeit"
