"""A browser's HTTP side: one connection, its cookies, and the presses that a page offers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from html.parser import HTMLParser
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from selectors import EVENT_READ, DefaultSelector
from time import monotonic
from urllib.parse import urlencode
from uuid import uuid4

from benchmarks.harness.processes import Failure

FORM = "application/x-www-form-urlencoded"


@dataclass(frozen=True)
class Answer:
    text: str
    go_to: str


class Visitor:
    def __init__(self, port: int, session: str = "") -> None:
        self._connections: dict[int, HTTPConnection] = {}
        self.use_port(port)
        self._cookies = {"bearpit_csrf": uuid4().hex} | ({"bearpit_session": session} if session else {})
        self._asked = ""
        self.sent_at = 0.0

    def use_port(self, port: int) -> None:
        """Send to another process of the same installation, as a load balancer would."""
        self._connection = self._connections.setdefault(port, HTTPConnection("127.0.0.1", port, timeout=120))

    @property
    def cookie(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self._cookies.items())

    @property
    def session(self) -> str:
        return self._cookies["bearpit_session"]

    def get(self, path: str) -> str:
        self.send(path)
        return self.answer().text

    def post(self, path: str, fields: Mapping[str, str] | None = None) -> Answer:
        self.send(path, urlencode(fields or {}))
        return self.answer()

    def upload(self, path: str, content: bytes) -> Answer:
        edge = uuid4().hex
        head = f'--{edge}\r\nContent-Disposition: form-data; name="file"; filename="file"\r\n\r\n'
        body = head.encode() + content + f"\r\n--{edge}--\r\n".encode()
        self.send(path, body, f"multipart/form-data; boundary={edge}")
        return self.answer()

    def connect(self) -> None:
        """Have a connection that the server hasn't closed, as a browser does before it asks."""
        if self._connection.sock:
            with DefaultSelector() as selector:
                selector.register(self._connection.sock, EVENT_READ)
                if selector.select(0):
                    self._connection.close()
        if not self._connection.sock:
            self._connection.connect()

    def send(self, path: str, body: str | bytes | None = None, kind: str = FORM) -> None:
        """A POST if there is a body. It doesn't wait for the `answer`."""
        method, headers = "GET", {"Cookie": self.cookie}
        if body is not None:
            method = "POST"
            token = self._cookies["bearpit_csrf"]
            headers |= {"Content-Type": kind, "X-CSRFToken": token, "Idempotency-Key": uuid4().hex}
        self._asked = f"{method} {path}"
        try:
            self.connect()
            self.sent_at = monotonic()
            self._connection.request(method, path, body.encode() if isinstance(body, str) else body, headers)
        except OSError as error:
            raise self._unanswered(error) from error

    def answer(self) -> Answer:
        try:
            response = self._connection.getresponse()
            text = response.read().decode()
        except (OSError, HTTPException) as error:
            raise self._unanswered(error) from error
        if response.status >= 400:
            raise Failure(f"{self._asked} was answered with {response.status}: {text[:200]}")
        for header in response.headers.get_all("Set-Cookie", []):
            self._cookies |= {name: morsel.value for name, morsel in SimpleCookie(header).items()}
        return Answer(text, response.headers.get("HX-Redirect") or response.headers.get("Location", ""))

    def _unanswered(self, error: Exception) -> Failure:
        self._connection.close()
        return Failure(f"{self._asked} got no answer: {error!r}")


@dataclass(frozen=True)
class Press:
    path: str
    fields: dict[str, str]

    @property
    def action(self) -> str:
        return self.path.split("/")[-2]


def find(pattern: str, html: str) -> str:
    """The pattern's first group."""
    if found := re.search(pattern, html):
        return found[1]
    raise Failure(f"A page has nothing like {pattern!r}.")


def offered(html: str, action: str) -> Press | None:
    """The first form for an action, as its first button would send it."""
    found = re.search(rf'<form[^>]* hx-post="([^"]*/do/{action}/)".*?</form>', html, re.DOTALL)
    if found is None:
        return None
    form = _Form()
    form.feed(found[0])
    return Press(found[1], form.fields)


def usual(html: str) -> Press | None:
    """What Enter would press."""
    for found in re.finditer(r'<form[^>]* hx-post="([^"]*)".*?</form>', html, re.DOTALL):
        form = _Form(button_class="best")
        form.feed(found[0])
        if form.pressed:
            return Press(found[1], form.fields)
    return None


class _Form(HTMLParser):
    def __init__(self, button_class: str = "") -> None:
        super().__init__()
        self._button_class = button_class
        self.fields: dict[str, str] = {}
        self.pressed = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag == "button" and "disabled" not in given and self._button_class in (given.get("class") or ""):
            is_sent, self.pressed = not self.pressed, True
        else:
            is_sent = tag == "input" and (given.get("type") == "hidden" or "checked" in given)
        if is_sent and (name := given.get("name")):
            self.fields[name] = given.get("value") or ""
