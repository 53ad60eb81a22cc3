"""Hostile text in every field. The fields are whatever the server reads in serving the matrix's rows."""

import re
from contextlib import contextmanager
from copy import deepcopy
from urllib.parse import parse_qsl, quote, urlencode

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, models, transaction
from django.http import QueryDict
from django.urls import resolve

from tests.campaigns.admin.desk import Form
from tests.security.hostile import AS_TEXT, MARKUP, OVERRIDE, Reading, hostile_world
from tests.security.matrix import (
    PREPARING,
    ROWS,
    THE_ADMIN,
    THE_API,
    THE_DOJO,
    THE_HOUSE,
    THE_LINKS,
    THE_MAP,
    THE_TABLE,
)
from tests.security.rows import PLACEHOLDER, File, filled
from tests.security.world import World
from vtt.accounts.models import Person
from vtt.api.actions import PROMISED

pytestmark = pytest.mark.any_database

PARTS = {
    "house": THE_HOUSE + THE_LINKS,
    "table": THE_TABLE + THE_MAP,
    "preparing": PREPARING,
    "admin 1": THE_ADMIN[: len(THE_ADMIN) // 2],
    "admin 2": THE_ADMIN[len(THE_ADMIN) // 2 :],
    "dojo": THE_DOJO,
    "api": THE_API,
}
TEXTS = ("a\0b", MARKUP, "9" * 5000)
# Whole messages, which stand in an element of their own and keep the direction that their writer gave them.
MESSAGES = {"dojo_crowd.Remark.text", "talk.SavedRoll.expression"}


@pytest.fixture(autouse=True)
def as_fussy_as_postgres(db, dice, settings):
    """So that a run on SQLite finds what only PostgreSQL would refuse."""

    def check(execute, sql, params, many, context):
        for value in () if many else params or ():
            assert not (isinstance(value, str) and re.search(r"\x00|(?<!\\)\\u0000", value)), f"NUL in {sql}"
        return execute(sql, params, many, context)

    with connection.execute_wrapper(check):
        yield


@contextmanager
def undone(world):
    cookies, names = {role: deepcopy(client.cookies) for role, client in world.clients.items()}, world._names
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    world._names = names
    for role, client in world.clients.items():
        client.cookies = cookies[role]


@contextmanager
def noting_what_is_read(query, form):
    def noting(method):
        def look_up(self, name, *args, **options):
            if not self._mutable:
                read.append((self, name))
            return method(self, name, *args, **options)

        return look_up

    read = []
    with pytest.MonkeyPatch.context() as patch:
        for name in ("__getitem__", "__contains__", "getlist"):
            patch.setattr(QueryDict, name, noting(getattr(QueryDict, name)))
        answers = []
        yield answers
    request = answers[0].wsgi_request
    query |= {name for source, name in read if source is request.GET}
    form |= {name for source, name in read if source is request.POST}


class Attempts:
    """One row's request, with one thing in it changed at a time."""

    def __init__(self, world, row):
        self.world, self.row, self.names = world, row, world.names
        role = "GM" if "GM" in row.roles else min(row.roles)
        self.client, self.headers = world.clients[role], row.authorisation(role, self.names)
        address = filled(row.address, self.names)
        self.path, _, query = address.partition("?")
        self.query = dict(parse_qsl(query))
        self.form = Form(self.client, address).values if row.as_shown else {}
        self.form |= {name: filled(value, self.names) for name, value in row.fields.items()}

    def send(self, path=None, query=(), form=()):
        address = f"{path or self.path}?{urlencode(self.query | dict(query))}"
        if self.row.method != "POST":
            return self.client.generic(self.row.method, address, self.row.body, headers=self.headers)
        if self.row.bearer:
            return self.client.post(address, self.form | dict(form), "application/json", headers=self.headers)
        fields = {
            name: SimpleUploadedFile(value.name, value.content) if isinstance(value, File) else value
            for name, value in (self.form | dict(form)).items()
        }
        return self.client.post(address, fields)

    def changes(self):
        query, form = set(), set()
        with undone(self.world), noting_what_is_read(query, form) as answers:
            answers.append(self.send())
        if self.row.bearer and self.row.method == "POST":
            form = promised_fields(self.row)
        for text in TEXTS:
            yield from ({"query": {name: text}} for name in sorted(query))
            yield from ({"form": {name: text}} for name in sorted(form - {"csrfmiddlewaretoken"}))
        route = resolve(self.path).route
        if re.search("<(str|path):|[(]", route):
            last = list(PLACEHOLDER.finditer(self.row.address.partition("?")[0]))[-1:]
            for found in last:
                for text in TEXTS:
                    start, end = self.row.address[: found.start()], self.row.address[found.end() :]
                    yield {"path": filled(start, self.names) + quote(text, safe="") + end}

    def faults(self):
        for change in self.changes():
            with undone(self.world):
                try:
                    found = self._judge(self.send(**change), change)
                except Exception as error:
                    found = [repr(error)[:200]]
            yield from (f"{self.row} with {str(change)[:90]}: {fault}" for fault in found)

    def _judge(self, answer, change):
        found = [f"status {answer.status_code}"] * (answer.status_code >= 500)
        if MARKUP in change.get("form", {}).values() and answer.status_code in (200, 204, 302):
            found += [f"{column} keeps an override" for column in _overridden()]
        if answer.get("Content-Type", "").startswith("text/html") and not answer.streaming:
            found += Reading(answer.text).escaped if "zq" in answer.text else []
        return found


def promised_fields(row):
    kind = PLACEHOLDER.search(row.address)[1]
    return {"action", *PROMISED[kind][row.fields["action"]][0].split()}


def _overridden():
    for model in apps.get_models():
        columns = [
            column
            for column in model._meta.local_concrete_fields
            if isinstance(column, models.CharField)
            and column.max_length >= 40
            and str(column) not in MESSAGES
        ]
        for row in model._base_manager.values_list(*(column.name for column in columns)) if columns else ():
            yield from (
                column for column, value in zip(columns, row, strict=True) if OVERRIDE in (value or "")
            )


def _distinct(rows):
    """An action that many rooms share is tried in one."""
    by_handler = {}
    for row in rows:
        if row.bearer and row.roles:
            by_handler.setdefault((row.address, row.fields.get("action")), row)
            continue
        action = re.search(r"/do/(.*)/", row.address)
        shared = action and action[1] not in ("say", "start", "withdraw")
        by_handler.setdefault(action[1] if shared else (row.method, row.address), row) if row.roles else None
    return by_handler.values()


def test_every_row_is_in_a_part():
    assert sum(map(len, PARTS.values())) == len(ROWS)


@pytest.mark.parametrize("part", PARTS)
def test_every_field_takes_it_or_refuses_it_cleanly(part):
    world, faults = World(), []
    for row in _distinct(PARTS[part]):
        with undone(world):
            getattr(world, row.when)()
            faults += Attempts(world, row).faults()
    assert not faults, "\n".join(faults)


def test_the_fields_are_found():
    world = World()
    row = next(row for row in ROWS if row.address.endswith("/do/call-test/"))
    tried = {name for change in Attempts(world, row).changes() for name in change.get("form", ())}
    assert tried >= {"who", "stat", "reason", "needs", "item"}


def test_every_page_shows_it_as_text():
    world, showing = hostile_world(), set()
    for row in ROWS:
        if row.method == "GET" and row.when == "calm":
            for role in row.roles & {"player", "GM"} or row.roles:
                with undone(world):
                    answer = world.clients[role].get(
                        filled(row.address, world.names), headers=row.authorisation(role, world.names)
                    )
                assert answer.status_code in (200, 302), row
                if answer["Content-Type"].startswith("text/html"):
                    reading = Reading(b"".join(answer).decode() if not answer.streaming else "")
                    assert not reading.escaped, row
                    showing |= {row.address} if AS_TEXT in reading.text else set()
    assert showing >= {"/table/{table}/", "/dojo/", "/dojo/duels/{duel}/", "/join/{invitation}/", "/admin/"}


def test_the_checks_notice_markup_and_nul():
    with pytest.raises(AssertionError, match="NUL"):
        Person.objects.filter(username="a\0b").exists()
    assert len(Reading(f'<p title="{MARKUP}">').escaped) == 2
