from datetime import UTC, datetime

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from tests.dojo.cast import Guest, duel_in, start_duel
from tests.wire import do, done, refused
from vtt.accounts.models import Person
from vtt.dojo.models import Challenge, Member


def test_looking_around_takes_no_account_or_session(stranger):
    assert "Bow in" in stranger.sees("/dojo/")
    assert "The lakeside" in stranger.sees("/dojo/lakeside/")
    assert (Person.objects.count(), Session.objects.count()) == (0, 0)


def test_one_bow_lets_a_guest_in_and_a_second_changes_nothing(stranger):
    page = stranger.bow("<i>Ivory</i>", "rabbit").bow("Markus", "equine").sees("/dojo/")
    assert page.count("&lt;i&gt;Ivory&lt;/i&gt; leaves their footwear at the door and bows to the Kamii") == 1
    assert "<i>" not in page
    assert Member.objects.get(is_bot=False).species.name == "rabbit"


@pytest.mark.parametrize(
    ("name", "species", "kept"),
    [
        ("Ivory", "yeti", 'value="Ivory"'),
        (" ", "fox", 'value="fox" required checked'),
        ("I" * 81, "fox", "I" * 81),
    ],
)
def test_a_bad_bow_keeps_what_was_typed_and_makes_nobody(stranger, name, species, kept):
    page = stranger.post("/dojo/", {"name": name, "species": species}).text
    assert kept in page
    assert 'class="error"' in page
    assert not Person.objects.exists()


def test_another_site_cannot_bow_for_you(hall):
    assert Client(enforce_csrf_checks=True).post("/dojo/", {"name": "A", "species": "cat"}).status_code == 403


def test_a_weapon_comes_from_the_rack_and_goes_back(hall, ivory):
    done(ivory, hall, "take-weapon", weapon="staff")
    assert ivory.member.weapon_name == "staff"
    assert "Practice weapons only" in refused(ivory, hall, "take-weapon", weapon="axe")
    done(ivory, hall, "take-weapon", weapon="")
    assert ivory.member.weapon is None


def test_a_repeated_key_rolls_sharpness_once(hall, stranger, dice):
    stranger.bow("Kit", "cat")
    dice.load(6, 1)
    assert [do(stranger, hall, "roll-sharpness", key="once").status_code for _ in range(2)] == [204, 204]
    assert "Sharpness +1" in stranger.sees("/dojo/")
    assert dice.left == 1


def test_leaving_and_coming_back_as_someone_else_keeps_the_days_sharpness(hall, ivory):
    done(ivory, hall, "challenge")
    done(ivory, hall, "bow-out")
    assert not Challenge.objects.exists()
    assert "only watching" in refused(ivory, hall, "challenge")
    assert 'value="Ivory"' in ivory.sees("/dojo/")
    ivory.bow("Ebony", "cat")
    assert "stands until midnight" in refused(ivory, hall, "roll-sharpness")
    assert (ivory.member.name, ivory.member.todays_die) == ("Ebony", 3)


def test_the_day_turns_at_the_servers_midnight(hall, enter, dice, settings, monkeypatch):
    def tokyo_clock(hour, minute):
        moment = datetime(datetime.now().year + 1, 3, 1, hour - 9, minute, tzinfo=UTC)
        monkeypatch.setattr("django.utils.timezone.now", lambda: moment)

    settings.TIME_ZONE = "Asia/Tokyo"
    tokyo_clock(23, 59)
    ivory, markus, kit = enter("Ivory", "rabbit"), enter("Markus", "equine"), enter("Kit", "cat")
    mat = start_duel(hall, ivory, markus)
    done(kit, hall, "challenge")
    yesterdays = kit.challenge

    tokyo_clock(24, 0)
    assert "Roll today's sharpness" in kit.sees("/dojo/")
    assert "lapsed" in refused(Guest().bow("Tom", "fox"), hall, "accept", challenge=yesterdays)
    dice.load(6, 1)
    done(kit, hall, "roll-sharpness")
    done(ivory, hall, "roll-sharpness")
    assert (kit.member.todays_die, Challenge.objects.count()) == (6, 0)
    assert duel_in(mat).fighters[0].sharpness_die == 3


@pytest.mark.parametrize("action", ["take-weapon", "bow-out", "challenge"])
def test_a_fighter_finishes_their_duel_first(hall, mat, ivory, action):
    assert "Ivory is in a duel" in refused(ivory, hall, action)
