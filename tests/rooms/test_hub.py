import asyncio
import json
import re
from contextlib import AsyncExitStack

import pytest
from asgiref.sync import sync_to_async
from django.test import Client
from django.test.signals import template_rendered

from tests.wire import Line, done
from vtt.rooms.realtime import connections, hub, notifications
from vtt.rooms.writes import writing

pytestmark = pytest.mark.asyncio


@sync_to_async
def say(party, *lines):
    with writing(party.room.key) as write:
        for line in lines:
            write.log("chat.said", name="Galina", text=line)


async def test_everyone_gets_each_entry_once(live_party):
    party = live_party
    async with (
        Line(party.olga, party.room, "open-2") as olga,
        Line(party.onlooker, party.room, "open-2") as guest,
    ):
        for text in ("first", "second"):
            await sync_to_async(done)(party.gm, party.room, "say", text=text)
            for line in (olga, guest):
                assert (await line.frame(text))["content"].count('class="entry') == 1


async def test_resuming_gets_only_what_was_missed(live_party):
    await say(live_party, "seen", "missed")
    async with Line(live_party.olga, live_party.room, "open-3") as line:
        frame = await line.frame()
    assert frame["place"] == "open-4"
    assert 'hx-target="#log" hx-swap="beforeend"' in frame["content"]
    assert "missed" in frame["content"]
    assert ">seen<" not in frame["content"]


async def test_a_new_page_is_not_sent_again_what_it_came_with(live_party):
    party = live_party
    has = re.search(r'data-digests="(.+?)"', await sync_to_async(party.page)(party.olga))[1]
    async with Line(party.olga, party.room, "open-2", has=has) as line:
        assert await line.receive_json_from(5) == {"place": "open-2"}
    await sync_to_async(party.do)(party.gm, "start")
    async with Line(party.olga, party.room, "open-2", has=has) as line:
        content = (await line.frame())["content"]
    assert 'hx-target="#turn"' in content
    assert 'hx-target="#present"' not in content


@pytest.mark.parametrize("place", ["open-1", "open-999", "all-60", "rubbish", ""])
async def test_a_long_gap_or_a_strange_place_gets_a_snapshot(live_party, place):
    await say(live_party, *(f"line {number}" for number in range(60)))
    async with Line(live_party.olga, live_party.room, place) as line:
        content = (await line.frame())["content"]
    assert 'hx-target="#log" hx-swap="innerHTML"' in content
    assert content.count('class="entry') == 50


async def test_a_lost_notice_heals_at_the_next_heartbeat(live_party, settings, monkeypatch):
    settings.HEARTBEAT_SECONDS = 0.3
    monkeypatch.setattr(connections, "MISSED_BEATS", 1000)
    monkeypatch.setattr(hub, "HEAD_COUNT_SECONDS", 60)
    async with Line(live_party.olga, live_party.room) as line:
        await line.frame()
        while "content" in (message := json.loads(await line.receive_from(5))):
            pass
        assert message["beat"] == "open-2"
        monkeypatch.setattr(notifications, "publish", lambda message: None)
        await say(live_party, "unannounced")
        assert (await line.frame("unannounced"))["place"] == "open-3"


async def test_a_page_that_stops_answering_is_closed(live_party, settings):
    settings.HEARTBEAT_SECONDS = 0.05
    async with Line(live_party.olga, live_party.room) as line:
        assert await line.close_code() == connections.LAGGING


async def test_a_stranger_is_shown_out_with_nothing(live_party):
    async with Line(Client(), live_party.room) as line:
        assert await line.receive_output(5) == {"type": "websocket.close", "code": connections.NO_SEAT}


@pytest.mark.parametrize("origin", [b"http://elsewhere.example", b"null", b"http://testserver.example"])
async def test_another_sites_page_is_turned_away(live_party, origin):
    line = Line(live_party.olga, live_party.room, headers=[(b"origin", origin)])
    connected, _ = await line.connect(5)
    await line.disconnect()
    assert not connected


async def test_who_is_here(live_party):
    party = live_party
    async with Line(party.gm, party.room) as gm:
        async with Line(party.olga, party.room), Line(party.onlooker, party.room):
            content = (await gm.frame("1 watching"))["content"]
            assert '<span class="person"><bdi>Olga' in content
        assert "1 watching" not in (await gm.frame('hx-target="#present"'))["content"]


async def test_a_crowd_costs_no_more_renders_than_one_onlooker(live_party, monkeypatch):
    monkeypatch.setattr(hub, "HEAD_COUNT_SECONDS", 60)

    async def renders(onlookers):
        rendered = []

        def count(template, **_):
            rendered.append(template.name)

        async with AsyncExitStack() as stack:
            lines = [
                await stack.enter_async_context(Line(live_party.onlooker, live_party.room))
                for _ in range(onlookers)
            ]
            await say(live_party, f"ready for {onlookers}")
            await asyncio.gather(*(line.frame(f"ready for {onlookers}") for line in lines))
            # The hub's thread is the one that `say` uses, so this waits out any round still being read.
            await say(live_party)
            await asyncio.sleep(0.3)
            template_rendered.connect(count)
            await say(live_party, f"hello to {onlookers}")
            await asyncio.gather(*(line.frame(f"hello to {onlookers}") for line in lines))
            template_rendered.disconnect(count)
        return rendered.count("rooms/entries.html"), rendered.count("table/present.html")

    assert await renders(1) == await renders(20) == (1, 0)


async def test_the_hub_goes_with_its_last_page(live_party):
    async with Line(live_party.olga, live_party.room) as line:
        await line.frame()
        assert live_party.room.key in hub._hubs
    assert live_party.room.key not in hub._hubs
