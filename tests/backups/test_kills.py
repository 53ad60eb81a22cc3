"""Real processes, killed while they hold a copy of the data."""

import subprocess
import sys
import time

import pytest

from tests.backups.installations import held_open
from tests.serve.talking import ask
from tests.server import MANAGE, Server, environment
from vtt.backups import temp_files
from vtt.core.zips import MB
from vtt.server.bootstrap import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Looks into /proc.")

# `serve`, without the wait before its first check.
IMPATIENT = f"""
import os, sys, django
sys.path.insert(0, {str(ROOT)!r})
os.environ["BEARPIT_DATA"] = sys.argv[sys.argv.index("--data") + 1]
django.setup()
from vtt import cli
from vtt.backups import daily
daily.FIRST_CHECK_SECONDS = 0
cli.main()
"""


@pytest.fixture
def vast(home):
    """An upload that takes a backup a while."""
    with (path := home.folder / "uploads" / "vast").open("wb") as file:
        file.truncate(600 * MB)
    return path


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def kill_when_writing(process, folder, size, files=1):
    try:
        wait_for(lambda: sum(one > size for one in held_open(process, folder)) >= files)
    finally:
        process.kill()
        process.wait()


def started(*arguments, **variables):
    return subprocess.Popen([*MANAGE, *map(str, arguments)], env=environment(**variables))


def test_a_killed_daily_backup_leaves_nothing_and_the_next_start_makes_it(home, vast, tmp_path):
    server = Server(tmp_path, command=(sys.executable, "-c", IMPATIENT, "serve"), BEARPIT_BACKUP_DIR="")
    home.folder.rename(server.data)
    folder = server.data / "backups"
    kill_when_writing(server.start().process, folder, 10 * MB)
    assert list(folder.iterdir()) == []

    (server.data / "uploads" / vast.name).unlink()
    (folder / f"{temp_files.PREFIX}as-windows-leaves").touch()
    try:
        server.start()
        wait_for(lambda: any(folder.glob("daily-*.backup")))
        assert ask(server, "/healthz").status == 200
    finally:
        server.stop()
    [made] = folder.iterdir()
    assert "a sound backup" in home.run("restore", made, "--check")
    assert "ERROR" not in server.errors


def test_nor_does_the_command(home, vast, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    kill_when_writing(started("backup", folder / "nightly", "--data", home.folder), folder, 10 * MB)
    assert list(folder.iterdir()) == []


def test_nor_a_restore(original, tmp_path):
    folder = tmp_path / "data" / "backups"
    kill_when_writing(started("restore", original.backup, "--data", folder.parent), folder, 0, files=3)
    assert list(folder.iterdir()) == []


def test_a_system_without_nameless_files_makes_a_backup_all_the_same(home, tmp_path, monkeypatch):
    monkeypatch.delattr("os.O_TMPFILE")
    (folder := tmp_path / "stick").mkdir()
    home.run("backup", folder / "nightly")
    [made] = folder.iterdir()
    assert made.stat().st_mode & 0o777 == 0o600
    assert "a sound backup" in home.run("restore", made, "--check")
