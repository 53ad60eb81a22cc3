from datetime import timedelta
from itertools import combinations_with_replacement
from statistics import median, quantiles

import pytest
from django.utils import timezone

from benchmarks.pacing import lengths
from rules.dojo.duel import Ending, Side
from rules.dojo.fighters import Size
from tests.dojo.cast import agree, duel_in, roll, start_duel, wait
from tests.wire import done, refused
from vtt.dojo.models import Bout, Member
from vtt.rooms.deadlines import fire_due

KNOCKOUT = (6, 1, 1)


@pytest.fixture
def paced(settings):
    settings.DOJO_PACE = 100  # nothing comes due unless the test says so


def seconds_to_next_die(mat):
    return (mat.deadlines.get(name="next-die").due - timezone.now()).total_seconds() / 100


def hands_off(mat, *fighters, defence="parry"):
    for fighter in fighters:
        done(fighter, mat, "standing-orders", attack="on", defence=defence)


def test_no_die_exists_before_its_moment(paced, mat, ivory, markus, dice):
    dice.load(*KNOCKOUT)
    roll(ivory, mat, "attack")
    assert "on its way" in refused(ivory, mat, "roll", move="attack", prompt="die-1")
    assert dice.left == 3
    wait(mat, "next-die")
    roll(markus, mat, "dodge")
    assert dice.left == 2
    wait(mat, "next-die")
    assert dice.left == 1
    assert "beats" not in ivory.sees("/dojo/")
    wait(mat, "next-die")
    assert duel_in(mat).winner is Side.CHALLENGER
    assert not mat.deadlines.exists()


def test_misses_and_parries_are_a_flurry_and_the_die_that_could_end_it_hangs(paced, mat, ivory, markus, dice):
    hands_off(mat, ivory, markus)
    dice.load(1, 6, 6, 6, 1, 6)
    pauses, stakes = [], []
    for _ in range(6):
        wait(mat, "next-die")
        pauses.append(round(seconds_to_next_die(mat) - 0.01, 1))
        stakes.append("Down on a 1" in ivory.sees(mat))
    assert pauses == [0.8, 1.1, 0.8, 0.9, 2.3, 2.0]
    assert stakes == [False, False, False, False, True, False]


def test_duels_end_in_time(settings):
    settings.DOJO_PACE = 1
    assert median(lengths(Size.MEDIUM, Size.MEDIUM, bruises=False, count=400)) <= 40
    for sizes in combinations_with_replacement(Size, 2):
        assert quantiles(lengths(*sizes, bruises=True, count=400), n=20)[-1] <= 100


def test_standing_orders_play_a_whole_duel(mat, ivory, markus, dice):
    dice.load(6, 4, 6, 1, 1)
    hands_off(mat, markus, defence="dodge")
    hands_off(mat, ivory)
    assert [entry.args["move"] for entry in mat.entries.filter(code="dojo.defence")] == ["dodge", "parry"]
    assert duel_in(mat).winner is Side.OPPONENT


def test_a_fighter_sees_what_each_defence_is_worth(mat, ivory, markus, dice):
    dice.load(6)
    roll(ivory, mat, "attack")
    assert markus.sees(mat).count("% to win") == 2


def test_the_clock_moves_for_the_quiet_and_at_last_they_forfeit(mat, ivory, markus, dice):
    hands_off(mat, markus)
    dice.load(*[1] * 6)
    for _ in range(3):
        wait(mat, "clock")
    assert (dice.left, duel_in(mat).over) == (0, False)
    wait(mat, "clock")
    assert (duel_in(mat).ending, duel_in(mat).winner) == (Ending.FORFEITED, Side.OPPONENT)


def test_a_move_of_their_own_forgives_them(mat, ivory, markus, dice):
    hands_off(mat, markus)
    dice.load(*[1] * 14)
    for _ in range(3):
        wait(mat, "clock")
    roll(ivory, mat, "attack")
    for _ in range(3):
        wait(mat, "clock")
    assert not duel_in(mat).over


def test_changing_orders_doesnt_wind_the_clock_back(mat, ivory):
    before = Bout.objects.get().clock_runs_out
    done(ivory, mat, "standing-orders", defence="dodge")
    assert Bout.objects.get().clock_runs_out == before


def test_the_servers_downtime_counts_against_nobody(mat):
    mat.deadlines.update(due=timezone.now() - timedelta(minutes=5))
    assert fire_due() > timezone.now()
    assert duel_in(mat).dice_rolled == 0


def test_a_pause_stops_the_clock(mat, host):
    done(host, mat, "offer-to-instruct")
    done(host, mat, "instruct", order="pause")
    assert not mat.deadlines.exists()
    done(host, mat, "instruct", order="resume")
    assert mat.deadlines.get().name == "clock"


@pytest.mark.parametrize(("comes", "winner"), [(True, Side.OPPONENT), (False, None)])
def test_a_no_show_forfeits_whatever_their_standing_orders(hall, ivory, markus, comes, winner):
    Member.objects.update(attacks_at_once=True, defends_with="parry")
    mat = agree(hall, ivory, markus)
    if comes:
        assert "Waiting for Ivory" in markus.sees(mat)
    wait(mat, "clock")
    assert (duel_in(mat).over, duel_in(mat).winner, duel_in(mat).dice_rolled) == (True, winner, 0)


def test_a_bot_spars_with_several_at_once_and_is_marked(hall, ivory, markus):
    bot = Member.objects.filter(is_bot=True).first()
    for fighter in (ivory, markus):
        assert f"{bot.name} (bot)" in fighter.sees(
            done(fighter, hall, "challenge", opponent=bot.key)["HX-Redirect"]
        )
    assert "has to end first" in refused(ivory, hall, "challenge", opponent=bot.key)


def test_both_see_the_odds_and_the_length_before_consenting(hall, ivory, markus):
    done(ivory, hall, "challenge", opponent=markus.member.key)
    assert "Your chance: <b>66%</b>, about 24 attacks" in markus.sees("/dojo/")
    assert 'data-terms="plain bruises 5"' in markus.sees("/dojo/")


def test_best_of_three(hall, ivory, markus, sensei):
    mat = start_duel(hall, ivory, markus, best_of=3)
    for loser, score in ((markus, "1–0"), (ivory, "1–1")):
        done(loser, mat, "yield")
        assert f"{score}</b> best of 3" in sensei.sees(mat)
        assert "has to end first" in refused(ivory, hall, "challenge")
        assert "when everything is over" in refused(ivory, mat, "rematch")
        wait(mat, "next-duel")
        mat = Bout.objects.get(previous__room=mat).room
    done(markus, mat, "yield")
    assert not mat.deadlines.exists()
    assert [corner.won for corner in ivory.member.corners.order_by("pk")] == [True, False, True]
    done(ivory, hall, "challenge")


def test_a_rematch_takes_both(mat, ivory, markus, sensei):
    done(ivory, mat, "yield")
    done(ivory, mat, "rematch")
    assert "isn't yours" in refused(sensei, mat, "rematch")
    done(markus, mat, "decline-rematch")
    done(markus, mat, "rematch")
    assert Bout.objects.count() == 1
    assert done(ivory, mat, "rematch")["HX-Redirect"] == Bout.objects.get(ended=None).get_absolute_url()
    assert "data-go" in markus.sees(mat)
    assert "asked for once" in refused(markus, mat, "rematch")
