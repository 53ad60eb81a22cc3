import pytest

from tests.dojo.cast import duel_in
from tests.wire import done, refused
from vtt.dojo.models import Instructor


@pytest.fixture
def offer(mat, sensei):
    done(sensei, mat, "offer-to-instruct")
    return Instructor.objects.get().key


@pytest.fixture
def seated(mat, offer, ivory, markus):
    for fighter in (ivory, markus):
        done(fighter, mat, "welcome-instructor", instructor=offer)
    return offer


def test_one_welcome_is_not_enough_even_twice(mat, offer, ivory, sensei):
    for _ in range(2):
        done(ivory, mat, "welcome-instructor", instructor=offer)
    assert "Only this duel's instructor" in refused(sensei, mat, "instruct", order="stop")


def test_an_offer_once_turned_down_cannot_be_pressed(mat, offer, ivory, markus, sensei):
    done(markus, mat, "turn-down-instructor", instructor=offer)
    assert "no longer stands" in refused(ivory, mat, "welcome-instructor", instructor=offer)
    assert "already offered" in refused(sensei, mat, "offer-to-instruct")


def test_pausing_resuming_and_stopping(mat, seated, ivory, sensei):
    done(sensei, mat, "instruct", order="pause")
    assert "paused" in refused(ivory, mat, "roll", move="attack", prompt="die-1")
    done(sensei, mat, "instruct", order="resume")
    assert "Your turn: attack." in ivory.sees(mat)
    done(sensei, mat, "instruct", order="stop")
    assert (duel_in(mat).over, duel_in(mat).winner) == (True, None)
    assert "no result" in ivory.sees("/dojo/")


def test_there_is_one_seat(mat, seated, enter):
    latecomer = enter("Kit", "cat")
    assert "Sensei is already the instructor" in refused(latecomer, mat, "offer-to-instruct")
    assert "Only this duel's instructor" in refused(latecomer, mat, "step-down")


def test_stepping_down_ends_a_pause(mat, seated, sensei):
    done(sensei, mat, "instruct", order="pause")
    done(sensei, mat, "step-down")
    assert not duel_in(mat).paused
    assert "Only this duel's instructor" in refused(sensei, mat, "instruct", order="pause")


def test_both_fighters_together_can_dismiss_an_instructor(mat, seated, ivory, markus, sensei):
    done(sensei, mat, "instruct", order="pause")
    done(ivory, mat, "turn-down-instructor", instructor=seated)
    assert duel_in(mat).paused
    done(markus, mat, "turn-down-instructor", instructor=seated)
    assert not duel_in(mat).paused
    assert "Only this duel's instructor" in refused(sensei, mat, "instruct", order="stop")


def test_the_host_takes_the_seat_unasked_and_keeps_it(mat, seated, host, ivory, sensei):
    done(host, mat, "offer-to-instruct")
    assert "Only this duel's instructor" in refused(sensei, mat, "instruct", order="stop")
    assert "host can't be asked" in refused(
        ivory, mat, "turn-down-instructor", instructor=Instructor.objects.get().key
    )
    done(host, mat, "instruct", order="stop")
    assert "Galina stops the duel" in ivory.sees(mat)


def test_a_finished_duel_needs_no_instructor(mat, ivory, sensei):
    done(ivory, mat, "yield")
    assert "is over" in refused(sensei, mat, "offer-to-instruct")
