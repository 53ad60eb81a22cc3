import asyncio
import random
import socket
import struct
from contextlib import suppress

import psutil
import pytest

from tests.chaos.ledger import Ledger
from tests.chaos.pages import until

pytestmark = pytest.mark.asyncio

MB = 2**20
DEAF = 10
RESET_ON_CLOSE = struct.pack("ii", 1, 0)


@pytest.fixture
def server(serve, backing):
    """With the real heartbeat, which a slow machine can answer in time."""
    return serve(TEST_HEARTBEAT_SECONDS=10, **backing)


async def test_sockets_cut_at_random_catch_up_and_trouble_nobody_else(server, evening, long_run):
    chance, steady = random.Random(1905), await evening.look_on()
    crowd = [await evening.onlooker.person.open(steady.path) for _ in range(6)]
    unlucky = [evening.gm, *evening.players, *crowd]
    async with evening.playing():
        for _ in range(600 if long_run else 30):
            await evening.gets_on(chance.randint(0, 2))
            page = chance.choice(unlucky)
            await page.until(lambda page=page: page.live, "its line")
            page.cut()

    assert Ledger(server).faults(evening.deeds) == []
    await evening.check_pages()
    assert all(page.connections > 1 for page in unlucky)
    assert steady.connections == 1
    assert steady.log[0][0] == 1


async def deaf_socket(server, person, room):
    """Never reads, and keeps talking so as to seem alive."""
    plain = socket.socket()
    plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    plain.connect(("127.0.0.1", server.port))
    line = await person.socket(room, sock=plain)
    line.transport.pause_reading()

    async def babble():
        with suppress(Exception):
            while True:
                await line.send("here")
                await asyncio.sleep(0.2)

    line.babbling = asyncio.create_task(babble())
    return line


@pytest.mark.any_database
async def test_sockets_that_never_read_are_dropped_and_memory_stays_bounded(server, evening, long_run):
    process, talker = psutil.Process(server.process.pid), evening.players[0].person

    async def say_much():
        """The line is 12 KB once it is escaped."""
        await talker.act(evening.room, "say", {"text": f"{len(talker.deeds):05}" + '"' * 1990})

    def still_held():
        ours = {line.local_address[1] for line in deaf}
        return [link for link in process.net_connections() if link.raddr and link.raddr.port in ours]

    async def flood():
        await say_much()
        return not still_held()

    await say_much()
    before = process.memory_info().rss
    for _ in range(20 if long_run else 1):
        watcher = evening.onlooker.person
        deaf = await asyncio.gather(*(deaf_socket(server, watcher, evening.room) for _ in range(DEAF)))
        assert still_held()
        await until(flood, "the server to let go of them")
        for line in deaf:
            line.babbling.cancel()
            line.transport.abort()

    # Each may be sent 2.5 MB before it is given up. The rest is the server warming up.
    assert process.memory_info().rss - before < (2.5 * DEAF + 25) * MB
    assert Ledger(server).faults(evening.deeds) == []
    await evening.check_pages()
    assert [page.connections for page in evening.pages] == [1] * 4


async def test_a_socket_that_is_reset_just_after_speaking_holds_up_nobody(server, evening):
    gm, process = evening.gm, psutil.Process(server.process.pid)
    line = await gm.person.socket(gm.room)
    await line.recv()
    process.suspend()  # so that it finds the message and the reset together
    await line.send("{}")
    line.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET_ON_CLOSE)
    line.transport.abort()
    await asyncio.sleep(0.1)
    process.resume()
    for _ in range(2):
        said = await evening.say(gm)
        for page in (gm, *evening.players):
            await page.until(lambda page=page, said=said: page.shows(said), "the line")
    assert "Traceback" not in server.errors
