"""Who is sent a room's frames, and whose passing messages are heeded."""

import json
import time
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.security import inventory
from tests.security.answers import leaks
from tests.security.matrix import EPHEMERAL, SOCKETS
from tests.security.roles import EVERYONE, TABLES_SECRET
from tests.security.rows import filled, get
from tests.server import PATIENCE_SECONDS
from vtt.rooms.realtime.routing import websocket_urlpatterns

NO_SEAT = 4403


def address(room):
    return f"/rooms/{{{room}}}/socket/?place=open-0-0"


def first_frame(socket):
    """Its content, or None if the socket is closed for want of a seat before it is sent anything."""
    try:
        while "content" not in (frame := json.loads(socket.recv(PATIENCE_SECONDS))):
            pass
    except ConnectionClosed as closed:
        if closed.rcvd.code != NO_SEAT:
            raise
        return None
    return frame["content"]


def test_every_socket_room_and_message_has_a_row():
    how = "Add a line to SOCKETS or PASSING in tests/security/matrix.py."
    assert [str(route.pattern) for route in websocket_urlpatterns] == ["rooms/<slug:key>/socket/"], how
    assert {room for room, _, _ in SOCKETS} == inventory.kinds_of_room(), how
    assert {(room, message["name"]) for room, message, _ in EPHEMERAL} == inventory.passing_messages(), how


@pytest.mark.parametrize(
    ("room", "when", "roles"), SOCKETS, ids=[f"{room} ({when})" for room, when, _ in SOCKETS]
)
def test_a_room_is_shown_to_its_roles_alone(site, room, when, roles):
    site.go_to(when)
    shown = {}
    for role in EVERYONE:
        with site.socket(address(room), role) as socket:
            if frame := first_frame(socket):
                shown[role] = frame
    assert shown.keys() == roles
    for role, frame in shown.items():
        assert not leaks(get(address(room), roles), role, frame, site.names), role
        assert (TABLES_SECRET in frame) == (room == "table")


@pytest.mark.parametrize(
    ("room", "message", "roles"),
    EPHEMERAL,
    ids=[f"{room} {message['name']}" for room, message, _ in EPHEMERAL],
)
def test_a_passing_message_is_heeded_from_its_roles_alone(site, room, message, roles):
    site.go_to("in_full_swing")
    message = {name: filled(value, site.names) for name, value in message.items()}
    places = {role: 7.1011 + number / 1000 for number, role in enumerate(EVERYONE)}
    with ExitStack() as stack:
        sockets = {role: stack.enter_context(site.socket(address(room), role)) for role in EVERYONE}
        admitted = [role for role, socket in sockets.items() if first_frame(socket)]
        # Those to be ignored go first, so that they have been dealt with by the time the rest are.
        for role in sorted(admitted, key=lambda role: role in roles):
            sockets[role].send(json.dumps(message | {"x": places[role], "y": 1}))
            assert sockets[role].ping().wait(PATIENCE_SECONDS)
        if message["name"] == "cheer":
            assert _cheers(site, len(roles)) == len(roles)
            return
        heard = set()
        while not heard >= roles:
            frame = sockets["GM"].recv(PATIENCE_SECONDS)
            heard |= {role for role, x in places.items() if str(x) in frame}
        assert heard == roles


def _cheers(site, awaited):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        [(count,)] = site.database.execute("SELECT TOTAL(cheers) FROM dojo_crowd_applause").fetchall()
        if count >= awaited or time.monotonic() > deadline:
            return count
        time.sleep(0.05)


@pytest.mark.parametrize(
    "origin",
    ["http://elsewhere.example", "null", "http://127.0.0.1:1", "http://127.0.0.1:{port}.elsewhere.example"],
)
def test_another_sites_page_cant_open_the_gms_socket(site, origin):
    with pytest.raises(InvalidStatus, match=r"40[03]"):
        site.socket(address("table"), "GM", origin.format(port=site.server.port))


@pytest.mark.parametrize("path", ["/nowhere/", "/rooms/a%00b/socket/", "/join/{invitation}/"])
def test_an_address_with_no_socket_is_refused(site, path):
    with pytest.raises(InvalidStatus, match="403"):
        site.socket(path, "GM")
