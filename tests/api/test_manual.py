"""docs/api.md is true: its programs run against a real server, and its tables are the API's own."""

import json
import re
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.server import PATIENCE_SECONDS, Server, environment
from vtt.api.actions import PROMISED
from vtt.api.routes import api
from vtt.server.bootstrap import ROOT

pytestmark = pytest.mark.slow

MANUAL = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
LISTENER, BOT = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def server(tmp_path, migrated_data, backing):
    server = Server(tmp_path, TEST_DOJO_PACE=0, TEST_HEARTBEAT_SECONDS=10, **backing)
    shutil.copytree(migrated_data, server.data)
    yield server.start()
    server.stop()
    assert "Traceback" not in server.errors


def new_fighter(server):
    """Bows in and makes a token, as a browser would."""
    with httpx.Client(base_url=server.url, timeout=PATIENCE_SECONDS, trust_env=False) as browser:
        for page, fields in (("/dojo/", {"species": "cat"}), ("/tokens/", {"holder": "account"})):
            browser.get(page)
            csrf = {"X-CSRFToken": browser.cookies["bearpit_csrf"]}
            answer = browser.post(page, data={"name": "Tin Cat"} | fields, headers=csrf)
    return re.search(r"bearpit_[0-9a-f]{48}", answer.text)[0]


def test_the_bot_fights_a_duel_to_its_end_while_the_listener_follows(server):
    token = new_fighter(server)
    shell = {
        "env": environment(BEARPIT_URL=server.url, BEARPIT_TOKEN=token, no_proxy="*"),
        "encoding": "utf-8",
    }
    with subprocess.Popen(
        [sys.executable, "-c", LISTENER, "hall"], stdout=subprocess.PIPE, **shell
    ) as listener:
        try:
            bot = subprocess.run(
                [sys.executable, "-I", "-S", "-Xutf8", "-c", BOT], capture_output=True, timeout=600, **shell
            )
            assert bot.returncode == 0, bot.stderr
            assert any(" beats " in line for line in listener.stdout)
        finally:
            listener.kill()

    headers = {"Authorization": f"Bearer {token}"}
    with httpx.Client(
        base_url=f"{server.url}/api/v1/", headers=headers, timeout=PATIENCE_SECONDS, trust_env=False
    ) as http:
        [duel] = http.get("duels").json()
        last = http.get(f"rooms/{duel['key']}/log?limit=500").json()["entries"]
    assert duel["ending"] == "knockdown"
    assert len(duel["fighters"][0]["randomness"]) == 64
    assert bot.stdout.startswith("".join(entry["text"] + "\n" for entry in last))
    assert "mat.clock_moved" not in json.dumps(last)
    assert token not in server.errors + server.output


def test_it_lists_the_promised_actions_and_the_routes():
    listed = {}
    for room, cell in re.findall(r"^\| (Table|Hall|Duel)[^|]*\| (.*) \|$", MANUAL, re.MULTILINE):
        listed.setdefault(room.lower(), {}).update(re.findall(r"`([\w-]+)\((.*?)\)`", cell))
    assert listed == {
        kind: {name: it[0] for name, it in actions.items()} for kind, actions in PROMISED.items()
    }
    assert set(re.findall(r"`(GET|POST) (\S+)`", MANUAL)) == {
        (method.upper(), path.removeprefix("/api/v1").replace("{key}", "KEY"))
        for path, methods in api.get_openapi_schema()["paths"].items()
        for method in methods
    }
