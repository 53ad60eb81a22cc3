"""The server dies at random moments under play."""

import asyncio
import random
from dataclasses import replace

import pytest
from django.db import connection

from tests.chaos.evening import Evening
from tests.chaos.ledger import Ledger, rows
from tests.chaos.pages import check_sequence

SEED = 1917


@pytest.mark.asyncio
async def test_killing_the_server_loses_nothing_and_repeats_nothing(server, evening, long_run):
    chance, kills = random.Random(SEED), 100 if long_run else 4
    async with evening.playing(await evening.bow_in("Ivory")):
        for _ in range(kills):
            await evening.gets_on(chance.randint(1, 20))
            await asyncio.sleep(chance.uniform(0, 0.3))
            server.kill()
            await asyncio.to_thread(server.start)
        await evening.gets_on(1, "attack")
        await evening.gets_on(1, "roll")

    ledger = Ledger(server)
    assert ledger.faults(evening.deeds) == []
    await evening.check_pages()
    interrupted = sum(deed.tries > 1 for deed in evening.deeds)
    assert interrupted
    print(
        f"{kills} kills, {evening.done()} actions acknowledged, {interrupted} interrupted,",
        f"{evening.done('attack', 'dodge', 'spread')} moves at the table, {len(ledger.duels)} duels",
    )


@pytest.mark.asyncio
async def test_the_checks_notice_each_kind_of_damage(server, evening):
    async with evening.playing(await evening.bow_in("Ivory")):
        await evening.gets_on(1, "attack")
        await evening.gets_on(1, "say")
    deeds, ledger = evening.deeds, Ledger(server)
    assert ledger.faults(deeds) == []

    def noticed(words, faults):
        assert any(words in fault for fault in faults), faults

    for action in ("say", "attack", "roll", "challenge"):
        deed = next(deed for deed in deeds if deed.done and deed.action == action)
        lost, unacknowledged = [*deeds, deed], [one for one in deeds if one is not deed]
        noticed("acknowledged", ledger.faults(lost))
        noticed("acknowledged", ledger.faults(unacknowledged))
    noticed("receipts", ledger.faults([replace(deeds[0], key="forgotten"), *deeds[1:]]))

    page, fresh = evening.gm, await evening.gm.person.open(evening.gm.path)
    await page.until(lambda: not page.differences(fresh), "the two to agree")
    fresh.panels["turn"].content.append("stale")
    assert page.differences(fresh) == ["turn"]
    for damaged in (page.log[:-1], page.log[:1] + page.log[2:], page.log + page.log[-1:]):
        with pytest.raises(AssertionError, match="missed or repeated"):
            check_sequence(damaged, page.place)
    page.log[-1] = (page.log[-1][0], "something else")
    assert "log" in page.differences(fresh)

    server.kill()
    rows(server, """UPDATE campaigns_character SET wounds = '{"power": 99}' WHERE name = 'Olga'""")
    rows(server, "DELETE FROM rooms_entry WHERE code = 'dojo.attack'")
    for words in ("the sheets have the wounds", "is not numbered", "is not where its log leads"):
        noticed(words, Ledger(server).faults(deeds))


@pytest.mark.asyncio
async def test_sigterm_ends_every_thread_while_deadlines_fire(serve, backing, long_run):
    server = serve(settings="tests.chaos.farewell_settings", TEST_DOJO_PACE=0.01, **backing)
    chance = random.Random(SEED)
    async with Evening(server.url) as evening:
        await evening.lay_table(server.host_link)
        async with evening.playing(*[await evening.bow_in(name) for name in ("Ivory", "Markus", "Clover")]):
            for _ in range(25 if long_run else 2):
                await evening.gets_on(chance.randint(1, 4), "roll")
                await asyncio.to_thread(server.stop)
                assert (server.process.returncode, server.output.splitlines()[-1]) == (0, "Farewell.")
                await asyncio.to_thread(server.start)
        assert Ledger(server).faults(evening.deeds) == []


@pytest.mark.django_db
def test_a_commit_waits_for_the_disk():
    """In WAL mode anything less survives `kill -9` but not a power cut, which no test here can stage."""
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous" if sqlite else "SHOW synchronous_commit")
        assert cursor.fetchone() == (2 if sqlite else "on",)  # 2 is FULL
