from datetime import timedelta

from django.apps import apps
from django.utils import timezone

from tests.dojo.cast import agree, start_duel, wait
from tests.wire import done
from vtt.dojo.crowd.models import Broadcast
from vtt.dojo.crowd.tv import LOOK_ROUND, Tv
from vtt.dojo.models import Bout, Member


def showing(tv):
    return Tv(tv).bout


def some_time_later(tv):
    Bout.objects.exclude(ended=None).update(ended=timezone.now() - timedelta(minutes=1))
    wait(tv, LOOK_ROUND)


def spar(hall, guest):
    done(guest, hall, "challenge", opponent=Member.objects.filter(is_bot=True).first().key)
    room = Bout.objects.latest("pk").room
    guest.sees(room)
    return room


def rows():
    return {model: model.objects.count() for model in apps.get_models() if model is not Broadcast}


def test_exhibitions_are_marked_and_leave_no_row_once_nobody_watches(tv, stranger):
    before = rows()
    assert "Tuning in" in stranger.sees("/dojo/tv/")
    assert rows() == before
    Tv.watched(tv)
    seen = set()
    for _ in range(4):
        seen.add(showing(tv).room.key)
        assert "Exhibition" in stranger.sees("/dojo/tv/")
        assert Bout.objects.count() == 1
        some_time_later(tv)
    assert len(seen) == 4
    Broadcast.objects.update(last_watched=timezone.now() - timedelta(hours=1))
    wait(tv, LOOK_ROUND)
    assert rows() == before


def test_it_leaves_an_exhibition_once_both_fighters_have_come(tv, hall, ivory, markus):
    Tv.watched(tv)
    mat = agree(hall, ivory, markus)
    wait(tv, LOOK_ROUND)
    assert showing(tv).exhibition
    ivory.sees(mat), markus.sees(mat)
    wait(tv, LOOK_ROUND)
    assert Bout.objects.get() == showing(tv)


def test_it_sticks_with_a_duel_lingers_and_then_prefers_people(tv, hall, ivory, markus, sensei, enter, dice):
    tom = enter("Tom", "cat")
    dice.load(3, 1, 1)
    first = spar(hall, sensei)
    Tv.watched(tv)
    people = start_duel(hall, ivory, markus)
    dice.load(1, 1)
    spar(hall, tom)
    some_time_later(tv)
    assert showing(tv).room == first
    done(sensei, first, "yield")
    wait(tv, LOOK_ROUND)
    assert showing(tv).room == first
    some_time_later(tv)
    assert showing(tv).room == people


def test_a_tournament_duel_comes_before_a_friendly(tv, hall, mat, enter):
    start_duel(hall, enter("Tom", "cat"), enter("Drake", "dragon"))
    Bout.objects.filter(room=mat).update(venue=hall)
    Tv.watched(tv)
    assert showing(tv).room == mat
