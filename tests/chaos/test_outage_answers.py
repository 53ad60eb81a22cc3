"""What each kind of request is told when storage fails. The errors are the drivers' own."""

import errno
import logging
import sqlite3
from contextlib import closing, contextmanager
from datetime import timedelta

import psycopg
import psycopg_pool
import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from redis import Redis

import tests.rooms.toy  # noqa: F401
from tests.campaigns.admin.desk import Form, png, url
from tests.chaos.markup import parse
from tests.chaos.outages import FULL
from tests.services import Postgres, shared
from tests.wire import do, unchanged
from vtt.core import outages
from vtt.core.outages import Outage, outage_behind
from vtt.rooms.deadlines import fire_due
from vtt.rooms.models import Room
from vtt.rooms.writes import writing
from vtt.uploads.store import Upload

BROWSER = {"Accept": "text/html"}
HOSTILE = '"><script>alert(1)</script>\r\n{{ secret }} Zoë'


def failure_of(attempt):
    try:
        attempt()
    except Exception as error:
        return error
    raise AssertionError("It worked.")


def overfill_sqlite():
    with closing(sqlite3.connect(":memory:")) as full:
        full.execute("PRAGMA max_page_count = 1")
        full.execute("CREATE TABLE too_much (bears)")


@contextmanager
def no_room_for(*words):
    """Statements with all of these words in them meet a real SQLITE_FULL."""

    def execute(run, sql, *rest):
        if all(word in sql for word in words):
            raise OperationalError from failure_of(overfill_sqlite)
        return run(sql, *rest)

    with connection.execute_wrapper(execute):
        yield


@pytest.fixture
def party(party):
    for client in (party.gm, party.olga):
        client.raise_request_exception = False
    return party


def test_an_action_that_fails_at_its_last_write_leaves_nothing_and_can_be_sent_again(party):
    with unchanged(party.room), no_room_for("INSERT", "rooms_entry"):
        response = do(party.olga, party.room, "say", key="k", text="Hello")
    assert (response.status_code, response.text.splitlines()[0]) == (503, FULL)
    assert response["Content-Type"].startswith("text/plain")
    assert do(party.olga, party.room, "say", key="k", text="Hello").status_code == 204
    assert party.room.entries.filter(args__text="Hello").count() == 1


@pytest.mark.parametrize("path", ["/", "/dojo/", "/admin/"])
def test_a_page_says_why_without_the_database(party, path):
    with no_room_for():
        response = party.gm.get(path, headers=BROWSER)
        fragment = party.gm.get(path, headers=BROWSER | {"HX-Request": "true"})
    assert (response.status_code, parse(response.text).first(role="alert").text) == (503, FULL)
    assert "no-store" in response["Cache-Control"]
    assert (fragment.status_code, fragment.text.splitlines()[0]) == (503, FULL)


def test_an_admin_form_comes_back_ready_to_send_again(party):
    form, name = Form(party.gm, url(party.campaign)), HOSTILE.replace("\r\n", " ")
    with no_room_for("UPDATE", "campaigns_campaign"):
        response = party.gm.post(form.address, form.values | {"name": name}, headers=BROWSER)
    assert response.status_code == 503
    again = parse(response.text).first("form").fields()
    assert party.gm.post(form.address, again).status_code == 302
    party.campaign.refresh_from_db()
    assert party.campaign.name == name


def test_passwords_and_files_are_asked_for_again_and_no_token_is_handed_out(party):
    sent = {"notes": HOSTILE, "password": "honey and vodka", "picture": png()}
    with no_room_for():
        response = party.gm.post(url(party.campaign), sent, headers=BROWSER)
    form = parse(response.text).first("form")
    assert form.fields() == {"notes": HOSTILE, "password": "", "picture": ""}
    assert "map.png" in form.text
    assert "<script>" not in response.text


def test_a_session_that_cannot_be_saved_is_not_blamed_on_the_visitor(party):
    seat = party.campaign.seats.first()
    with no_room_for("UPDATE", "django_session"):
        response = party.gm.get(reverse("seat", args=[seat.token]))
    assert (response.status_code, response.text.splitlines()[0]) == (503, FULL)


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EDQUOT, errno.EFBIG])
def test_an_upload_to_a_full_disk_says_so(party, monkeypatch, code):
    def write(*_):
        raise OSError(code, "No room")

    begun = party.gm.post(f"{reverse('upload-begin')}?size=3").json()
    monkeypatch.setattr(Upload, "write", write)
    response = party.gm.put(f"{begun['url']}?offset=0", b"abc")
    assert (response.status_code, response.text.splitlines()[0]) == (503, FULL)


def test_other_faults_are_not_passed_off_as_outages(party):
    def misspell(run, sql, *rest):
        return run(sql.replace("rooms_entry", "no_such_table"), *rest)

    with connection.execute_wrapper(misspell):
        assert do(party.olga, party.room, "say", text="Hello").status_code == 500
    assert Client().get("/", headers={"Host": "elsewhere.test"}).status_code == 400
    assert outage_behind(FileNotFoundError(errno.ENOENT, "No such file")) is None


def test_a_deadline_stays_overdue_through_an_outage(db):
    room = Room.objects.create(kind="toy")
    with writing(room.key) as write:
        write.schedule("ring", -60, text="late")
    with no_room_for("INSERT", "rooms_entry"), pytest.raises(OperationalError):
        fire_due()
    assert room.deadlines.get().due < timezone.now() - timedelta(seconds=59)
    fire_due()
    assert [entry.args["text"] for entry in room.entries.all()] == ["late"]


def test_the_log_gets_one_line_a_minute(monkeypatch):
    def record_of(error):
        return logging.makeLogRecord({"msg": "At /join/secret/", "exc_info": (type(error), error, None)})

    keep, full = outages.OutageLogFilter().filter, failure_of(overfill_sqlite)
    assert keep(first := record_of(full))
    assert logging.Formatter().format(first) == f"{FULL} (database or disk is full)"
    assert not keep(record_of(full))
    assert keep(bug := record_of(KeyError()))
    assert bug.exc_info
    monkeypatch.setattr(outages, "QUIET_SECONDS", 0)
    assert keep(record_of(full))


def test_the_failures_of_postgresql_are_told_apart(postgres_url):
    def outage(attempt):
        found = outage_behind(failure_of(attempt))
        return found and found[0]

    with psycopg_pool.ConnectionPool(postgres_url, min_size=1) as pool, pool.connection() as link:
        link.autocommit = True
        assert outage(lambda: pool.getconn(timeout=0.01)) is Outage.CROWDED
        assert outage(lambda: link.execute("DO 'BEGIN RAISE disk_full; END'")) is Outage.DISK
        assert outage(lambda: link.execute("SELECT nonsense")) is None
        assert outage(lambda: link.execute("SELECT pg_terminate_backend(pg_backend_pid())")) is Outage.GONE
        assert outage(lambda: link.execute("SELECT 1")) is Outage.GONE
    assert outage(lambda: psycopg.connect(shared(Postgres).url_of("never_made"))) is Outage.GONE


def test_a_lost_redis_is_named(redis):
    client = Redis.from_url(redis.url, retry=None)
    redis.kill()
    assert outage_behind(failure_of(client.ping))[0] is Outage.REDIS
