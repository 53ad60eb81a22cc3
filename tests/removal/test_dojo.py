from django.urls import reverse

from rules.dojo.duel import Ending, Side
from tests.dojo.cast import agree, duel_in, roll, start_duel, wait
from tests.dojo.checking import checked, fight_out, stir
from tests.dojo.cup import Cup
from tests.removal.traces import person_at, remove_account, tables_holding
from tests.wire import done
from vtt.dojo.crowd.models import Pundit
from vtt.dojo.models import Challenge, Instructor
from vtt.dojo.records.record import record_of
from vtt.dojo.tournaments.models import Tournament

WORDS = "zqx-zqx"


def test_the_winner_keeps_her_belt_and_the_replay(hall, mat, ivory, markus, stranger, dice):
    for room in (hall, mat):
        done(markus, room, "say", text=WORDS)
    dice.load(4, 2, 1)
    roll(ivory, mat, "attack")
    roll(markus, mat, "parry")
    done(markus, mat, "rematch")
    before, his_page = (record_of(ivory.member), duel_in(mat)), reverse("fighter", args=[markus.member.key])
    assert "/account/" in markus.sees("/dojo/")
    remove_account(markus)
    assert (record_of(ivory.member), duel_in(mat)) == before
    assert record_of(ivory.member).rank.belt.colour == "yellow"
    assert tables_holding(WORDS) == set()
    assert "A line was removed." in stranger.sees(mat)
    assert "Markus" in stranger.sees(reverse("replay", args=[mat.key]))
    assert "Markus" not in stranger.sees(his_page)
    assert tables_holding("A former member") == set()
    assert "A former member" in stranger.sees(reverse("fighter", args=[ivory.member.key]))


def test_a_dice_record_is_unchanged_and_still_holds(hall, ivory, markus, stranger):
    mat = agree(hall, ivory, markus)
    for fighter, randomness in ((ivory, "a1" * 32), (markus, "b2" * 32)):
        stir(fighter, mat, randomness)
        done(fighter, mat, "say", text=WORDS)
    fight_out(mat, ivory, markus)
    before = checked(stranger, mat)
    for fighter in (ivory, markus):
        remove_account(fighter)
    assert checked(stranger, mat) == before


def test_a_live_duel_is_forfeit(hall, mat, ivory, markus, sensei):
    remove_account(ivory)
    assert (duel_in(mat).ending, duel_in(mat).winner) == (Ending.FORFEITED, Side.OPPONENT)
    start_duel(hall, markus, sensei)


def test_a_series_breaks_off_between_duels(hall, ivory, markus, sensei):
    mat = start_duel(hall, ivory, markus, best_of=3)
    done(markus, mat, "yield")
    remove_account(markus)
    assert "You win the series." in ivory.sees(mat)
    start_duel(hall, ivory, sensei)


def test_an_instructor_leaves_no_duel_paused_and_no_remark(mat, ivory, markus, sensei):
    done(sensei, mat, "remark", text=WORDS)
    done(sensei, mat, "call-winner", duel=mat.key, side=0)
    done(sensei, mat, "offer-to-instruct")
    for fighter in (ivory, markus):
        done(fighter, mat, "welcome-instructor", instructor=Instructor.objects.get().key)
    done(sensei, mat, "instruct", order="pause")
    remove_account(sensei)
    assert not duel_in(mat).paused
    assert (tables_holding(WORDS), Pundit.objects.count()) == (set(), 0)
    roll(ivory, mat, "attack")


def test_the_host_removes_a_guest_with_the_challenges_either_way(hall, host, ivory, markus):
    done(ivory, hall, "challenge", opponent=markus.member.key)
    done(markus, hall, "challenge")
    address = reverse("admin:accounts_person_remove", args=[person_at(markus).pk])
    assert address in host.sees(reverse("admin:dojo_crowd_house_changelist"))
    host.post(address, {"sure": "on"})
    assert not Challenge.objects.exists()
    assert markus.get("/account/").status_code == 403


def test_a_tournament_that_has_not_begun_loses_an_entrant_or_is_called_off(hall, dice, ivory, markus):
    cup = Cup(hall, dice, ivory)
    done(markus, cup.room, "enter")
    remove_account(markus)
    assert (cup.now.entrants.count(), cup.now.status) == (0, Tournament.Status.OPEN)
    remove_account(ivory)
    assert cup.now.status == Tournament.Status.CANCELLED


def test_a_tournament_outlives_its_organiser(hall, dice, ivory, markus, sensei):
    cup = Cup(hall, dice, ivory).start(sensei, ivory, markus)
    remove_account(ivory)
    wait(cup.room, "step")
    cup.run_out_of_patience()
    done(sensei, cup.mat(1), "yield")
    cup.mat(1)
    assert cup.now.champion.name == "Markus"
    assert "Ivory" in markus.sees(cup.url)
