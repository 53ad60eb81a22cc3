import json

import pytest
from channels.db import database_sync_to_async as in_a_thread

from tests.api.scripts import PATIENCE_SECONDS
from vtt.accounts.models import Person
from vtt.api import render
from vtt.api.models import Token
from vtt.rooms.log import PAGE
from vtt.rooms.realtime.connections import LAGGING, MISSED_BEATS
from vtt.rooms.realtime.rounds import Rounds
from vtt.rooms.writes import writing


@pytest.fixture
def party(live_party, settings):
    settings.HEARTBEAT_SECONDS = 600  # so that only a notice can bring news
    return live_party


def say(party, lines):
    with writing(party.room.key) as write:
        for line in lines:
            write.log("chat.said", name="Olga", text=str(line))


@pytest.mark.asyncio
async def test_it_gives_what_the_routes_do_and_then_only_what_changes(party, olga, gm):
    read, do = in_a_thread(olga.read), in_a_thread(gm.do)
    async with olga.socket() as socket:
        first = await socket.message()
        assert first == {
            "type": "update",
            "campaign": await read(f"campaigns/{olga.room}"),
            "sheets": await read(f"campaigns/{olga.room}/sheets"),
            **await read(f"rooms/{olga.room}/choices"),
            **await read(f"rooms/{olga.room}/log", after=(await read(f"rooms/{olga.room}/log"))["place"]),
        }
        await in_a_thread(party.add)("basic", "Lurker", hidden="on")
        await do(action="say", text="/w Ivan psst")
        await do(action="say", text="Hello")
        news = await socket.message()
        assert news.keys() == {"type", "entries", "place", "more"}
        assert [(one["number"], one["text"]) for one in news["entries"]] == [
            (int(first["place"]) + 1, "Galina: Hello")
        ]
        await do(action="say", text="/w Olga psst")
        assert (await socket.message())["place"] == f"{news['place']}-1"
        await in_a_thread(party.do)(party.gm, "start")
        assert "attack" in {one["body"]["action"] for one in (await socket.message())["choices"]}


@pytest.mark.asyncio
async def test_each_reads_the_log_in_their_own_language(olga):
    russian = {"accept-language": "ru"}
    async with olga.socket("after=0") as one, olga.socket("after=0", **russian) as other:
        logs = [(await socket.message())["entries"] for socket in (one, other)]
    asked = await in_a_thread(olga.http.get)(f"/api/v1/rooms/{olga.room}/log", headers=russian)
    assert logs[0] != logs[1] == asked.json()["entries"]


@pytest.mark.asyncio
async def test_a_backlog_comes_whole_at_the_readers_own_pace(party, olga):
    place = (await in_a_thread(olga.log)())["place"]
    await in_a_thread(say)(party, range(2 * PAGE + 1))
    async with olga.socket(f"after={place}") as socket:
        pages = [await socket.message()]
        beat = await socket.receive_from(PATIENCE_SECONDS)
        async with olga.socket() as another:  # a round that passes the first one by
            await another.message()
        assert await socket.receive_nothing()
        await socket.send_to(beat)
        while pages[-1]["more"]:
            pages.append(await socket.message())
    assert [one["args"]["text"] for page in pages for one in page["entries"]] == list(
        map(str, range(2 * PAGE + 1))
    )


@pytest.mark.asyncio
@pytest.mark.parametrize(
    ("query", "farewell"), [("after=x", ("bad_input", 4422)), ("after=999", ("past_the_end", 4409))]
)
async def test_a_bad_place_is_named(olga, query, farewell):
    async with olga.socket(query) as socket:
        assert await socket.farewell() == farewell


def switch_off(party):
    person = Person.objects.get()
    person.is_active = False
    person.save()


ENDINGS = {
    "revoked": ("gm", lambda party: Token.objects.all().delete()),
    "switched off": ("gm", switch_off),
    "reissued": (
        "olga",
        lambda party: party.do(party.gm, "reissue-link", seat=party.campaign.seats.first().key),
    ),
    "removed": ("olga", lambda party: party.do(party.olga, "leave-table")),
}


@pytest.mark.asyncio
@pytest.mark.parametrize("ending", ENDINGS)
async def test_it_closes_when_its_token_ends(party, gm, olga, ending):
    who, end = ENDINGS[ending]
    async with {"gm": gm, "olga": olga}[who].socket() as socket:
        await socket.message()
        await in_a_thread(end)(party)
        assert await socket.farewell() == ("bad_token", 4401)


@pytest.mark.asyncio
async def test_a_heartbeat_makes_up_for_a_lost_notice(party, olga, settings, monkeypatch):
    settings.HEARTBEAT_SECONDS = 0.05
    monkeypatch.setattr("vtt.rooms.realtime.connections.MISSED_BEATS", 10**6)
    monkeypatch.setattr("vtt.rooms.realtime.notifications.publish", lambda message: None)
    async with olga.socket() as socket:
        await socket.message()
        await in_a_thread(say)(party, ["Unannounced"])
        assert (await socket.message())["entries"][0]["text"] == "Olga: Unannounced"


@pytest.mark.asyncio
async def test_one_that_never_answers_is_closed_before_much_piles_up(party, olga, monkeypatch):
    monkeypatch.setattr("vtt.rooms.realtime.connections.CHARACTERS_BETWEEN_BEATS", 1)
    async with olga.socket() as socket:
        for _ in range(MISSED_BEATS):
            sent = [json.loads(await socket.receive_from(PATIENCE_SECONDS))["type"] for _ in range(2)]
            assert sent == ["update", "beat"]
            await in_a_thread(say)(party, ["More"])
        await socket.message()
        assert (await socket.receive_output(PATIENCE_SECONDS))["code"] == LAGGING


def test_a_crowd_costs_what_one_of_each_audience_does(
    party, gm, olga, ivan, django_assert_max_num_queries, monkeypatch
):
    readers = [
        render.ApiState(visitor=token.visitor, token_id=token.pk, place="0") for token in Token.objects.all()
    ]
    serialised, to_json = [], render.to_json
    monkeypatch.setattr(render, "to_json", lambda value: serialised.append(value) or to_json(value))
    with django_assert_max_num_queries(35) as few:
        Rounds(party.room.key).run(readers, {}, None)
    queries, once = len(few), len(serialised)
    with django_assert_max_num_queries(queries):
        messages = [message for _, message in Rounds(party.room.key).run(readers * 100, {}, None)]
    assert len(serialised) == 2 * once == 2 * (2 * 5 + 3 * 2)  # five parts an audience, and two a viewer
    assert len(set(map(id, messages))) == 3
