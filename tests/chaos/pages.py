"""People and their live pages, without a browser. They do what `static/rooms/actions.js` and `line.js` do."""

import asyncio
import inspect
import json
import secrets
import ssl
import time
from contextlib import suppress
from dataclasses import dataclass

import httpx
import websockets

from tests.chaos.markup import Element, parse

PATIENCE_SECONDS = 120
PAUSE_SECONDS = 0.1
TRY_AGAIN = (429, 502, 503, 504)
NO_SEAT = 4403

SELF_SIGNED = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
SELF_SIGNED.check_hostname = False
SELF_SIGNED.verify_mode = ssl.CERT_NONE


async def until(condition, what):
    """The condition's first true value. `what` may be a function, to describe how things stood at the end."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := await found if inspect.isawaitable(found := condition()) else found):
        assert time.monotonic() < deadline, f"Gave up waiting for {what() if callable(what) else what}."
        await asyncio.sleep(PAUSE_SECONDS / 2)
    return value


@dataclass(frozen=True)
class Deed:
    """An action, and the answer that it finally got."""

    who: str
    room: str
    action: str
    fields: dict
    key: str
    done: bool
    tries: int


class Person:
    """One browser's cookies. `url` may be changed, as a load balancer would."""

    def __init__(self, name, url):
        self.name, self.url = name, url
        self.deeds = []
        self.pages = []
        self.http = httpx.AsyncClient(
            follow_redirects=True, timeout=PATIENCE_SECONDS, trust_env=False, verify=SELF_SIGNED
        )

    async def once(self, method, path, headers=None, **request):
        usual = {"Origin": self.url, "X-CSRFToken": self.http.cookies.get("bearpit_csrf", "")}
        return await self.http.request(method, self.url + path, headers=usual | (headers or {}), **request)

    async def patiently(self, method, path, **request):
        """The first real answer, and how many tries it took."""
        deadline, tries = time.monotonic() + PATIENCE_SECONDS, 0
        while time.monotonic() < deadline:
            tries += 1
            with suppress(httpx.TransportError):
                response = await self.once(method, path, **request)
                if response.status_code not in TRY_AGAIN:
                    return response, tries
            await asyncio.sleep(PAUSE_SECONDS)
        raise AssertionError(f"{self.name} got no answer from {path}.")

    async def get(self, path):
        response, _ = await self.patiently("GET", path)
        assert response.status_code == 200, (path, response.status_code)
        return response

    async def submit(self, path, **fields):
        """Open a page, and send its form. Returns the path that this led to."""
        once = parse((await self.get(path)).text).first("input", name="once")
        response = await self.once(
            "POST", path, data=fields | ({"once": once.attrs["value"]} if once else {})
        )
        assert response.history, f"The form at {path} was refused with {response.status_code}."
        return response.url.path

    async def act(self, room, action, fields=None, *, key=None, lose_answer=False):
        """Send an action until it is answered. With `lose_answer`, the first answer goes astray."""
        key, path = key or secrets.token_hex(8), f"/rooms/{room}/do/{action}/"
        request = {"data": fields, "headers": {"Idempotency-Key": key}}
        if lose_answer:
            await self.patiently("POST", path, **request)
        response, tries = await self.patiently("POST", path, **request)
        assert response.status_code in (204, 409), (self.name, action, response.status_code, response.text)
        self.deeds.append(Deed(self.name, room, action, fields, key, response.status_code == 204, tries))
        return response

    async def open(self, path):
        page = Page(self, path, parse((await self.get(path)).text))
        self.pages.append(page)
        await page.until(lambda: page.live, "its first frame")
        return page

    def socket(self, room, place="", **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return websockets.connect(
            f"ws{self.url.removeprefix('http')}/rooms/{room}/socket/?place={place}",
            origin=self.url,
            additional_headers={"Cookie": cookies},
            ssl=SELF_SIGNED if self.url.startswith("https:") else None,
            max_size=None,
            ping_interval=None,
            proxy=None,
            **options,
        )

    async def leave(self):
        for page in list(self.pages):
            await page.close()
        await self.http.aclose()


class Page:
    """Panels and a log, kept by applying frames. Unlike a browser's, its log is never trimmed."""

    def __init__(self, person, path, document):
        self.person, self.path = person, path
        line = document.first(id="line")
        self.room = line.children[0].attrs["hx-ws:connect"].split("/")[2]
        self.place = line.attrs["data-place"]
        self.log = entries_in(document.first(id="log"))
        self.panels = {}
        self.live = False
        self.connections = 0
        self._socket = None
        self._listening = asyncio.create_task(self._keep_the_line())

    def __repr__(self):
        return f"{self.person.name}'s page of {self.path}"

    def find(self, tag=None, **attrs):
        return Element(content=list(self.panels.values())).first(tag, **attrs)

    def shows(self, words):
        return any(words in text for _, text in self.log)

    async def until(self, condition, what):
        def checked():
            if self._listening.done():
                self._listening.result()
            return condition()

        return await until(checked, lambda: f"{what() if callable(what) else what} on {self}")

    async def press(self, form, **options):
        action = form.attrs["hx-post"].split("/")[4]
        return await self.person.act(self.room, action, form.fields(), **options)

    def cut(self):
        """Drop the connection with no goodbye."""
        if self._socket:
            self._socket.transport.abort()

    async def close(self):
        self.person.pages.remove(self)
        self._listening.cancel()
        self.cut()
        with suppress(asyncio.CancelledError):
            await self._listening

    def apply(self, frame):
        for partial in parse(frame["content"]).children:
            target = partial.attrs["hx-target"].removeprefix("#")
            if nested := self.find(id=target):
                nested.content = partial.content
            elif target != "log":
                self.panels[target] = partial
            elif partial.attrs["hx-swap"] == "beforeend":
                self.log += entries_in(partial)
            else:
                self.log = entries_in(partial)
        self.place = frame["place"]
        check_sequence(self.log, self.place)

    def differences(self, other):
        """The panels that differ, and "log" if the logs do, as far back as both go."""
        names = {*self.panels, *other.panels}
        panels = [
            name
            for name in sorted(names)
            if self.panels.get(name, Element()).content != other.panels.get(name, Element()).content
        ]
        shared = min(len(self.log), len(other.log))
        same_log = self.place == other.place and self.log[-shared:] == other.log[-shared:]
        return panels + ([] if same_log else ["log"])

    async def check_against_a_fresh_load(self):
        fresh = await self.person.open(self.path)
        # Both are live, and a head count takes a moment to reach them.
        await self.until(
            lambda: not self.differences(fresh), lambda: f"{self.differences(fresh)} to match a fresh load"
        )
        await fresh.close()
        held, earlier = list(self.log), []
        while (before := held[-1][0] + 1 - len(earlier) if held else 0) and len(earlier) < len(held):
            page = await self.person.get(f"/rooms/{self.room}/log/?before={before}")
            earlier = entries_in(parse(page.text)) + earlier
        assert held == earlier[-len(held) :], f"The log of {self} is not the server's."

    async def _keep_the_line(self):
        while True:
            with suppress(OSError, EOFError, websockets.WebSocketException):
                async with self.person.socket(self.room, self.place) as self._socket:
                    self.connections += 1
                    await self._listen()
            self.live = False
            assert not self._socket or self._socket.close_code != NO_SEAT, f"{self} lost its seat."
            await asyncio.sleep(PAUSE_SECONDS)

    async def _listen(self):
        async for text in self._socket:
            frame = json.loads(text)
            if "content" in frame:
                self.apply(frame)
                self.live = True
            elif "beat" in frame:
                # A browser would reconnect, but nothing should be lost within one connection.
                assert frame["beat"] == self.place, f"{self} is at {self.place}, not {frame['beat']}."
                await self._socket.send(text)


def entries_in(element):
    return [(int(entry.attrs["data-place"]), " ".join(entry.text.split())) for entry in element.children]


def check_sequence(log, place):
    last = int(place.split("-")[1])
    numbers = [number for number, _ in log]
    assert numbers == list(range(last - len(log) + 1, last + 1)), f"An entry is missed or repeated: {numbers}"
    assert log or not last, "An entry is missed: the log is empty."
