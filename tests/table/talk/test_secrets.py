import random
import re

import pytest
from asgiref.sync import sync_to_async
from django.test import Client
from django.test.signals import template_rendered
from django.urls import reverse

from tests.party import signed_in
from tests.table.talk.logs import found, say, search, texts, whole_log
from tests.wire import Line
from vtt.rooms.models import Entry
from vtt.rooms.realtime import hub
from vtt.rooms.writes import writing
from vtt.table.talk import views as searching

SECRETS = [
    ("olga", "/w Ivan psst", {"olga", "ivan"}),
    ("olga", "/w Olga psst", {"olga"}),
    ("olga", "/w gm psst", {"olga", "gm", "second"}),
    ("olga", "/w Galina psst", {"olga", "gm"}),
    ("gm", "/w Ivan psst", {"gm", "ivan"}),
    ("olga", "/gmroll d6 psst", {"olga", "gm", "second"}),
    ("gm", "/gmroll d6 psst", {"gm", "second"}),
]


def everything_fetched(party, client):
    earlier = client.get(reverse("earlier", args=[party.room.key]), {"before": 40, "own": 40}).text
    page = re.sub(
        r'data-now="[^"]*"|name="(csrfmiddlewaretoken|idempotency_key)" value="\w*"', "", party.page(client)
    )
    return [page, earlier, *search(party, client, "psst", until="all-40-40")]


@pytest.mark.parametrize(("sender", "text", "readers"), SECRETS)
def test_a_secret_changes_not_a_byte_for_the_others(party, sender, text, readers):
    party.second = signed_in("Second", is_gm=True)
    party.campaign.gms.add(party.second.person)
    clients = {name: getattr(party, name) for name in ("olga", "ivan", "gm", "second", "onlooker")}
    before = {name: everything_fetched(party, client) for name, client in clients.items()}
    say(party, clients[sender], text)
    for name, client in clients.items():
        after = everything_fetched(party, client)
        if name in readers:
            assert [sum("psst" in line for line in texts(page)) for page in after] == [1, 1, 1]
        else:
            assert after == before[name]


def test_whispers_keep_their_place_when_paging_back_and_in_search(party, monkeypatch):
    monkeypatch.setattr(searching, "STRETCH", 37)
    olga = party.campaign.seats.get(name="Olga").viewer_id
    gm = f"person-{party.gm.person.pk}"
    kinds = random.Random(5).choices(["open", "secret", olga, gm], k=240)
    kinds[100:100] = [olga] * 70
    with writing(party.room.key) as write:
        for number, kind in enumerate(kinds):
            if kind in (olga, gm):
                write.log_privately([kind], "talk.whispered", name="A", to="B", parts=[f"line {number}"])
            else:
                write.log("chat.said", secret=kind == "secret", name="A", text=f"line {number}")

    def numbers(lines):
        return [int(line.split()[-1]) for line in lines if "line " in line]

    for client, sees in [(party.olga, {olga}), (party.gm, {gm, "secret"}), (party.ivan, set())]:
        expected = [number for number, kind in enumerate(kinds) if kind in {"open", *sees}]
        assert numbers(whole_log(party, client)) == expected
        assert numbers(found(party, client, "line")) == expected[::-1]


def test_search_reads_lines_as_worded_in_any_case(party, dice):
    say(party, party.olga, "Медведь ПЬЁТ чай")
    dice.load(4, 4, 3)
    say(party, party.olga, "/r d6+70 for luck")
    party.do(party.gm, "start")
    party.do(party.olga, "attack", by="Olga", target="Misha", claim="power::sabre")
    assert found(party, party.onlooker, "пьет МЕДВЕДЬ") == ["Olga Медведь ПЬЁТ чай"]
    assert len(found(party, party.ivan, "LUCK 74")) == len(found(party, party.ivan, "needs under 5")) == 1
    assert "Nothing in the log" in search(party, party.ivan, "%")[0]
    url = reverse("search-log", args=[party.room.key])
    assert Client().get(url, {"q": "чай"}).status_code == 403
    assert party.ivan.get(url, {"q": "x" * 201}).status_code == 400


def test_one_request_searches_one_stretch_of_a_long_log(party, monkeypatch):
    with writing(party.room.key) as write:
        for number in range(2 * searching.STRETCH + 1):
            write.log("chat.said", name="A", text="hay" if number else "needle")
    loaded = []
    from_db = Entry.from_db
    monkeypatch.setattr(Entry, "from_db", lambda *row: loaded.append(1) or from_db(*row))
    party.olga.get(reverse("search-log", args=[party.room.key]), {"q": "needle"})
    assert len(loaded) == searching.STRETCH
    assert [texts(page) for page in search(party, party.olga, "needle")] == [[], [], ["A needle"]]


@pytest.mark.asyncio
async def test_live_a_whisper_arrives_once_and_the_others_hear_nothing(live_party, monkeypatch):
    monkeypatch.setattr(hub, "HEAD_COUNT_SECONDS", 60)
    party, speak = live_party, sync_to_async(say)
    async with (
        Line(party.olga, party.room) as olga,
        Line(party.ivan, party.room) as ivan,
        Line(party.gm, party.room) as gm,
        Line(party.onlooker, party.room) as guest,
    ):
        await speak(party, party.gm, "Ready, comrades")
        for line in (olga, ivan, gm, guest):
            await line.frame("Ready, comrades")
        await speak(party, party.olga, "/w Ivan psst")
        for line in (olga, ivan):
            frame = await line.frame()
            assert (frame["place"], texts(frame["content"])) == ("open-3-1", ["Olga whispers to Ivan psst"])
        await speak(party, party.gm, "After")
        for line, place in [(olga, "open-4-1"), (ivan, "open-4-1"), (gm, "all-4"), (guest, "open-4")]:
            frame = await line.frame()
            assert (frame["place"], texts(frame["content"])) == (place, ["Galina After"])


@pytest.mark.asyncio
async def test_resuming_brings_what_each_missed_in_order(live_party):
    party = live_party
    for text in ("/w Ivan seen", "one", "/w Ivan two", "/w gm three", "four"):
        await sync_to_async(say)(party, party.olga, text)
    for client, place, reached, missed in [
        (party.ivan, "open-2-1", "open-4-2", ["one", "two", "four"]),
        (party.olga, "open-3-2", "open-4-3", ["three", "four"]),
        (party.gm, "all-2", "all-5", ["one", "three", "four"]),
        (party.onlooker, "open-2", "open-4", ["one", "four"]),
    ]:
        async with Line(client, party.room, place) as line:
            frame = await line.frame()
        assert 'hx-target="#log" hx-swap="beforeend"' in frame["content"]
        assert (frame["place"], [text.split()[-1] for text in texts(frame["content"])]) == (reached, missed)


@pytest.mark.asyncio
async def test_shared_entries_are_rendered_once_though_one_reader_has_a_whisper_among_them(live_party):
    party, rendered = live_party, []

    def count(template, **_):
        rendered.append(template.name)

    @sync_to_async
    def burst():
        with writing(party.room.key) as write:
            write.log("chat.said", name="A", text="one")
            write.log_privately([party.campaign.seats.get(name="Olga").viewer_id], "talk.help")
            write.log("chat.said", name="A", text="two")

    async with Line(party.olga, party.room) as olga, Line(party.ivan, party.room) as ivan:
        await olga.frame()
        await ivan.frame()
        template_rendered.connect(count)
        await burst()
        lengths = [len(texts((await line.frame(">two<"))["content"])) for line in (olga, ivan)]
        template_rendered.disconnect(count)
    assert (lengths, rendered.count("rooms/entries.html")) == ([3, 2], 2)
