"""A real server that holds the world, and can be put back to any of its moments."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from http.cookiejar import CookieJar, DefaultCookiePolicy
from types import SimpleNamespace

import httpx
from websockets.sync.client import connect

from tests.campaigns.admin.desk import IN_PLACE, Form
from tests.security.rows import File, filled
from tests.server import PATIENCE_SECONDS, Server, environment
from vtt.server.bootstrap import ROOT
from vtt.server.data_folder import DATABASE_FILE

SETTINGS = "tests.security.settings"
CSRF_TOKEN = "c" * 32
PER_PAGE = ("csrfmiddlewaretoken", "idempotency_key")


class Site:
    def __init__(self, folder, migrated_data, moments, hostile=False, **options):
        self.server = Server(folder, settings=SETTINGS, **options)
        self._data, self._uploads = self.server.data, folder / "uploads"
        shutil.copytree(migrated_data, self._data)
        dumped = subprocess.run(
            [sys.executable, "-m", "tests.security.dump", *moments, *["--hostile"] * hostile],
            env=environment(BEARPIT_DATA=self._data, DJANGO_SETTINGS_MODULE=SETTINGS),
            cwd=ROOT,
            capture_output=True,
            encoding="utf-8",
        )
        assert dumped.returncode == 0, dumped.stderr
        world = json.loads(dumped.stdout)
        self._moments, self.sessions = world["moments"], world["sessions"]
        shutil.copytree(self._data / "uploads", self._uploads)
        self.database = sqlite3.connect(self._data / DATABASE_FILE, timeout=PATIENCE_SECONDS)
        self.database.execute("PRAGMA synchronous=OFF")
        forgetful = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
        self.http = httpx.Client(
            base_url=self.server.direct_url, cookies=forgetful, timeout=PATIENCE_SECONDS, trust_env=False
        )
        self._moment = self._version = None
        self.server.start()

    def close(self):
        self.http.close()
        self.server.kill()
        self.database.close()

    def go_to(self, moment):
        if moment != self._moment or self._version != self._data_version():
            with closing(sqlite3.connect(self._data / f"{moment}.moment")) as copy:
                copy.backup(self.database)
            shutil.copytree(self._uploads, self._data / "uploads", dirs_exist_ok=True)
            self._moment, self._version, self.names = moment, self._data_version(), self._moments[moment]

    def changes(self):
        """The tables that differ from the moment's. A session is only the visitor's own."""
        if self._version == self._data_version():
            return []
        tables = self.database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        with closing(sqlite3.connect(self._data / f"{self._moment}.moment")) as copy:
            return [
                name
                for (name,) in tables
                if name != "django_session" and _rows(copy, name) != _rows(self.database, name)
            ]

    def _data_version(self):
        return self.database.execute("PRAGMA data_version").fetchone()

    def cookies(self, role):
        session = f"; bearpit_session={self.sessions[role]}" if role in self.sessions else ""
        return {"Cookie": f"bearpit_csrf={CSRF_TOKEN}{session}"}

    def fields_of(self, row):
        self.go_to(row.when)
        fields = {name: filled(value, self.names) for name, value in row.fields.items()}
        if not row.as_shown:
            return fields
        owner = SimpleNamespace(
            get=lambda at, headers: self.http.get(at, headers=self.cookies(min(row.roles)) | headers)
        )
        shown = Form(owner, filled(row.address, self.names)).values
        return {name: value for name, value in shown.items() if name not in PER_PAGE} | fields

    def ask(self, row, role, fields=None, headers=None):
        """Make the row's request at its moment, as a page of ours would unless `headers` are given."""
        self.go_to(row.when)
        fields = fields or {}
        ours = {"X-CSRFToken": CSRF_TOKEN, "Origin": self.server.direct_url} | (
            IN_PLACE if row.in_place else {}
        )
        if row.bearer:
            own = row.authorisation(role, self.names) if headers is None else headers
            address = filled(row.address, self.names)
            return self.http.request(
                row.method, address, json=fields or None, headers=self.cookies(role) | own
            )
        return self.http.request(
            row.method,
            filled(row.address, self.names),
            content=row.body or None,
            data={name: value for name, value in fields.items() if not isinstance(value, File)},
            files={name: (it.name, it.content) for name, it in fields.items() if isinstance(it, File)},
            headers=self.cookies(role) | (ours if headers is None else headers),
        )

    def socket(self, path, role, origin=None, headers=()):
        return connect(
            f"ws://127.0.0.1:{self.server.port}{filled(path, self.names)}",
            origin=origin or self.server.direct_url,
            additional_headers=self.cookies(role) | dict(headers),
            open_timeout=PATIENCE_SECONDS,
            max_size=None,
            max_queue=None,
            proxy=None,
        )


def _rows(database, table):
    return database.execute(f'SELECT * FROM "{table}"').fetchall()
