"""Acting and listening as a page does, without a browser."""

import json
from contextlib import contextmanager

from channels.testing import WebsocketCommunicator
from django.urls import reverse

from vtt.asgi import application


def do(client, room, action, key=None, **fields):
    """Post an action. The answer is 204, or a reason in plain text."""
    headers = {"Idempotency-Key": key} if key else {}
    return client.post(reverse("do", args=[room.key, action]), fields, headers=headers)


def done(client, room, action, **fields):
    response = do(client, room, action, **fields)
    assert response.status_code == 204, response.text
    return response


@contextmanager
def unchanged(room):
    room.refresh_from_db()
    before = room.version
    yield
    room.refresh_from_db()
    assert room.version == before


def refused(client, room, action, **fields):
    """The reason why an action was refused, having checked that it changed nothing."""
    with unchanged(room):
        response = do(client, room, action, **fields)
    assert response.status_code in (403, 409)
    return response.text


class Line(WebsocketCommunicator):
    """A room's socket, opened with a test client's cookies. Needs a transactional database."""

    def __init__(self, client, room, place="", headers=(), has="", language=""):
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
        headers = [(b"host", b"testserver"), (b"cookie", cookies.encode()), *headers]
        super().__init__(
            application, f"/rooms/{room.key}/socket/?place={place}&has={has}&lang={language}", headers
        )

    async def __aenter__(self):
        connected, _ = await self.connect(timeout=5)
        assert connected
        return self

    async def __aexit__(self, *_):
        await self.disconnect()

    async def frame(self, containing=""):
        """The next frame with this in its content."""
        while True:
            message = json.loads(await self.receive_from(timeout=5))
            if "content" in message and containing in message["content"]:
                return message

    async def close_code(self):
        while (message := await self.receive_output(timeout=5))["type"] != "websocket.close":
            pass
        return message["code"]
