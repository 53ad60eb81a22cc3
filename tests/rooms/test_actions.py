import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from tests.wire import do, done, refused
from vtt.accounts.visitors import Visitor
from vtt.rooms.actions import perform
from vtt.rooms.models import Room
from vtt.rooms.reads import read_only
from vtt.rooms.writes import writing


def said(room):
    return [entry.args["text"] for entry in room.entries.filter(code="chat.said")]


def test_a_repeated_key_does_nothing_new(party):
    for _ in range(2):
        done(party.olga, party.room, "say", key="k", text="Hello")
    assert said(party.room) == ["Hello"]


def test_a_key_that_comes_back_with_another_request_is_refused(party):
    done(party.olga, party.room, "say", key="k", text="1d6")
    for action, text in (("say", "2d6"), ("roll-dice", "1d6")):
        assert "another request" in refused(party.olga, party.room, action, key="k", text=text)
    party.room.idempotency_keys.update(fingerprint="")  # as version 1.0 stored them
    done(party.olga, party.room, "say", key="k", text="1d6")
    assert said(party.room) == ["1d6"]


def test_keys_belong_to_one_person(party):
    done(party.olga, party.room, "say", key="k", text="Hello")
    done(party.ivan, party.room, "say", key="k", text="Privet")
    assert said(party.room) == ["Hello", "Privet"]


def test_racing_copies_of_one_action_happen_once(live_party):
    visitor = Visitor(live_party.gm.person.pk)

    def send(_):
        perform(live_party.room.key, visitor, "say", {"text": "Hello"}, key="k")
        connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(send, range(16)))
    assert said(live_party.room) == ["Hello"]


def test_a_failure_halfway_leaves_nothing(party):
    def fail():
        with writing(party.room.key) as write:
            party.campaign.seats.all().delete()
            write.log("chat.said", name="Galina", text="Lost")
            raise OSError

    with pytest.raises(OSError):  # noqa: PT011
        fail()
    assert party.campaign.seats.count() == 2
    assert said(party.room) == []


def test_only_those_with_a_seat_act(party):
    assert "only watching" in refused(party.onlooker, party.room, "say", text="Hello")
    assert "no seat" in refused(Client(), party.room, "say", text="Hello")


@pytest.mark.parametrize(
    ("text", "reason"),
    [(" ", "required"), ("a" * 2001, "at most 2000 characters"), ("a\0b", "Null characters")],
)
def test_a_bad_line_is_refused_by_cause(party, text, reason):
    assert reason in refused(party.olga, party.room, "say", text=text)


def test_chat_stays_text(party):
    done(party.olga, party.room, "say", text="<b>{{ 7|add:7 }}</b> 100%(name)s")
    assert "&lt;b&gt;{{ 7|add:7 }}&lt;/b&gt; 100%(name)s" in party.page(party.ivan)


def test_malformed_requests(party):
    assert party.olga.get(reverse("do", args=[party.room.key, "say"])).status_code == 405
    assert party.olga.post(reverse("do", args=["nowhere", "say"])).status_code == 404
    assert do(party.olga, party.room, "say", key="k" * 65, text="Hello").status_code == 400
    assert "no such action" in refused(party.olga, party.room, "dance")


def test_an_action_needs_the_csrf_token(party):
    party.olga.handler.enforce_csrf_checks = True
    assert do(party.olga, party.room, "say", text="Hello").status_code == 403
    assert said(party.room) == []


def test_the_log_pages_back_without_gaps_for_secrets(party):
    with writing(party.room.key) as write:
        for number in range(120):
            write.log("chat.said", name="Galina", text=f"line {number}", secret=number % 3 == 0)

    def places(html):
        return [int(place) for place in re.findall(r'class="entry[^>]*data-place="(\d+)"', html)]

    url = reverse("earlier", args=[party.room.key])
    assert places(party.page(party.olga)) == list(range(33, 83))
    assert places(party.olga.get(url, {"before": 33}).text) == list(range(1, 33))
    assert "line 3<" not in party.olga.get(url, {"before": 33}).text
    assert "line 3<" in party.gm.get(url, {"before": 33}).text
    assert party.olga.get(url, {"before": "x"}).status_code == 400
    assert Client().get(url, {"before": 33}).status_code == 403


def test_a_write_while_reading_fails_and_is_not_lost_silently(transactional_db):
    with pytest.raises(RuntimeError, match="not INSERT"), read_only():
        Room.objects.create(kind="toy")
