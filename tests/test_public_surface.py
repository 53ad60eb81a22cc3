"""docs/public-surface.md is true, and the API still has all that it was released with."""

import json
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.urls import resolve

from vtt.asgi import sockets
from vtt.cli import DJANGOS_OPTIONS

TESTS = Path(__file__).parent
PAGE = (TESTS.parent / "docs/public-surface.md").read_text(encoding="utf-8")
FOR_CONTRIBUTORS = {"forecast_adventures", "makemessages"}
WORDING = {"description", "examples", "summary", "title"}


def listed(heading):
    """What is in code marks in the first column of a section's table."""
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return re.findall("`(.+?)`", "".join(re.findall(r"^\|(.+?)\|", section, re.MULTILINE)))


def test_the_commands_and_their_flags():
    ours = {name for name, app in get_commands().items() if app.startswith(("vtt", "rules"))}
    promised = {
        name: {word for word in words if "--" in word} for name, *words in map(str.split, listed("Commands"))
    }
    assert promised.pop("changepassword") == set()
    assert promised.keys() == ours - FOR_CONTRIBUTORS
    for name, flags in promised.items():
        parser = load_command_class(get_commands()[name], name).create_parser("bearpit", name)
        assert set(re.findall(r"--[\w-]+", parser.format_usage())) - DJANGOS_OPTIONS == flags, name


def test_the_variables():
    source = "".join(file.read_text(encoding="utf-8") for file in settings.PACKAGE.rglob("*.py"))
    read = set(re.findall(r'"(BEARPIT_[A-Z_]+|DATABASE_URL|REDIS_URL)"', source))
    assert set(listed("Environment")) == read | {f"BEARPIT_{name}" for name in settings.RATES}


@pytest.mark.parametrize("address", listed("Addresses"))
def test_an_address_leads_somewhere(address):
    if address.endswith("/socket"):
        assert any(route.pattern.match(address[1:]) for route in sockets.routes[:-1])
    else:
        route = re.sub("<.+?>", "*", resolve(address).route)
        assert f"/{route}" == re.sub("KEY|TOKEN|SLUG", "*", address)


def lost(released, now, at=""):
    """The places where a released schema has something that today's lacks. A list may only grow."""
    if isinstance(released, dict) and isinstance(now, dict):
        kept = released if at.endswith("/properties") else released.keys() - WORDING
        return [place for key in kept for place in lost(released[key], now.get(key), f"{at}/{key}")]
    if isinstance(released, list) and isinstance(now, list):
        return [f"{at}/{n}" for n, one in enumerate(released) if all(lost(one, other) for other in now)]
    return [] if released == now else [at]


def test_a_loss_is_noticed_and_an_addition_is_not():
    released = {"title": "Old", "properties": {"title": {"type": "string"}, "side": {"enum": ["a", "b"]}}}
    grown = {"properties": released["properties"] | {"side": {"enum": ["c", "b", "a"]}, "new": {}}}
    assert lost(released, grown) == []
    assert lost(released, {"properties": {"side": {"enum": ["a"]}}}) == [
        "/properties/title",
        "/properties/side/enum/1",
    ]


def test_the_api_has_all_that_was_released(client, db):
    now = client.get("/api/v1/openapi.json").json()
    files = sorted(TESTS.glob("fixtures/openapi-*.json"))
    assert files
    for file in files:
        released = json.loads(file.read_text(encoding="utf-8"))
        assert [
            place for part in ("paths", "components") for place in lost(released[part], now[part], part)
        ] == []
