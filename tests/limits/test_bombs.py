"""A real server and the real commands, each process with little memory. `-s` shows the times."""

import html
import re
import shutil
import subprocess
import time
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.limits import bombs
from tests.limits.bombs import MB
from tests.server import MANAGE, PATIENCE_SECONDS, Server, environment

resource = pytest.importorskip("resource")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can cap memory so."),
]

CAP = (512 * MB, 512 * MB)


class Host(httpx.Client):
    def submit(self, method, url, **options):
        headers = {"X-CSRFToken": self.cookies["bearpit_csrf"]} | options.pop("headers", {})
        return self.request(method, url, headers=headers, **options)

    def upload(self, url, data):
        """In pieces, as the page does."""
        begun = self.submit("POST", f"/uploads/?size={len(data)}").json()
        for offset in range(0, len(data), begun["piece"]):
            piece = data[offset : offset + begun["piece"]]
            self.submit("PUT", f"{begun['url']}?offset={offset}", content=piece).raise_for_status()
        return self.submit("POST", url, data={"upload": begun["key"], "file_name": "bomb"})


@pytest.fixture(scope="module")
def pit(tmp_path_factory, migrated_data):
    server = Server(tmp_path_factory.mktemp("capped"))
    shutil.copytree(migrated_data, server.data)
    server.start()
    try:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, CAP)  # the workshop starts later
        with Host(base_url=server.url, timeout=2 * PATIENCE_SECONDS, trust_env=False) as host:
            host.get(server.host_link)
            host.submit("POST", server.host_link, data={"username": "Galina", "password": "honey and vodka"})
            table = host.submit("POST", "/bar-fight/").headers["Location"]
            hub = host.get("/admin/campaigns/campaign/1/change/").text
            maps = re.findall(r'href="(/maps/[0-9a-f]{12}/)"', hub)
            yield SimpleNamespace(server=server, host=host, room=table.split("/")[2], map=maps[0])
    finally:
        server.stop()


def assert_refused(pit, send, cause):
    began = time.monotonic()
    response = send()
    print(f" {time.monotonic() - began:.2f} s")
    assert response.status_code in (200, 409, 413)
    assert re.search(cause, html.unescape(response.text)), re.findall(r"alert.*|error.*", response.text)
    said = pit.host.submit("POST", f"/rooms/{pit.room}/do/say/", data={"text": "Still here"})
    assert said.status_code == 204
    assert "Traceback" not in pit.server.errors


@pytest.mark.parametrize(
    ("url", "make", "cause"),
    [
        pytest.param(url, *bomb, id=f"{kind}: {name}")
        for kind, url, made in [
            ("archive", "/campaigns/import/", bombs.ARCHIVES),
            ("roster", "/campaigns/1/roster/import/", bombs.ROSTERS),
            ("map file", "/maps/scenes/1/", bombs.MAP_FILES),
            ("map", "/maps/scenes/1/", bombs.PICTURES),
        ]
        for name, bomb in made.items()
    ],
)
def test_an_upload(pit, url, make, cause):
    data = make()
    assert_refused(pit, lambda: pit.host.upload(url, data), cause)


@pytest.mark.parametrize("name", ["png", "png at the limit", "jpeg", "webp lossless"])
def test_a_handouts_or_a_tokens_picture(pit, name):
    make, cause = bombs.PICTURES[name]
    for url, field in [
        ("/admin/campaigns/handout/add/?campaign=1", "upload"),
        (f"{pit.map}tokens/any/upload/", "picture"),
    ]:
        files = {field: ("bomb", make())}
        assert_refused(pit, lambda: pit.host.submit("POST", url, files=files), cause)  # noqa: B023


@pytest.mark.parametrize(("expression", "cause"), bombs.DICE.items(), ids=lambda text: text[:12])
def test_a_roll(pit, expression, cause):
    url, data = f"/rooms/{pit.room}/do/say/", {"text": f"/roll {expression}"}
    assert_refused(pit, lambda: pit.host.submit("POST", url, data=data), cause)


def test_a_form_of_very_many_fields(pit):
    def post(fields):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        body = "text=Hello" + "&a" * (fields - 1)
        return pit.host.submit("POST", f"/rooms/{pit.room}/do/say/", content=body, headers=form)

    assert post(20_000).status_code == 204
    for fields in (20_001, 5_000_000):
        assert_refused(pit, lambda: post(fields), "20,000 fields")  # noqa: B023


def test_a_socket_is_closed_by_a_message_past_the_limit(pit):
    with connect(f"ws://{urlsplit(pit.server.url).netloc}/rooms/hall/socket/", proxy=None) as socket:
        socket.send("a" * 16 * 1024)
        assert socket.ping().wait(PATIENCE_SECONDS)
        assert socket.close_code is None
        socket.send("a" * (16 * 1024 + 1))
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            for _heartbeat in range(PATIENCE_SECONDS):
                socket.recv(PATIENCE_SECONDS)
                socket.send("here")


@pytest.mark.parametrize(
    ("command", "bomb"),
    [
        (["import_roster", "--check"], bombs.ROSTERS["declared"]),
        (["import_map", "--check"], bombs.MAP_FILES["values"]),
        (
            ["import_map", "--check"],
            (lambda: bombs.uvtt(picture=bombs.png(15_000, 10_000)), "limit of memory"),
        ),
        *((["referee"], bomb) for bomb in bombs.SCRIPTS.values()),
        (["verify"], bombs.SCRIPTS["values"]),
    ],
)
def test_a_command(tmp_path, command, bomb):
    make, cause = bomb
    (tmp_path / "bomb").write_bytes(make())
    ran = subprocess.run(
        [*MANAGE, *command, tmp_path / "bomb"],
        env=environment(BEARPIT_DATA=tmp_path / "data"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, CAP),
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (2, "", 1), ran.stderr
    assert re.search(cause, ran.stderr)
