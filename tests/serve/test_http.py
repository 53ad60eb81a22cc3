"""What stands between Daphne and Django: static files, shared pages and the threads' queues."""

import asyncio
import gzip
import mimetypes
import re
import shutil
import threading

import pytest
from channels.testing import HttpCommunicator
from django.conf import settings
from django.templatetags.static import static

from rules.refusal import Refusal
from tests.dojo.cast import furnish
from vtt.asgi import application
from vtt.core import process_pool, staticfiles, threads
from vtt.dojo import views
from vtt.server.config import MOST_CONNECTIONS

pytestmark = pytest.mark.asyncio


async def get(path, method="GET", **headers):
    headers = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    request = HttpCommunicator(application, method, path, headers=[(b"host", b"testserver"), *headers])
    answer = await request.get_response(timeout=60)
    await request.wait(timeout=60)
    return answer | {"headers": {name.decode().lower(): value.decode() for name, value in answer["headers"]}}


@pytest.fixture
def hall(transactional_db, monkeypatch):
    # A queue that has had to wait belongs to that event loop, and each test has its own.
    monkeypatch.setattr(threads, "DOJO_PAGES", threads.RequestQueue(threads.DOJO_PAGES.threads))
    furnish()


async def test_a_static_file_is_compressed_for_those_who_ask_and_not_sent_twice():
    path, content = static("rooms/line.js"), (settings.ASSETS / "static/rooms/line.js").read_bytes()
    packed = await get(path, accept_encoding="br, gzip;q=0.5")
    assert gzip.decompress(packed["body"]) == content
    assert packed["headers"]["content-length"] == str(len(packed["body"]))
    for refusal in ("identity", "gzip;q=0", "gzip; q=0.0, br"):
        assert (await get(path, accept_encoding=refusal))["body"] == content
    again = await get(path, if_none_match=packed["headers"]["etag"])
    assert (again["status"], again["body"]) == (304, b"")
    head = await get(path, "HEAD")
    assert (head["headers"]["content-length"], head["body"]) == (str(len(content)), b"")


@pytest.mark.parametrize(
    ("name", "content_type"),
    [
        ("rooms/line.js", 'text/javascript; charset="utf-8"'),
        ("vendor/js-sha256/sha256.min.mjs", 'text/javascript; charset="utf-8"'),
        ("admin/css/base.css", 'text/css; charset="utf-8"'),
        ("vendor/htmx/LICENSE", 'text/plain; charset="utf-8"'),
        ("art/logo.svg", "image/svg+xml"),
        ("vendor/oswald/oswald-latin-600-normal.woff2", "font/woff2"),
    ],
)
async def test_a_static_files_type_is_not_the_operating_systems_to_say(name, content_type, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, "." + name.rpartition(".")[2], "application/x-registry")
    staticfiles._server.cache_clear()
    assert (await get(static(name)))["headers"]["content-type"] == content_type


async def test_only_this_versions_address_is_cached_for_good():
    current = await get(static("rooms/line.js"))
    assert "immutable" in current["headers"]["cache-control"]
    for path in ("/static/0123abcd/rooms/line.js", "/static/rooms/line.js"):
        other = await get(path)
        assert (other["body"], other["headers"]["cache-control"]) == (current["body"], "no-cache")


async def test_the_version_follows_the_files_contents_wherever_they_are(tmp_path):
    copy = shutil.copytree(settings.ASSETS / "static", tmp_path / "static", copy_function=shutil.copy)
    assert static("") == f"/static/{staticfiles.version(copy)}/"
    (copy / "rooms/going.js").write_text("// only ever imported by other modules")
    assert static("") != f"/static/{staticfiles.version(copy)}/"


async def test_a_crowd_fetching_static_files_starts_no_thread(monkeypatch):
    started, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda thread: started.append(thread) or start(thread))
    answers = await asyncio.gather(*(get(static("site/site.css")) for _ in range(200)))
    assert ({answer["status"] for answer in answers}, started) == ({200}, [])


async def test_part_of_a_static_file_is_sent_plain():
    part = await get(static("site/site.css"), range="bytes=2-9", accept_encoding="gzip")
    assert (part["status"], part["body"]) == (
        206,
        (settings.ASSETS / "static/site/site.css").read_bytes()[2:10],
    )


@pytest.mark.parametrize("path", ["/static/../pyproject.toml", "/static/rooms/", "/static/rooms/none.js"])
async def test_nothing_else_is_served_as_a_static_file(path, transactional_db):
    assert (await get(path))["status"] == 404


async def test_strangers_who_come_together_share_a_rendering_but_no_secret(hall, monkeypatch):
    drawn, room_page = [], views.room_page
    monkeypatch.setattr(views, "room_page", lambda *given: drawn.append(1) or room_page(*given))
    pages = await asyncio.gather(*(get("/dojo/") for _ in range(20)))
    assert {page["status"] for page in pages} == {200}
    assert len(drawn) < 10
    cookies = {re.search(r"bearpit_csrf=(\w+)", page["headers"]["set-cookie"])[1] for page in pages}
    fields = {re.search(rb'csrfmiddlewaretoken" value="(\w+)', page["body"])[1] for page in pages}
    assert len(cookies) == len(fields) == 20

    drawn.clear()
    await get("/dojo/")
    assert len(drawn) == 1  # a latecomer's page is no older than their request


async def test_a_visitor_cannot_choose_the_root_of_the_links(hall):
    request = HttpCommunicator(application, "GET", "/dojo/", headers=[(b"host", b"testserver")])
    request.scope["root_path"] = "//elsewhere.example"
    page = await request.get_response(timeout=60)
    await request.wait(timeout=60)
    assert page["status"] == 200
    assert b"elsewhere" not in page["body"]


async def test_a_move_is_answered_while_every_other_thread_is_busy(hall, monkeypatch):
    release, room_page = threading.Event(), views.room_page
    monkeypatch.setattr(views, "room_page", lambda *given: release.wait(60) and room_page(*given))
    stuck = asyncio.gather(*(get("/dojo/") for _ in range(40)))
    try:
        assert (await get("/rooms/hall/do/roll-sharpness/", "POST"))["status"] == 403
        assert not stuck.done()
    finally:
        release.set()
        await stuck


async def test_every_thread_can_have_a_connection():
    assert (
        sum(
            one.threads
            for one in vars(threads).values()
            if isinstance(one, threads.DbExecutor | threads.RequestQueue)
        )
        <= MOST_CONNECTIONS
    )


async def test_only_so_many_requests_may_wait_for_the_process_pool(transactional_db, monkeypatch):
    monkeypatch.setattr(threads, "_room_to_wait", threading.Semaphore(1))
    queue, release = threads.RequestQueue(1), threading.Event()
    waiting = asyncio.ensure_future(queue.run(lambda: threads.leave_queue() and release.wait(60)))
    await asyncio.sleep(0)
    try:
        with pytest.raises(Refusal, match="too much heavy work"):
            await queue.run(process_pool.run, abs, -1)
    finally:
        release.set()
    assert await waiting
    assert await queue.run(process_pool.run, abs, -1) == 1
