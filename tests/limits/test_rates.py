"""The clock stands still here, so that no machine is too slow to be too fast."""

import subprocess
import time
from datetime import datetime

import pytest
from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from tests.dojo.conftest import enter, hall, ivory, markus, mat, sensei  # noqa: F401
from tests.party import Party, signed_in
from tests.server import MANAGE, environment
from tests.wire import do, done
from vtt.accounts.models import Door, Person
from vtt.accounts.throttles import COOKIE
from vtt.core import rate_limits
from vtt.dojo.crowd.models import House
from vtt.server import config

PASSWORD = "honey and vodka"
pytestmark = pytest.mark.django_db


class Clock:
    def __init__(self):
        self.now = float(int(time.time()))


@pytest.fixture(autouse=True)
def clock(settings, monkeypatch):
    settings.RATES = config.rates({})
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    clock = Clock()

    class Stopped(datetime):
        @staticmethod
        def now(tz=None):
            return datetime.fromtimestamp(clock.now, tz)

    monkeypatch.setattr(time, "time", lambda: clock.now)
    monkeypatch.setattr(timezone, "datetime", Stopped)
    rate_limits.local_cache.clear()
    yield clock
    rate_limits.local_cache.clear()


def assert_too_fast(response, limit, wait):
    assert (response.status_code, response["Retry-After"]) == (429, str(wait))
    assert limit in response.text


def chatter(party, client, lines):
    for _ in range(lines):
        done(client, party.room, "say", text="Hello")


def test_twenty_actions_a_second_for_each_person_at_one_address(party, clock):
    for client in (party.olga, party.ivan, party.gm):
        chatter(party, client, 20)
        with CaptureQueriesContext(connection) as queries:
            assert_too_fast(do(client, party.room, "say", key="new", text="More"), "20 actions a second", 1)
        assert all(query["sql"].startswith("SELECT") for query in queries)
    clock.now += 1
    chatter(party, party.olga, 20)


def test_an_accepted_key_is_answered_past_the_rate_but_only_to_its_sender(party):
    done(party.olga, party.room, "say", key="k", text="Once only")
    chatter(party, party.olga, 19)
    chatter(party, party.ivan, 20)
    done(party.olga, party.room, "say", key="k", text="Once only")
    assert do(party.ivan, party.room, "say", key="k", text="Mine").status_code == 429
    assert party.room.entries.filter(args__text="Once only").count() == 1


def test_redis_down_is_tried_once_and_the_rate_holds(party, settings, monkeypatch, clock, redis):
    settings.CACHES = config.caches(redis.url)
    redis.stop()
    tries, get = [], RedisCache.get
    monkeypatch.setattr(RedisCache, "get", lambda *args, **more: tries.append(1) or get(*args, **more))
    chatter(party, party.olga, 20)
    assert do(party.olga, party.room, "say", text="More").status_code == 429
    assert len(tries) == 1
    clock.now += rate_limits.OUTAGE_SECONDS
    chatter(party, party.olga, 1)
    assert len(tries) == 2


def test_processes_share_a_count_through_redis(settings, redis):
    settings.CACHES = config.caches(redis.url)
    hourly = rate_limits.Rate("FAILED_SIGN_INS", 3600, "Too many")  # Redis's own clock runs on
    for _ in range(11):
        hourly.spend("Olga")
        hourly.refund("Olga")
    for _ in range(10):
        rate_limits.local_cache.clear()  # as another process has it
        hourly.spend("Olga")
    with pytest.raises(rate_limits.TooFast):
        hourly.spend("Olga")
    hourly.spend("Ivan")


@pytest.mark.parametrize(("server", "door", "lines"), [("", None, 5), ("7", None, 7), ("7", 2, 2)])
def test_a_spectators_lines(mat, sensei, settings, clock, server, door, lines):  # noqa: F811
    settings.RATES = config.rates({"BEARPIT_CROWD_LINES": server})
    House.objects.update_or_create(pk=1, defaults={"lines_at_once": door})
    for _ in range(lines):
        done(sensei, mat, "remark", text="Hai")
    clock.now += 2
    assert_too_fast(do(sensei, mat, "remark", text="Hai"), f"{lines} lines in 5 seconds", 3)
    clock.now += 3
    done(sensei, mat, "remark", text="Hai")


@pytest.fixture
def galina():
    person = Person(username="Galina", is_host=True)
    person.set_password(PASSWORD)
    person.save()
    return person


def sign_in(client, name, password):
    return client.post(reverse("sign-in"), {"username": name, "password": password})


def guess(name, times, client=None):
    for _ in range(times):
        assert sign_in(client or Client(), name, "wrong").status_code == 200


@pytest.mark.parametrize("name", ["Galina", "Nobody"])
def test_ten_failed_sign_ins_a_minute_for_a_name_whether_or_not_it_exists(galina, clock, name):
    guess(name, 5)
    guess(name.upper(), 5)
    clock.now += 15
    response = sign_in(Client(), name, PASSWORD)
    assert_too_fast(response, "10 failed sign-ins a minute", 45)
    assert f'value="{name}"' in response.text
    guess("Somebody else", 1)
    clock.now += 45
    guess(name, 1)


def test_right_passwords_are_not_counted_and_wipe_no_count(galina):
    guess("Galina", 9)
    for _ in range(3):
        assert sign_in(Client(), "Galina", PASSWORD).status_code == 302
    guess("Galina", 1)
    assert sign_in(Client(), "Galina", PASSWORD).status_code == 429


def test_a_stranger_cant_lock_out_a_browser_that_has_signed_in_before(galina, client):
    sign_in(client, "Galina", PASSWORD)
    client.post(reverse("sign-out"))
    guess("Galina", 10)
    assert sign_in(client, "Galina", PASSWORD).status_code == 302
    guess("Galina", 10, client)
    assert sign_in(client, "Galina", PASSWORD).status_code == 429


def test_a_mark_is_good_for_one_account_and_one_password(galina, client):
    sign_in(client, "Galina", PASSWORD)
    assert client.cookies[COOKIE]["httponly"]
    Person.objects.create(username="Boris")
    galina.set_password("something new")
    galina.save()
    for name in ("Galina", "Boris"):
        guess(name, 10)
        assert sign_in(client, name, "wrong").status_code == 429


def test_the_admins_password_form_is_no_way_round(galina, client):
    client.force_login(galina)
    new = {"new_password1": "something new", "new_password2": "something new"}
    for _ in range(10):
        assert client.post(reverse("admin:password_change"), {"old_password": "no", **new}).status_code == 200
    response = client.post(reverse("admin:password_change"), {"old_password": PASSWORD, **new})
    assert_too_fast(response, "10 failed sign-ins a minute", 60)
    assert (
        Client().post(reverse("admin:login"), {"username": "Galina", "password": PASSWORD}).url != "/admin/"
    )


def test_each_door_counts_its_own_newcomers_and_keeps_what_they_typed(party, settings, clock):
    other = Party("Grigori")
    clock.now += 60
    settings.RATES["NEWCOMERS_PER_MINUTE"] = 2
    Door.set_open(True)
    doors = [
        (reverse("hall"), lambda name: {"name": name, "species": "cat"}),
        (reverse("sign-up"), lambda name: {"username": name, "password": PASSWORD}),
        (party.invitation, lambda name: {"name": name, "take": "random", "once": name}),
        (other.invitation, lambda name: {"name": name, "take": "random", "once": name}),
    ]
    for door, form in doors:
        assert [Client().post(door, form(name)).status_code for name in ("Ann", "Bob")] == [302, 302]
        people, seats = Person.objects.count(), party.campaign.seats.count()
        response = Client().post(door, form("Latecomer"))
        assert_too_fast(response, "2 newcomers a minute", 60)
        assert 'value="Latecomer"' in response.text
        assert (Person.objects.count(), party.campaign.seats.count()) == (people, seats)
    # Neither a form sent twice nor somebody with an account is a newcomer.
    assert Client().post(party.invitation, doors[2][1]("Ann")).status_code == 302
    assert signed_in("Regular").post(reverse("hall"), doors[0][1]("Regular")).status_code == 302


def test_the_host_can_raise_a_rate(party, settings):
    settings.RATES = config.rates({"BEARPIT_ACTIONS_PER_SECOND": " 25 "})
    chatter(party, party.olga, 25)
    assert_too_fast(do(party.olga, party.room, "say", text="More"), "25 actions a second", 1)


@pytest.mark.parametrize("value", ["lots", "0"])
def test_a_bad_rate_is_one_plain_message(tmp_path, value):
    variables = environment(BEARPIT_DATA=tmp_path, BEARPIT_FAILED_SIGN_INS=value)
    ran = subprocess.run([*MANAGE, "roll", "d6"], env=variables, capture_output=True, text=True)
    assert ran.returncode == 2
    assert ran.stderr == (
        f"BEARPIT_FAILED_SIGN_INS must be a whole number from 1 to 1,000,000,000, not '{value}'.\n"
    )


def test_requests_share_their_connections_to_redis(settings, redis):
    settings.CACHES = config.caches(redis.url)
    clients = [caches.create_connection("default") for _ in range(3)]  # as Django does for each request
    assert len({client._cache.get_client().client_id() for client in clients}) == 1
