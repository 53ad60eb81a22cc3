from datetime import timedelta

import pytest
from django.utils import timezone

from tests.dojo.cast import start_duel, wait
from tests.dojo.cup import Cup, run
from tests.wire import done, refused
from vtt.dojo.models import Bout
from vtt.dojo.tournaments.models import Tournament


class King(Cup):
    """Slow enough that a bout opens only when a test says so, and bots roll no dice."""

    def join(self, *people):
        for person in people:
            done(person, self.room, "enter")
        return self

    @property
    def pair(self):
        return ["bot" if one.is_bot else one.name for one in self.now.matches.last().pair.values()]

    def open_bout(self):
        self.now.matches.called().update(starts=timezone.now())
        wait(self.room, "step")
        return self.now.matches.last().bouts[-1].room

    def bout_lost_by(self, loser):
        mat = self.open_bout()
        done(loser, mat, "yield")
        run()
        return mat

    def time_runs_out(self):
        Tournament.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
        wait(self.room, "step")


@pytest.fixture
def king(settings, hall, dice, ivory):
    settings.DOJO_PACE = 100
    king = King(hall, dice, ivory, format="king")
    done(ivory, king.room, "set-length", minutes=10)
    done(ivory, king.room, "start")
    return king


def test_bots_fill_an_empty_queue_and_give_way(king, ivory, markus, sensei):
    assert king.pair == ["bot", "bot"]
    assert king.join(ivory).pair == ["Ivory", "bot"]
    assert king.join(markus, sensei).pair == ["Ivory", "Markus"]
    assert "number 1 in the queue" in sensei.sees(king.url)
    done(ivory, king.room, "withdraw")
    assert king.pair == ["Markus", "Sensei"]
    assert "You meet" not in ivory.sees("/dojo/")


def test_the_winner_stays_on_and_the_longest_streak_is_crowned(king, ivory, markus, sensei, enter):
    mat = king.join(ivory, markus, sensei).bout_lost_by(markus)
    assert ("You hold the mat." in ivory.sees(mat), "Join the queue again" in markus.sees(mat)) == (
        True,
        True,
    )
    late = enter("Late", "fox")
    king.join(late, markus)
    assert "number 2 in the queue" in markus.sees(king.url)
    for pair, loser in (
        (["Ivory", "Sensei"], sensei),
        (["Ivory", "Late"], ivory),
        (["Late", "Markus"], markus),
    ):
        assert king.pair == pair
        king.bout_lost_by(loser)
    assert king.pair == ["Late", "bot"]
    king.time_runs_out()
    assert (king.now.champion.name, king.now.champion.best_streak) == ("Ivory", 2)  # she got there first
    assert "You meet" not in late.sees("/dojo/")
    assert "Entries have closed" in refused(markus, king.room, "enter")


def test_the_last_bout_is_fought_out(king, ivory, markus):
    mat = king.join(ivory, markus).open_bout()
    done(ivory, king.room, "call-time")
    assert king.now.is_running
    done(ivory, mat, "yield")
    run()
    assert (king.now.champion.name, Bout.objects.count()) == ("Markus", 1)


def test_a_bot_holds_the_mat_but_never_the_title(king, ivory):
    king.join(ivory).bout_lost_by(ivory)
    assert king.join(ivory).pair == ["bot", "Ivory"]
    king.time_runs_out()
    assert (king.now.status, king.now.champion) == ("finished", None)


def test_somebody_busy_is_passed_over_and_keeps_their_place(king, hall, ivory, markus, sensei, enter):
    elsewhere = start_duel(hall, ivory, enter("Tom", "fox"))
    assert king.join(ivory, markus, sensei).pair == ["Markus", "Sensei"]
    mat = king.open_bout()
    done(ivory, elsewhere, "yield")
    king.join(enter("Late", "fox"))
    done(sensei, mat, "yield")
    run()
    assert king.pair == ["Markus", "Ivory"]


def test_a_no_show_leaves_the_queue_and_adds_to_no_streak(king, ivory, markus):
    mat = king.join(ivory, markus).open_bout()
    ivory.sees(mat)
    wait(mat, "clock")
    run()
    assert (king.pair, king.now.entrants.get(name="Ivory").streak) == (["Ivory", "bot"], 0)


def test_time_that_the_server_was_down_is_given_back(king):
    an_hour = timedelta(hours=1)
    Tournament.objects.update(ends_at=king.now.ends_at - an_hour)
    king.room.deadlines.update(due=timezone.now() - an_hour)
    run()
    assert timedelta(minutes=9) < king.now.ends_at - timezone.now() <= timedelta(minutes=10)


def test_somebody_whom_the_organiser_removes_stays_out(king, ivory, markus):
    done(ivory, king.join(markus).room, "strike-off", fighter=markus.member.key)
    assert "taken you out" in refused(markus, king.room, "enter")


def test_somebody_banned_leaves_the_line(king, hall, host, ivory, markus):
    king.join(ivory, markus)
    done(host, hall, "ban", who=f"person-{markus.member.person_id}")
    wait(king.room, "step")
    assert king.pair == ["Ivory", "bot"]
