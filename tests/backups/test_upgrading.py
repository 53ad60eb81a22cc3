import os
import zipfile
from contextlib import ExitStack

import pytest
from django.contrib.sessions.models import Session

from rules.refusal import Refusal
from tests.backups.installations import Installation, disk_is_full
from vtt.backups import automatic, live_db
from vtt.backups.reader import Backup
from vtt.backups.upgrade import open_data

WOLVES = "INSERT INTO django_migrations (app, name, applied) VALUES ('rooms', '0999_wolves', '2030-01-01')"


def start(home):
    """What a server says as it starts."""
    with home.entered(), ExitStack() as held_locks:
        open_data(held_locks, (said := []).append)
    return "".join(said)


@pytest.fixture
def older(home):
    home.run("migrate", "sessions", "zero")
    return home


def test_it_backs_up_before_it_migrates_and_only_then(older):
    said = start(older)
    [copy] = older.kept()
    assert str(copy) in said
    with copy.open("rb") as file:
        manifest = Backup(file).manifest
    assert manifest.uploads
    with older.entered():
        assert set(live_db.applied_migrations()) - set(manifest.migrations) == {"sessions.0001_initial"}
        assert not Session.objects.exists()
    assert (start(older), older.kept()) == ("", [copy])


def test_it_migrates_neither_under_a_running_server_nor_without_a_backup(older, monkeypatch):
    with older.entered(), live_db.shared_lock(), pytest.raises(Refusal, match="older server"):
        start(older)
    monkeypatch.setattr(os, "fsync", disk_is_full)
    with pytest.raises(OSError, match="No space"):
        start(older)
    with older.entered():
        assert live_db.needs_migrating()


def test_few_are_kept_and_an_upgrade_that_keeps_failing_pushes_out_none(home):
    with home.entered():
        for year in range(2001, 2006):
            (automatic.folder() / f"before-upgrade-{year}.backup").touch()
        (automatic.folder() / "mine.backup").touch()
        *_, latest = (automatic.before_upgrade() for _ in range(3))
    assert [path.name for path in home.kept()] == [
        *("before-upgrade-2004.backup", "before-upgrade-2005.backup", latest.name, "mine.backup")
    ]


def test_newer_data_is_refused_and_the_way_back_keeps_it(home, original):
    home.tamper(WOLVES)
    with pytest.raises(Refusal, match=r"newer Bearpit \(rooms.0999_wolves\)"):
        start(home)
    home.run("restore", original.backup, "--overwrite")
    assert start(home) == ""
    with zipfile.ZipFile(*home.kept()) as copy:
        assert b"rooms.0999_wolves" in copy.read("manifest.json")


def test_an_empty_database_is_refused_beside_another_ones_folder(home, postgres_url):
    with pytest.raises(Refusal, match="Check DATABASE_URL"):
        start(Installation(home.folder, postgres_url))
    home.sqlite.unlink()
    with pytest.raises(Refusal, match="Check DATABASE_URL"):
        start(home)


def test_a_postgresql_that_refuses_says_why(home, postgres_url, original, tmp_path):
    lost = Installation(home.folder, f"{postgres_url}_misspelt")
    assert "does not exist" in lost.refuses("backup", tmp_path / "file")
    assert "does not exist" in lost.refuses("restore", original.backup)
