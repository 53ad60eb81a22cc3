import json
import re
from datetime import UTC, datetime
from urllib.parse import quote

import pytest
from django.test import Client
from django.urls import reverse

from tests.dojo.conftest import enter, hall, ivory, markus, mat, stranger  # noqa: F401
from tests.dojo.show.conftest import fought  # noqa: F401
from tests.downloads import saved
from tests.party import Party
from tests.table.talk.logs import say
from tests.table.undo.pressing import undo
from vtt.campaigns.models import Campaign
from vtt.rooms import log_export

BOTH = pytest.mark.parametrize("form", ["html", "json"])


def ask(client, room, form):
    return client.get(reverse(f"log-{form}", args=[room.key]))


def export(client, room, form):
    return saved(ask(client, room, form)).decode()


def entries(client, room):
    return json.loads(export(client, room, "json"))["entries"]


@BOTH
def test_each_reader_gets_what_they_may_see_and_no_more(party, form):
    party.add("ninja", "Shadow")
    say(party, party.olga, "Hello all")
    say(party, party.olga, "/w Ivan between us")
    say(party, party.ivan, "/w gm a confession")
    say(party, party.olga, "/gmroll d6 # sneaking")
    party.do(party.gm, "correct", who="Shadow", power=1)
    undo(party)
    words = {"Hello all", "between us", "a confession", "sneaking", "Shadow"}
    for client, expected in [
        (party.gm, words - {"between us"}),
        (party.olga, {"Hello all", "between us", "sneaking"}),
        (party.ivan, {"Hello all", "between us", "a confession"}),
        (party.onlooker, {"Hello all"}),
    ]:
        text = export(client, party.room, form)
        assert {word for word in words if word in text} == expected


@BOTH
def test_it_is_refused_to_those_with_no_seat(party, form):
    other = Party("Gleb")
    assert {ask(one, party.room, form).status_code for one in (Client(), other.gm, other.olga)} == {403}
    assert party.gm.post(reverse(f"log-{form}", args=[party.room.key])).status_code == 405


def test_the_json_is_as_documented(party):
    party.add("ninja", "Shadow")
    say(party, party.olga, "/w Ivan psst")
    party.do(party.gm, "give", who="Olga", item="spoon")
    undo(party)
    document = json.loads(export(party.olga, party.room, "json"))
    assert document.keys() == {"format", "version", "room", "reader", "exported", "entries"}
    assert (document["format"], document["version"]) == ("bearpit-log", 1)
    assert document["room"] == {"kind": "table", "title": party.campaign.name}
    assert document["reader"] == {"audience": "players", "name": "Olga"}
    log = document["entries"]
    assert log[0].keys() == {
        "number",
        "at",
        "seen_by",
        "undone",
        "overruled",
        "text",
        "code",
        "version",
        "args",
    }
    assert [(one["number"], one["seen_by"], one["undone"], one["code"]) for one in log[2:]] == [
        (None, "reader", False, "talk.whispered"),
        (3, "all", True, "bears.got"),
        (4, "all", False, "table.undone"),
    ]
    assert log[2]["text"] == "Olga whispers to Ivan: psst"
    assert [one["seen_by"] for one in entries(party.gm, party.room)][2] == "gms"


@pytest.mark.parametrize("stretch", [1, 2, 3])
def test_whispers_keep_their_places_across_stretches(party, monkeypatch, stretch):
    monkeypatch.setattr(log_export, "BATCH_SIZE", stretch)
    for number, kind in enumerate("wwwwswsssww"):
        say(party, party.olga, f"/w Ivan {number}" if kind == "w" else str(number))
        say(party, party.gm, "/gmroll d6")
    assert [one["text"].split()[-1] for one in entries(party.ivan, party.room)[2:]] == [*map(str, range(11))]


def test_it_ends_where_the_log_stood_when_it_was_asked_for(party, monkeypatch):
    monkeypatch.setattr(log_export, "BATCH_SIZE", 1)
    response = ask(party.olga, party.room, "json")
    pieces = []
    for piece in response.streaming_content:
        pieces.append(piece)
        say(party, party.ivan, "More")
    assert len(pieces) == 4
    assert len(json.loads(b"".join(pieces))["entries"]) == 2


def test_the_page_needs_nothing_else_and_keeps_markup_as_text(party):
    hostile = '</style><img src=x onerror="go()">{{ 7 }}'
    Campaign.objects.update(name=hostile)
    say(party, party.join(hostile, take="random"), hostile)
    party.do(party.gm, "give", who="Olga", item=hostile)
    undo(party)
    response = ask(party.gm, party.room, "html")
    page = saved(response).decode()
    assert response["Content-Disposition"].startswith("attachment")
    assert "&lt;img src=x" in page
    assert not re.search(r'<(img|script|link|a)\b|url\((?!"data:)', page)
    assert page.count("</style>") == 1
    assert len(re.findall(r'<div class="entry [^"]*undone">.*?>Undone<', page)) == 1


def test_anyone_who_may_watch_a_duel_can_save_it(fought, stranger):  # noqa: F811
    page = export(stranger, fought, "html")
    assert '<body class="dojo">' in page
    assert re.search(r"<h1><bdi>Ivory.*Markus", page)
    assert re.findall(r'<span class="die" data-face="(\d)"', page) == list("454231421")
    assert [one["number"] for one in entries(stranger, fought)][:3] == [1, 2, 3]


def test_an_empty_log_is_still_a_whole_file(hall, stranger):  # noqa: F811
    assert entries(stranger, hall) == []
    assert "Nothing has happened yet." in export(stranger, hall, "html")


def test_a_saved_log_gives_its_readers_times(party):
    party.room.entries.update(at=datetime(2026, 1, 5, 20, 10, tzinfo=UTC))
    address = reverse("log-html", args=[party.room.key])
    assert "01:40" in saved(party.olga.get(address, {"zone": "Asia/Kolkata"})).decode()
    assert "01:40" not in saved(party.olga.get(address, {"zone": "../nowhere"})).decode()


def test_a_downloads_name_keeps_its_vowels(party):
    Campaign.objects.update(name="भालू की रात")
    assert quote("भालू-की-रात") in ask(party.gm, party.room, "html")["Content-Disposition"]
