"""Two processes on one PostgreSQL, one Redis and one data folder."""

import asyncio
from contextlib import closing

import psutil
import pytest

from tests.chaos.evening import Evening
from tests.chaos.ledger import Ledger
from tests.nginx import Nginx
from tests.services import Postgres, shared

pytestmark = pytest.mark.asyncio


@pytest.fixture
def serve_two(serve, migrated_postgres_url, redis):
    def serve_two(*arguments, **variables):
        database = shared(Postgres).new_database(like=migrated_postgres_url)
        variables |= {"DATABASE_URL": database, "REDIS_URL": redis.url}
        first = serve(*arguments, **variables)
        return first, serve(*arguments, beside=first, **variables)

    return serve_two


@pytest.fixture
def nginx():
    with closing(Nginx()) as nginx:
        yield nginx


def connections_to(server):
    links = psutil.Process(server.process.pid).net_connections()
    return sum(link.laddr.port == server.port and link.status == psutil.CONN_ESTABLISHED for link in links)


async def test_behind_nginx_play_outlasts_a_process_and_redis(serve_two, nginx, redis, long_run):
    servers = serve_two("--public-url", nginx.url)
    nginx.before(*servers).start()

    async def play_goes_on():
        await evening.gets_on(1, "attack")
        await evening.gets_on(1, "roll")
        line = await evening.say(evening.gm)
        for page in (*evening.players, evening.onlooker):
            await page.until(lambda page=page: page.shows(line), "the GM's line")

    async with Evening(nginx.url) as evening:
        await evening.lay_table(servers[0].host_link)
        hall = await evening.bow_in("Ivory")
        assert min(map(connections_to, servers)) >= 2
        async with evening.playing(hall):
            for victim in servers * 5 if long_run else servers[:1]:
                await play_goes_on()
                victim.kill()
                for _ in servers:  # so that a link with a secret in it is tried on the dead one
                    await evening.players[0].person.get(evening.invitation)
                await play_goes_on()
                await asyncio.to_thread(victim.start)

                redis.kill()
                await play_goes_on()
                await asyncio.to_thread(redis.start)
                await play_goes_on()

        assert Ledger(servers[0]).faults(evening.deeds) == []
        assert any(page.connections > 1 for page in evening.pages)
        await evening.check_pages()
        for page in (evening.gm, *evening.players):  # which only Redis can have told them
            await sees_here(page, "Galina Ivan Olga 1 watching")
        assert evening.invitation not in nginx.logs


async def test_notices_and_presence_cross_between_processes(serve_two):
    # No heartbeat comes in time to cover for a notice that went missing.
    first, second = serve_two(TEST_HEARTBEAT_SECONDS=3600)
    async with Evening(first.url, second.url) as evening:
        await evening.lay_table(first.host_link)
        gm, (olga, ivan) = evening.gm, evening.players
        assert gm.person.url == ivan.person.url != olga.person.url
        for page in evening.pages:
            await sees_here(page, "Galina Ivan Olga 1 watching")

        for speaker, listener in [(olga, ivan), (ivan, olga)]:
            line = await evening.say(speaker)
            await listener.until(lambda listener=listener, line=line: listener.shows(line), line)
        await olga.close()
        await sees_here(gm, "Galina Ivan 1 watching")


async def test_tournaments_rates_and_head_counts_span_the_processes(serve_two):
    first, second = serve_two(BEARPIT_FAILED_SIGN_INS=4, TEST_DOJO_PACE=0.01)
    async with Evening(first.url, second.url) as evening:
        ivory, markus = [await evening.bow_in(name) for name in ("Ivory", "Markus")]
        held = await ivory.person.act("hall", "hold-tournament", {"name": "The Cup"})
        arenas = [await hall.person.open(held.headers["HX-Redirect"]) for hall in (ivory, markus)]
        for arena in arenas:
            await arena.person.act("hall", "roll-sharpness")
            await arena.person.act(arena.room, "enter")
        await arenas[0].press(arenas[0].find(id="spare-bots"))
        await ivory.person.act(arenas[0].room, "start")
        await asyncio.gather(*(fight_through(evening, arena) for arena in arenas))

        ledger = Ledger(first)
        assert ledger.faults(evening.deeds) == []
        assert [duel["ending"] for duel in ledger.duels.values()] == ["knockdown"] * 2
        assert arenas[0].find(id="champion") == arenas[1].find(id="champion")

        guesser, answers = evening.person("A guesser"), []
        await guesser.get("/sign-in/")
        for server in (first, second) * 3:
            guesser.url = server.url
            guess = await guesser.once("POST", "/sign-in/", data={"username": "Galina", "password": "honey"})
            answers.append(guess.status_code)
        assert answers == [200] * 4 + [429] * 2

        await sees_here(ivory, "Ivory Markus")
        second.kill()
        await sees_here(ivory, "Ivory")


async def fight_through(evening, arena):
    fought = set()

    def summons():
        link = arena.panels["summons"].first("a")
        return link and link.attrs["href"] not in fought and link.attrs["href"]

    while True:
        await arena.until(lambda: summons() or arena.find(id="champion"), "a duel or a champion")
        if not (duel := summons()):
            return
        fought.add(duel)
        await evening.fight_out(await arena.person.open(duel))


async def sees_here(page, who):
    def here():
        return " ".join(page.find("p", **{"class": "crowd"}).text.split()[1:])

    await page.until(lambda: here() == who, lambda: f"“{here()}” to become “{who}”")
