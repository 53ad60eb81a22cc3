"""Every row of `matrix.py`, as every role, against a real server."""

import re
from dataclasses import replace

import pytest
from django.urls import resolve

from tests.security import inventory
from tests.security.answers import leaks, loose_headers, worked
from tests.security.matrix import ROWS
from tests.security.roles import EVERYONE, KEEPERS
from tests.security.rows import get

HOW = """
Add a line to tests/security/matrix.py that says who may use it, such as
    get("/table/{table}/links/", SEATED)
    post("/campaigns/{campaign}/notes/", PREPARERS, field="value")
    act("table", "hide", GM, who="{foe}")
"""
REFUSALS = (302, 401, 403, 404, 409)
BY_ROUTE = {}
for one in ROWS:
    BY_ROUTE.setdefault(resolve(one.sample_path).route, []).append(one)


def test_every_route_has_a_row():
    missing = set(inventory.routes()) - BY_ROUTE.keys()
    assert not missing, f"The matrix lacks {sorted(missing)}.{HOW}"


def test_every_action_has_a_row_in_every_room_that_takes_it():
    listed = {
        found.groups() for row in ROWS if (found := re.match(r"/rooms/\{(\w+)\}/do/(.+)/", row.address))
    }
    missing = inventory.actions() - listed
    assert not missing, f"The matrix lacks {sorted(missing)}.{HOW}"
    assert listed <= inventory.actions()


def test_only_what_is_shut_on_purpose_has_no_role():
    """Or a row could pass by being mistyped."""
    assert {route for route, rows in BY_ROUTE.items() if not any(row.roles for row in rows)} == {
        "admin/(?P<url>.*)$",
        "admin/accounts/person/add/",
        "admin/accounts/person/<path:object_id>/delete/",
    }


def test_every_secret_is_there_to_be_leaked(site):
    found = set()
    for role, address in [
        ("player", "/table/{table}/"),
        ("player", "/table/{table}/links/"),
        ("GM", "/table/{table}/"),
        ("GM", "/table/{table}/links/"),
        ("host", "/admin/accounts/person/"),
        ("host", "/admin/dojo_crowd/house/"),
    ]:
        row = get(address, (), when="dojo_closed")
        found.update(leaks(row, "stranger", site.ask(row, role).text, site.names))
    assert found == KEEPERS.keys()


@pytest.mark.parametrize("row", ROWS, ids=str)
def test_it_works_for_its_roles_alone(site, row):
    fields, faults = site.fields_of(row), []
    for role in sorted(EVERYONE):
        answer = site.ask(row, role, fields)
        changes = site.changes()
        said = f"{role} got {answer.status_code} {answer.headers.get('Location', answer.text[:120])!r}"
        if worked(row, answer, changes) != (role in row.roles):
            faults.append(f"{said}, and should {'not ' * (role not in row.roles)}have got through")
        elif role not in row.roles and (changes or answer.status_code not in REFUSALS):
            faults.append(f"{said}, which is no clean refusal. Changed: {changes}")
        if leaked := leaks(row, role, answer.text + str(answer.headers.multi_items()), site.names):
            faults.append(f"{role} was shown {leaked}")
        faults += loose_headers(row, answer)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("route", BY_ROUTE)
def test_a_method_without_a_row_does_nothing(site, route):
    rows = BY_ROUTE[route]
    row = max(rows, key=lambda row: len(row.roles))
    role = max(row.roles or EVERYONE, key=["GM", "host"].count)
    for method in {"GET", "POST"} - {row.method for row in rows}:
        answer = site.ask(replace(row, method=method, body=b""), role)
        assert not site.changes(), f"{method} changes something.{HOW}"
        assert method == "POST" or answer.status_code == 405, f"GET is answered.{HOW}"
