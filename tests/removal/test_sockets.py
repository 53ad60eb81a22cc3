"""Whoever loses their right to a room loses its socket there and then."""

import pytest
from asgiref.sync import sync_to_async
from django.urls import reverse

from tests.campaigns.admin.desk import url
from tests.dojo.cast import Guest, furnish, start_duel
from tests.party import signed_in
from tests.removal.traces import delete, person_at
from tests.wire import Line, done
from vtt.rooms.models import Room
from vtt.rooms.realtime.connections import NO_SEAT

pytestmark = pytest.mark.asyncio


@pytest.fixture(autouse=True)
def no_heartbeat_to_fall_back_on(settings, monkeypatch):
    settings.HEARTBEAT_SECONDS = 600
    monkeypatch.setattr("vtt.rooms.realtime.hub.HEAD_COUNT_SECONDS", 600)


@pytest.fixture
def live_host(transactional_db):
    furnish()
    return signed_in("Host", is_host=True)


def olgas_seat(party):
    return party.campaign.seats.get(name="Olga").key


def drop_galina(party, host):
    party.campaign.gms.add(host.person)
    host.post(url(party.campaign, "remove_gm"), {"gm": "Galina"})


def switch_off(client, host):
    host.post(reverse("admin:accounts_person_change", args=[person_at(client).pk]), {"is_gm": "on"})


def remove(client, host):
    host.post(reverse("admin:accounts_person_remove", args=[person_at(client).pk]), {"sure": "on"})


def ban(client, host):
    host.post(reverse("admin:dojo_crowd_house_changelist"), {"ban": client.member.key})


DEEDS = {
    "revoking": ("olga", lambda party, host: party.do(party.gm, "remove-player", seat=olgas_seat(party))),
    "reissuing": ("olga", lambda party, host: party.do(party.gm, "reissue-link", seat=olgas_seat(party))),
    "leaving": ("olga", lambda party, host: party.do(party.olga, "leave-table")),
    "renewing": ("onlooker", lambda party, host: party.do(party.gm, "renew-link", link="onlookers")),
    "dropping": ("gm", drop_galina),
    "switching off": ("gm", lambda party, host: switch_off(party.gm, host)),
    "removing": ("gm", lambda party, host: remove(party.gm, host)),
    "deleting": ("gm", lambda party, host: delete(party.gm, party.campaign)),
}


@pytest.mark.parametrize("deed", DEEDS)
async def test_at_the_table_and_the_map_desk(live_at, live_host, deed):
    party, (who, carry_out) = live_at.party, DEEDS[deed]
    async with (
        Line(getattr(party, who), party.room) as table,
        Line(party.gm, live_at.map.room) as desk,
        Line(party.ivan, party.room) as ivan,
    ):
        for line in (table, desk, ivan):
            await line.frame()
        await sync_to_async(carry_out)(party, live_host)
        assert await table.close_code() == NO_SEAT
        if who == "gm":
            assert await desk.close_code() == NO_SEAT
        if deed == "deleting":
            assert await ivan.close_code() == NO_SEAT
        else:
            await sync_to_async(party.do)(party.ivan, "say", text="Still here")
            await ivan.frame("Still here")


@pytest.fixture
def old_duel(live_host, dice):
    """A room in which nothing more will happen, and a GM who fought there."""
    hall, ivory, markus = Room.objects.get(key="hall"), Guest(), Guest()
    ivory.force_login(signed_in("Ivory", is_gm=True).person)
    for fighter, name in ((ivory, "Ivory"), (markus, "Markus")):
        done(fighter.bow(name, "rabbit"), hall, "roll-sharpness")
    mat = start_duel(hall, ivory, markus)
    done(markus, mat, "yield")
    return ivory, hall, mat


@pytest.mark.parametrize("deed", [ban, switch_off, remove])
async def test_in_the_dojo_even_in_a_quiet_room(old_duel, live_host, deed):
    ivory, hall, mat = old_duel
    async with Line(ivory, hall) as busy, Line(ivory, mat) as quiet:
        await busy.frame()
        await quiet.frame()
        await sync_to_async(deed)(ivory, live_host)
        assert [await busy.close_code(), await quiet.close_code()] == [NO_SEAT, NO_SEAT]


async def test_open_and_returning_pages_lose_the_words(live_party):
    party = live_party
    await sync_to_async(party.do)(party.olga, "say", text="/w Ivan regrettable")
    async with Line(party.ivan, party.room) as line:
        place = (await line.frame("regrettable"))["place"]
        await sync_to_async(party.do)(party.olga, "leave-table", erase_chat="on")
        live = await line.frame("A line was removed.")
    async with Line(party.ivan, party.room, place) as line:
        returning = await line.frame("A line was removed.")
    for frame in (live, returning):
        assert 'hx-target="#log" hx-swap="innerHTML"' in frame["content"]
        assert "regrettable" not in frame["content"]
