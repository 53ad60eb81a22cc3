"""What differs on Windows and macOS, as far as it can be tried on any system."""

import socket
import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import platformdirs
import pytest

from tests.serve.talking import ask
from vtt.backups.temp_files import uri
from vtt.server import config, data_folder


@pytest.mark.parametrize(
    ("path", "expected"),
    [(r"\\nas\bears\a b.db", "file:////nas/bears/a%20b.db"), (r"C:\bears\a.db", "file:///C:/bears/a.db")],
)
def test_a_windows_path_becomes_a_uri_with_no_host(path, expected):
    assert uri(SimpleNamespace(absolute=lambda: PureWindowsPath(path))) == f"{expected}?mode=rw"


def test_the_stores_python_keeps_new_data_at_home_and_old_data_where_it_is(monkeypatch, tmp_path):
    at_home, app_data = tmp_path / "Bearpit data", tmp_path / "AppData"
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: app_data)
    assert data_folder.usual() == app_data
    monkeypatch.setattr(
        sys, "base_prefix", r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.13"
    )
    assert data_folder.usual() == at_home
    app_data.mkdir()
    assert data_folder.usual() == app_data.resolve()


def test_sqlite_asks_macos_for_a_real_flush(tmp_path):
    with closing(sqlite3.connect(tmp_path / "database")) as database:
        database.executescript(config.databases("", tmp_path)["default"]["OPTIONS"]["init_command"])
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.slow
def test_sockets_beyond_the_most_are_turned_away_and_the_server_lives(serve, tmp_path):
    (tmp_path / "few_sockets.py").write_text("from vtt.settings import *\nMOST_SOCKETS = 20\n")
    server = serve(settings="few_sockets", PYTHONPATH=tmp_path)
    with ExitStack() as crowd:
        address = ("127.0.0.1", server.port)
        first, *others, last = (crowd.enter_context(socket.create_connection(address, 30)) for _ in range(25))
        assert last.recv(1) == b""
        first.sendall(b"GET /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n")
        assert first.recv(12).endswith(b"200")
        for one in others:
            one.shutdown(socket.SHUT_WR)
            one.recv(1)
    assert ask(server, "/healthz").status == 200
