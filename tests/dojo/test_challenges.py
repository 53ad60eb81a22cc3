import pytest

from tests.dojo.cast import Guest, agree, duel_in, start_duel
from tests.wire import do, done, refused
from vtt.dojo.hall import CHALLENGES_A_PAGE
from vtt.dojo.models import Bout, Challenge


def test_accepting_starts_one_duel_however_often_it_is_sent(hall, ivory, markus):
    done(ivory, hall, "challenge", opponent=markus.member.key)
    assert "challenges you" in markus.sees("/dojo/")
    challenge = ivory.challenge
    answers = [do(markus, hall, "accept", key="once", challenge=challenge) for _ in range(2)]
    bout = Bout.objects.get()
    assert [answer["HX-Redirect"] for answer in answers] == [bout.get_absolute_url()] * 2
    assert (str(bout), bout.duel.parry_or_dodge) == ("Ivory against Markus", True)


def test_the_challenger_is_sent_to_the_mat_once_and_can_always_find_it(hall, ivory, markus, sensei):
    mat = agree(hall, ivory, markus)
    assert "data-go" in ivory.sees("/dojo/")
    assert "data-go" not in sensei.sees("/dojo/")
    ivory.sees(mat)
    for place in ("/dojo/", "/dojo/lakeside/"):
        assert "Return to your duel" in ivory.sees(place)
        assert "data-go" not in ivory.sees(place)


def test_an_open_challenge_goes_to_the_first_taker(hall, ivory, markus, sensei, stranger):
    done(ivory, hall, "challenge", plain_defences="on")
    assert "<bdi>Ivory</bdi> will take on anyone" in stranger.sees("/dojo/")
    challenge = ivory.challenge
    done(markus, hall, "accept", challenge=challenge)
    assert "has been taken" in refused(sensei, hall, "accept", challenge=challenge)
    assert not Bout.objects.get().duel.parry_or_dodge


@pytest.mark.parametrize("action", ["accept", "decline", "withdraw"])
def test_a_third_party_has_no_say(hall, ivory, markus, sensei, action):
    done(ivory, hall, "challenge", opponent=markus.member.key)
    assert do(sensei, hall, action, challenge=ivory.challenge).status_code == 403
    assert ivory.challenge not in sensei.sees("/dojo/")


def test_a_challenge_can_be_declined_or_withdrawn(hall, ivory, markus):
    for who, action in [(markus, "decline"), (ivory, "withdraw")]:
        done(ivory, hall, "challenge", opponent=markus.member.key)
        challenge = ivory.challenge
        done(who, hall, action, challenge=challenge)
        assert "withdrawn" in refused(markus, hall, "accept", challenge=challenge)


def test_a_duel_takes_two(hall, ivory):
    assert "can't fight yourself" in refused(ivory, hall, "challenge", opponent=ivory.member.key)
    done(ivory, hall, "challenge")
    assert "can't fight yourself" in refused(ivory, hall, "accept", challenge=ivory.challenge)
    assert "already have a challenge" in refused(ivory, hall, "challenge")


def test_namesakes_cannot_meet(hall, ivory, enter):
    twin = enter("ivory", "cat")
    done(ivory, hall, "challenge")
    assert "Both fighters are called" in refused(twin, hall, "accept", challenge=ivory.challenge)


def test_nobody_accepts_a_weapon_that_they_have_not_seen(hall, ivory, markus):
    done(ivory, hall, "challenge")
    seen = ivory.challenge
    done(ivory, hall, "take-weapon", weapon="staff")
    assert "changed" in refused(markus, hall, "accept", challenge=seen)
    done(markus, hall, "accept", challenge=ivory.challenge)
    assert Bout.objects.get().duel.fighters[0].weapon == "staff"


def test_challenging_or_accepting_rolls_the_days_sharpness_if_need_be(hall, dice):
    kit, tom = Guest().bow("Kit", "cat"), Guest().bow("Tom", "cat")
    dice.load(6, 1)
    done(kit, hall, "challenge", opponent=tom.member.key)
    assert (kit.member.todays_die, tom.member.todays_die) == (6, None)
    assert f"accept-{kit.challenge}" in tom.sees("/dojo/")
    done(tom, hall, "accept", challenge=kit.challenge)
    assert [fighter.sharpness_die for fighter in Bout.objects.get().duel.fighters] == [6, 1]


def test_nobody_is_in_two_duels(hall, ivory, markus, sensei):
    done(sensei, hall, "challenge", opponent=ivory.member.key)
    done(markus, hall, "challenge")
    mat = start_duel(hall, ivory, markus)
    assert not Challenge.objects.exists()
    assert "Ivory is in a duel" in refused(sensei, hall, "challenge", opponent=ivory.member.key)
    done(sensei, hall, "challenge")
    assert "Ivory is in a duel" in refused(ivory, hall, "accept", challenge=sensei.challenge)
    done(ivory, mat, "yield")
    done(ivory, hall, "accept", challenge=sensei.challenge)


def test_level_speeds_are_rolled_off_at_once(hall, ivory, enter, dice):
    kit = enter("Kit", "cat")
    dice.load(2, 5)
    mat = start_duel(hall, ivory, kit)
    assert (duel_in(mat).first, dice.left) == (1, 0)
    assert "Roll-off: 5." in ivory.sees(mat)


def test_the_lakeside_is_for_talk(hall, lakeside, ivory, markus):
    done(ivory, lakeside, "say", text="Lovely ducks")
    assert "Lovely ducks" in markus.sees("/dojo/lakeside/")
    assert "never at the lake" in refused(ivory, lakeside, "challenge")
    done(ivory, hall, "challenge")
    assert "never at the lake" in refused(markus, lakeside, "accept", challenge=ivory.challenge)


def test_the_odds_of_an_open_challenge_are_fetched_for_whoever_asks(hall, ivory, markus, stranger):
    odds = f"/dojo/odds/{ivory.member.key}/"
    assert markus.sees(odds).count("Your chance") == 12
    done(ivory, hall, "challenge")
    assert odds in markus.sees("/dojo/")
    assert "Your chance: <b>66%</b>, about 24 attacks" in markus.sees(odds)
    assert f"accept-{ivory.challenge}" in markus.sees(odds)
    assert f"accept-{ivory.challenge}" not in ivory.sees("/dojo/")
    assert (stranger.get(odds).status_code, markus.get("/dojo/odds/nobody/").status_code) == (403, 404)


def test_open_challenges_come_in_pages(hall, ivory, enter, stranger):
    cats = [enter(f"Cat {number}", "cat") for number in range(CHALLENGES_A_PAGE + 2)]
    for challenger in (*cats, ivory):
        done(challenger, hall, "challenge")
    first, second = ivory.sees("/dojo/"), ivory.sees("/dojo/challenges/?page=2")
    assert [(cat.challenge in first) + 2 * (cat.challenge in second) for cat in cats] == [1] * 6 + [2] * 2
    assert "3 more challenges" in first
    assert f"accept-{ivory.challenge}" not in second
    assert second.count("Your chance") == 2
    assert "Accept" not in stranger.sees("/dojo/challenges/?page=nonsense")
