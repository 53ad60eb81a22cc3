"""Storage fails under play, and comes back."""

import asyncio

import pytest

from tests.chaos.ledger import Ledger
from tests.chaos.markup import parse
from tests.chaos.outages import DOWN, FULL, GONE, LOCKED, full_disk, locked_database, no_postgres

pytestmark = pytest.mark.asyncio

LONG_NAME = "x" * 200_000  # a body this long is spooled to the disk


async def outlast(server, evening, outage, causes):
    galina = evening.gm.person
    async with evening.playing(await evening.bow_in("Ivory")):
        await evening.gets_on(1, "roll")
        with outage(server):
            action, form = await asyncio.gather(
                galina.once("POST", f"/rooms/{evening.room}/do/say/", data={"text": "Never said."}),
                galina.once("POST", "/bar-fight/", {"Accept": "text/html"}, data={"typed": LONG_NAME}),
            )
        await evening.gets_on(1, "attack")
        await evening.gets_on(1, "roll")

    assert (action.status_code, form.status_code) == (503, 503)
    assert action.text.splitlines()[0] in causes
    assert parse(form.text).first(role="alert").text in causes
    assert parse(form.text).first("form").fields() == {"typed": LONG_NAME}
    assert Ledger(server).faults(evening.deeds) == []
    await evening.check_pages()
    told = [line for line in server.errors.splitlines() if any(cause in line for cause in causes)]
    assert told
    assert len(server.errors.splitlines()) < 8, server.errors


async def test_play_outlasts_a_full_disk_or_a_lost_database_server(server, evening):
    if server.database_url:
        await outlast(server, evening, no_postgres, [DOWN, GONE])
    else:
        await outlast(server, evening, full_disk, [FULL])


async def test_play_outlasts_a_locked_database(server, evening):
    await outlast(server, evening, locked_database, [LOCKED])
