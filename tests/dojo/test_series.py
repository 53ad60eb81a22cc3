import pytest

from rules.dojo.duel import Side
from tests.dojo.cast import duel_in, roll, start_duel, wait
from tests.dojo.cup import Cup, run
from tests.wire import done, refused
from vtt.dojo.models import Bout, Instructor, Member, Species


@pytest.fixture
def first(hall, ivory, markus):
    return start_duel(hall, ivory, markus, best_of=5, bruises="on")


def next_duel(mat, loser):
    done(loser, mat, "yield")
    wait(mat, "next-duel")
    return Bout.objects.get(previous__room=mat).room


def test_one_link_follows_it_but_not_into_a_rematch(first, ivory, markus, stranger):
    link = f"/dojo/series/{first.key}/"
    second = next_duel(first, markus)
    assert link in stranger.sees(second)
    assert stranger.get(link).url == f"/dojo/duels/{second.key}/"
    done(markus, second, "concede")
    for fighter in (ivory, markus):
        done(fighter, second, "rematch")
    assert stranger.get(link).url == f"/dojo/duels/{second.key}/"
    assert Bout.objects.latest("pk").score == [0, 0]


def test_it_keeps_its_terms_its_species_and_its_instructor(first, ivory, markus, sensei, enter):
    heckler = enter("Heckler", "fox")
    done(sensei, first, "offer-to-instruct")
    for fighter in (ivory, markus):
        done(fighter, first, "welcome-instructor", instructor=Instructor.objects.get().key)
    done(sensei, first, "mute", who=f"person-{heckler.member.person_id}")
    Species.objects.filter(name="equine").update(size="small")
    second = next_duel(first, markus)
    assert (duel_in(second).fighters, duel_in(second).bruises) == (duel_in(first).fighters, True)
    done(sensei, second, "instruct", order="pause")
    assert "muted" in refused(heckler, second, "remark", text="Boo")


@pytest.mark.parametrize("between_duels", [False, True])
def test_whoever_is_ahead_can_concede(first, hall, ivory, markus, stranger, between_duels):
    mat = next_duel(first, markus)
    if between_duels:
        done(markus, mat, "yield")
    done(ivory, mat, "concede")
    assert "Markus wins the series. Ivory concedes." in stranger.sees(mat)
    assert "Markus wins the series against Ivory." in stranger.sees("/dojo/")
    assert not mat.deadlines.exists()
    assert "no series to concede" in refused(markus, mat, "concede")
    start_duel(hall, ivory, markus)


def test_a_duel_that_the_series_has_left_cannot_concede_it(first, markus):
    next_duel(first, markus)
    assert "has moved on" in refused(markus, first, "concede")


def test_a_forfeit_names_the_winner_and_shows_no_score(first, ivory, markus, stranger):
    mat = next_duel(next_duel(first, ivory), ivory)
    ivory.sees(mat)
    wait(mat, "clock")
    page = stranger.sees(mat)
    assert "Ivory wins the series. Markus forfeits." in page
    assert ("Takes the series" in page, "1–2" in page) == (True, False)


def test_conceding_between_duels_loses_a_match(hall, dice, ivory, markus, sensei):
    cup = Cup(hall, dice, ivory, best_of=3).start(sensei, ivory, markus)
    mat = cup.mat(0, 1)
    done(markus, mat, "yield")
    done(ivory, mat, "concede")
    run()
    assert cup.match(0, 1).winner.name == "Markus"


def test_a_bot_agrees_with_its_opponent_about_an_instructor(hall, ivory, sensei, dice):
    done(ivory, hall, "challenge", opponent=Member.objects.filter(is_bot=True)[0].key)
    mat = Bout.objects.get().room
    done(sensei, mat, "offer-to-instruct")
    offer = Instructor.objects.get()
    done(ivory, mat, "welcome-instructor", instructor=offer.key)
    assert "You are the instructor." in sensei.sees(mat)
    done(ivory, mat, "turn-down-instructor", instructor=offer.key)
    assert "You are the instructor." not in sensei.sees(mat)


def test_a_yield_before_the_first_die_counts_nowhere(mat, markus, stranger):
    done(markus, mat, "yield")
    hall = stranger.sees("/dojo/")
    assert ("beats" in hall, "</bdi> won" in hall, "ends before its first die" in hall) == (
        False,
        False,
        True,
    )
    assert "outcome lost" not in stranger.sees(f"/dojo/fighters/{markus.member.key}/")


def test_a_stopped_duel_shows_no_odds(mat, ivory, host, dice):
    dice.load(1)
    roll(ivory, mat, "attack")
    done(host, mat, "offer-to-instruct")
    assert "Chance to win" in ivory.sees(mat)
    done(host, mat, "instruct", order="stop")
    assert "Chance to win" not in ivory.sees(mat)


def test_bruises_show_and_the_record_commits_to_them(first, ivory, markus, stranger, dice):
    dice.load(6, 1, 6)
    roll(ivory, first, "attack")
    roll(markus, first, "parry")
    assert duel_in(first).bruised[Side.OPPONENT] == 1
    assert ("1 bruise<" in stranger.sees(first), "#bruise" in stranger.sees(first)) == (True, True)
    done(markus, first, "concede")
    assert stranger.get(f"/dojo/duels/{first.key}/dice.json").json()["bruises"] is True


def test_a_long_name_leaves_room_in_the_banner(hall, ivory, enter):
    mat = start_duel(hall, enter("Bartholomew " * 6, "cat"), enter("Markus", "equine"))
    assert "Bartholomew Barth… to attack." in ivory.sees(mat)
