"""What a process makes of the others' messages, and what the host is shown of them all."""

import asyncio
import base64
import logging
import time
from dataclasses import asdict, replace

import pytest
from asgiref.sync import sync_to_async
from channels.layers import get_channel_layer

from tests.party import signed_in
from tests.wire import Line, done
from vtt.accounts.visitors import Visitor, digest
from vtt.core import logs
from vtt.rooms.realtime import connections, hub, metrics, notifications, presence, pubsub
from vtt.rooms.snapshots import Handover

pytestmark = pytest.mark.asyncio


async def another_process_says(kind, **message):
    await pubsub.get_pubsub().echo()  # it is listening
    await get_channel_layer().group_send(pubsub.installation(), {"type": kind, "process": "other", **message})
    await pubsub.get_pubsub().echo()


async def test_those_on_another_process_are_here_until_it_falls_silent(live_party, settings, monkeypatch):
    party, settings.HEARTBEAT_SECONDS = live_party, 0.3
    monkeypatch.setattr(connections, "MISSED_BEATS", 1000)
    monkeypatch.setattr(presence, "MISSED_BEATS", 1000)
    async with Line(party.gm, party.room) as gm:
        onlooker = vars(Visitor(room_pass=digest(party.campaign.onlookers)))
        await another_process_says(presence.PRESENT, room=party.room.key, pages=[(onlooker, 7)])
        await gm.frame("7 watching")
        monkeypatch.setattr(presence, "MISSED_BEATS", 1)
        assert "watching" not in (await gm.frame('hx-target="#present"'))["content"]


@pytest.mark.parametrize("deed", ["sign out", "new password"])
async def test_a_socket_ends_with_its_sign_in(live_party, settings, monkeypatch, deed):
    party, settings.HEARTBEAT_SECONDS = live_party, 0.2
    monkeypatch.setattr(connections, "MISSED_BEATS", 1000)
    gm, again = (Line(party.gm, party.room) for _ in range(2))
    async with gm, Line(party.olga, party.room) as olga:
        await gm.frame()
        if deed == "sign out":
            await sync_to_async(party.gm.post)("/sign-out/")
        else:
            party.gm.person.set_password("another one entirely")
            await party.gm.person.asave()
        assert await gm.close_code() == connections.LAGGING
        async with again:
            assert await again.close_code() == connections.NO_SEAT
        await sync_to_async(done)(party.ivan, party.room, "say", text="Still here")
        await olga.frame("Still here")


async def test_the_status_page(live_party, monkeypatch):
    party, host = live_party, await sync_to_async(signed_in)("Host", is_host=True)
    monkeypatch.setattr(logs.RecordingStreamHandler, "count", 0)
    monkeypatch.setattr(metrics, "_others", {})
    monkeypatch.setattr(presence, "_counts", {})
    async with Line(party.gm, party.room) as gm, Line(party.onlooker, party.room):
        while presence.pages_here() < 2:
            await asyncio.sleep(0.05)
        await sync_to_async(done)(party.gm, party.room, "say", text="Hello")
        await gm.frame("Hello")
        logging.getLogger("vtt").error(
            "<b>Trouble</b> at %s", await sync_to_async(lambda: party.invitation)()
        )
        gone = replace(metrics.of_every_process()[0], name="elsewhere", taken=time.time() - 100, errors=[])
        await another_process_says(metrics.METRICS, vitals=asdict(gone))
        await asyncio.sleep(0)
        page = (await sync_to_async(host.get)("/admin/status/")).text
    for gauge, value in (("rooms", 1), ("pages", 2), ("errors", 2)):
        assert f'<dd id="{gauge}" class="display">{value}</dd>' in page
    assert f"{party.campaign.name}</bdi></b> · 2 pages" in page
    assert "Answering an action: usually" in page
    assert '<b>elsewhere</b> <span class="tag loud">Silent since' in page
    assert "&lt;b&gt;Trouble" in page
    assert party.campaign.invitation not in page


async def test_each_action_can_be_logged_without_its_words(live_party, caplog):
    caplog.set_level(logging.INFO, "vtt")
    await sync_to_async(done)(live_party.gm, live_party.room, "say", text="A secret")
    await sync_to_async(live_party.refuse)(live_party.olga, "start")
    assert f"Room {live_party.room.key}: say done in" in caplog.text
    assert "start refused (wrong_role)" in caplog.text
    assert "secret" not in caplog.text


async def test_presence_puts_no_link_on_the_layer(live_party, monkeypatch):
    monkeypatch.setattr(pubsub, "has_other_processes", lambda: True)
    party, layer = live_party, get_channel_layer()
    token = await party.campaign.seats.values_list("token", flat=True).aget(name="Olga")
    await layer.group_add(pubsub.installation(), channel := await layer.new_channel())
    async with Line(party.olga, party.room):
        while not (message := await layer.receive(channel)).get("pages"):
            pass
    await layer.group_discard(pubsub.installation(), channel)
    assert digest(token) in str(message)
    assert token not in str(message)


async def test_another_processs_move_is_drawn_from_what_it_hands_over(live_party, dice, monkeypatch):
    party, sent, loads = live_party, [], []
    await sync_to_async(party.do)(party.gm, "start")
    async with Line(party.olga, party.room) as olga:
        await olga.frame()
        monkeypatch.setattr("vtt.table.room_type.load_snapshot", loads.append)
        with monkeypatch.context() as elsewhere:
            elsewhere.setattr(notifications, "has_other_processes", lambda: True)
            elsewhere.setattr(notifications, "publish", sent.append)
            elsewhere.setattr(Handover, "apply", lambda self: None)
            elsewhere.setattr(hub.Hub, "refresh", lambda *arguments, **options: None)
            dice.load(6)
            await sync_to_async(party.do)(party.ivan, "attack", by="Ivan", target="Misha", claim="speed")
        [message] = [one for one in sent if one["type"] == notifications.CHANGED]
        assert b"Misha" not in base64.urlsafe_b64decode(message["handover"])
        await another_process_says(message.pop("type"), **message)
        assert "#marks-" in (await olga.frame("Miss"))["content"]
    assert not loads
