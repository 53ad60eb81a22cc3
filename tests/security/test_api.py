"""What the matrix's rows leave to say of the API: its socket, and that only a working token opens it."""

import json

import pytest

from tests.security.answers import leaks
from tests.security.matrix import API_SOCKETS, THE_API
from tests.security.roles import EVERYONE, GMS_SECRET, TABLES_SECRET
from tests.security.rows import api_get, get
from tests.server import PATIENCE_SECONDS
from vtt.api.actions import PROMISED
from vtt.api.routing import websocket_urlpatterns

BY_ADDRESS = {(row.method, row.address): row for row in THE_API if row.bearer and row.roles}


def first_message(site, row, role, headers):
    with site.socket(row.address, role, headers=headers) as socket:
        return socket.recv(PATIENCE_SECONDS)


def bad_tokens(site):
    working = site.names["GM's account"]
    headers = [f"Bearer {site.names['revoked']}", f"Bearer {working[:-1]}", f"Basic {working}", "Bearer"]
    return [{}, *({"Authorization": header} for header in headers)]


def test_every_promised_action_and_socket_has_a_row():
    listed = {(row.address, row.fields.get("action")) for row in THE_API}
    assert listed >= {
        (f"/api/v1/rooms/{{{kind}}}/actions", name) for kind in PROMISED for name in PROMISED[kind]
    }
    assert [str(route.pattern) for route in websocket_urlpatterns] == ["api/v1/rooms/<slug:key>/socket"]
    assert {room for room, _, roles, _ in API_SOCKETS if roles} == PROMISED.keys()


@pytest.mark.parametrize("row", BY_ADDRESS.values(), ids=str)
def test_the_right_cookies_with_no_working_token_get_nowhere(site, row):
    fields = site.fields_of(row)
    for headers in bad_tokens(site):
        answer = site.ask(row, min(row.roles), fields, headers)
        assert (answer.status_code, answer.json()["code"]) == (401, "bad_token")
        assert not site.changes()


def test_nor_do_they_open_a_socket(site):
    for headers in bad_tokens(site):
        message = json.loads(first_message(site, api_get("rooms/{table}/socket", ()), "GM", headers))
        assert (message["type"], message["code"]) == ("error", "bad_token")


def test_a_token_opens_no_page(site):
    bearer = api_get("me", ()).authorisation("GM", site.names)
    assert site.ask(get("/table/{table}/", ()), "stranger", headers=bearer).status_code == 403


@pytest.mark.parametrize(
    ("room", "when", "roles", "bearer"),
    API_SOCKETS,
    ids=[f"{room} ({when}, {bearer})" for room, when, _, bearer in API_SOCKETS],
)
def test_a_room_is_sent_to_its_roles_alone(site, room, when, roles, bearer):
    site.go_to(when)
    row = api_get(f"rooms/{{{room}}}/socket?after=0", roles, bearer=bearer)
    seeds = [seed for (seed,) in site.database.execute("SELECT seed FROM dojo_bout")]
    assert all(seeds)
    for role in EVERYONE:
        message = first_message(site, row, role, row.authorisation(role, site.names))
        assert json.loads(message)["type"] == ("update" if role in roles else "error"), role
        assert not leaks(row, role, message, site.names), role
        assert not any(seed in message for seed in seeds)
        assert (TABLES_SECRET in message) == (room == "table" and role in roles)
        assert (GMS_SECRET in message) == (room == "table" and role == "GM")
