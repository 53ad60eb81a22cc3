"""A program with a token, and no cookies."""

import json

from channels.testing import WebsocketCommunicator
from django.test import Client

from vtt.api.tokens import issue
from vtt.asgi import application
from vtt.rooms.models import new_key

PATIENCE_SECONDS = 60


class Script:
    def __init__(self, holder, room):
        self.secret, self.room = issue(holder, new_key()), room.key
        self.http = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.secret}"})

    def get(self, path, **query):
        return self.http.get(f"/api/v1/{path}", query)

    def read(self, path, **query):
        answer = self.get(path, **query)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def choices(self, action=None, **query):
        offered = self.read(f"rooms/{self.room}/choices", **query)["choices"]
        return [one for one in offered if action in (None, one["body"]["action"])]

    def log(self, **query):
        return self.read(f"rooms/{self.room}/log", **query)

    def post(self, body, **headers):
        return self.http.post(f"/api/v1/rooms/{self.room}/actions", body, "application/json", headers=headers)

    def do(self, **body):
        answer = self.post(body)
        assert answer.status_code == 200, (body, answer.text)
        return answer.json()

    def socket(self, query="", **headers):
        return Socket(
            f"/api/v1/rooms/{self.room}/socket?{query}", {"authorization": f"Bearer {self.secret}"} | headers
        )


def failure(answer):
    assert answer.json().keys() == {"code", "message"}
    return answer.status_code, answer.json()["code"]


class Socket(WebsocketCommunicator):
    def __init__(self, path, headers):
        super().__init__(
            application, path, [(name.encode(), value.encode()) for name, value in headers.items()]
        )

    async def __aenter__(self):
        connected, _ = await self.connect(PATIENCE_SECONDS)
        assert connected
        return self

    async def __aexit__(self, *_):
        await self.disconnect(timeout=PATIENCE_SECONDS)

    async def message(self):
        """The next that isn't a heartbeat. Those are answered."""
        while True:
            text = await self.receive_from(PATIENCE_SECONDS)
            if json.loads(text)["type"] != "beat":
                return json.loads(text)
            await self.send_to(text)

    async def farewell(self):
        """The error's code, and the closing's."""
        while (message := await self.message())["type"] != "error":
            pass
        return message["code"], (await self.receive_output(PATIENCE_SECONDS))["code"]
