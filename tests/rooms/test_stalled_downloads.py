import asyncio

import pytest
from channels.testing import HttpCommunicator

from vtt.asgi import application
from vtt.core import threads

pytestmark = pytest.mark.asyncio

HOST = [(b"host", b"testserver")]


async def test_readers_who_stall_while_saving_a_log_hold_up_no_page(live_party):
    cookie = f"bearpit_session={live_party.onlooker.cookies['bearpit_session'].value}".encode()
    path, statuses, reading = f"/rooms/{live_party.room.key}/log.json", [], asyncio.Event()

    async def download():
        request = asyncio.Queue()
        request.put_nowait({"type": "http.request"})

        async def read(message):
            await reading.wait()
            statuses.extend([message["status"]] if "status" in message else [])

        scope = {"type": "http", "method": "GET", "path": path, "headers": [*HOST, (b"cookie", cookie)]}
        await application(scope, request.get, read)

    downloads = [asyncio.create_task(download()) for _ in range(threads.OTHERS.threads)]
    await asyncio.sleep(0)
    page = HttpCommunicator(application, "GET", "/rules/", headers=HOST)
    try:
        assert (await page.get_response(timeout=30))["status"] == 200
        await page.wait(30)
    finally:
        reading.set()
        await asyncio.gather(*downloads)
    assert statuses == [200] * len(downloads)
