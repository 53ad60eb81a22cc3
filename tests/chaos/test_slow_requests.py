"""On a real server, neither a reader who stalls nor a request that waits holds up anybody else."""

import asyncio
import random
import socket
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection, IncompleteRead

import psutil
import pytest

from tests.chaos.ledger import rows
from tests.chaos.pages import until
from tests.serve.talking import submit
from vtt.maps.importer.tiling import WHOLE
from vtt.server.config import MOST_CONNECTIONS

pytestmark = pytest.mark.asyncio

MANY = MOST_CONNECTIONS + 6  # more than there are threads or connections
LARGE = 8 * 2**20  # more than a socket's buffers hold
CAMPAIGN = "/campaigns/1/export/"


@pytest.fixture
def picture(server, evening):
    """The file of the campaign's map, made large."""
    [file] = (server.data / "uploads" / "maps").glob(f"*/{WHOLE}")
    file.write_bytes(random.Random(1).randbytes(LARGE))
    return file


async def lengthen_log(server, evening):
    assert (await evening.gm.person.act(evening.room, "say", {"text": "x" * 2000})).status_code == 204
    more, this_room = LARGE // 4000, f"key = '{evening.room}'"
    rows(
        server,
        f"""WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {more})
        INSERT INTO rooms_entry (room_id, number, open_number, code, args, version, author, at)
        SELECT room_id, number + n, open_number + n, code, args, entry.version, author, at
        FROM copies, rooms_entry entry JOIN rooms_room room ON room.id = room_id
        WHERE {this_room} AND number = room.all_entries""",
    )
    counts = f"all_entries = all_entries + {more}, open_entries = open_entries + {more}"
    rows(server, f"UPDATE rooms_room SET {counts} WHERE {this_room}")


@contextmanager
def stalled(server, person, method, path):
    """A response of which only the headers have been read."""
    connection, cookies = HTTPConnection("127.0.0.1", server.port), person.http.cookies
    with socket.socket() as connection.sock:
        connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
        connection.sock.settimeout(60)
        connection.sock.connect(("127.0.0.1", server.port))
        cookie = "; ".join(f"{name}={value}" for name, value in cookies.items())
        connection.request(method, path, headers={"Cookie": cookie, "X-CSRFToken": cookies["bearpit_csrf"]})
        with connection.getresponse() as response:
            assert response.status == 200
            yield response


async def assert_all_else_works(server, evening):
    galina = evening.gm.person
    for path in (
        "/healthz",
        evening.gm.path,
        "/admin/",
        f"/rooms/{evening.room}/log.html",
        CAMPAIGN,
    ):
        assert (await galina.once("GET", path)).status_code == 200
    assert (await asyncio.to_thread(submit, server, "/sign-in/")).status == 302
    await evening.say(evening.players[0])


@pytest.mark.parametrize(
    ("method", "path"), [("GET", CAMPAIGN), ("POST", "/admin/backups/"), ("GET", "/rooms/{}/log.json")]
)
async def test_stalled_downloads_hold_up_nothing_and_can_go_on(server, evening, picture, method, path):
    await lengthen_log(server, evening)
    with ExitStack() as readers:
        downloads = (
            stalled(server, evening.gm.person, method, path.format(evening.room)) for _ in range(MANY)
        )
        responses = [await asyncio.to_thread(readers.enter_context, download) for download in downloads]
        await assert_all_else_works(server, evening)
        assert len(await asyncio.to_thread(responses[0].read)) > LARGE


async def test_a_download_that_fails_midway_is_broken_off(server, evening, picture):
    [handout] = (server.data / "uploads" / "pictures").iterdir()
    picture.replace(handout)  # handouts come first in the archive
    picture.write_bytes(b"soon gone")
    with stalled(server, evening.gm.person, "GET", CAMPAIGN) as response:
        picture.unlink()
        with pytest.raises((IncompleteRead, ConnectionResetError)):
            await asyncio.to_thread(response.read)
    assert "FileNotFoundError" in server.errors
    server.forget_errors()


async def test_requests_that_wait_for_the_process_pool_or_a_first_form_hold_up_nothing(server, evening):
    galina, process = evening.gm.person, psutil.Process(server.process.pid)
    template, form = (
        "/campaigns/roster-template/?format=csv",
        {"pasted": "Name\nPavel", "idempotency_key": "same"},
    )
    expected = (await galina.get(template)).content
    with ExitStack() as resuming:
        # The pool starts its second worker only when the first is busy.
        await asyncio.gather(*(galina.get(template) for _ in range(4)))
        for worker in process.children():
            worker.suspend()
            resuming.callback(worker.resume)
        waiting = asyncio.gather(
            *(galina.once("GET", template) for _ in range(MANY)),
            *(galina.once("POST", "/campaigns/1/roster/import/", data=form) for _ in range(MANY)),
        )
        await until(lambda: process.num_threads() > 2 * MANY, "the requests to be waiting")
        await assert_all_else_works(server, evening)
        assert not waiting.done()
    responses = await waiting
    assert {response.content for response in responses[:MANY]} == {expected}
    [preview] = {response.text for response in responses[MANY:]}
    assert "Pavel" in preview
    await until(lambda: process.num_threads() < 2 * MANY, "the extra threads to end")
