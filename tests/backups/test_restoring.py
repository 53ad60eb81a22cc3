import hashlib
import json
import os
import shutil
import sqlite3
import zipfile
from contextlib import closing
from types import SimpleNamespace

import psycopg
import pytest
from django.contrib.sessions.models import Session
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from tests.backups.installations import FIXTURES, Installation, disk_is_full
from vtt.accounts.models import Person
from vtt.backups import live_db, rebuild
from vtt.maps.models import Map
from vtt.rooms.models import Entry

AWKWARD = {"text": "tab\t line\n \\N \\. ‮🐻 '\"", "numbers": [2**53 + 1, 0.1, -0.5], "none": None, "": {}}


def carry_on(home):
    """Change a row, the uploads and the key."""
    with home.entered():
        Person.objects.create(username="Latecomer")
        default_storage.save("maps/late/tile", ContentFile(b"late"))
    (home.folder / "secret_key").write_text("another key")
    return home.contents()


def test_to_postgresql_and_back_nothing_changes(home, empty, postgres_url, tmp_path):
    with home.entered():
        Entry.objects.filter(number=1).update(args=AWKWARD, at="2026-10-25 00:30:00.000001+02:00")
        Map.objects.update(grid_x=1 / 3, explored=bytes(range(256)))
        last_id = (gone := Person.objects.create(username="Gone")).pk
        gone.delete()
    before = home.contents()
    assert before["sessions.Session"]
    with psycopg.connect(postgres_url) as other:
        other.execute("CREATE TABLE shopping AS SELECT 'honey' AS item")

    home.run("backup", tmp_path / "out")
    moved = Installation(home.folder, postgres_url)
    moved.run("restore", tmp_path / "out")
    assert moved.contents() == before
    assert not home.sqlite.exists()
    assert "--overwrite" in moved.refuses("restore", tmp_path / "out")
    with moved.entered():
        assert Person.objects.create(username="Next").pk == last_id + 1
        Person.objects.get(username="Next").delete()

    moved.run("backup", tmp_path / "back")
    (back := empty()).run("restore", tmp_path / "back")
    assert back.contents() == before
    with back.entered():
        assert Person.objects.create(username="Next").pk == last_id + 2

    # A row that only SQLite would take is found after the old tables have been dropped.
    back.tamper("UPDATE rooms_entry SET author = hex(randomblob(50))")
    back.run("backup", tmp_path / "unfit")
    later = carry_on(moved)
    assert "rooms_entry" in moved.refuses("restore", tmp_path / "unfit", "--overwrite")
    assert moved.contents() == later

    moved.run("restore", tmp_path / "out", "--overwrite")
    assert moved.contents() == before
    with psycopg.connect(postgres_url) as other:
        assert other.execute("SELECT item FROM shopping").fetchall() == [("honey",)]


def test_data_is_replaced_only_when_told_and_can_be_had_back(home, original):
    later = carry_on(home)
    assert "--overwrite" in home.refuses("restore", original.backup)
    assert home.contents() == later
    told = json.loads(home.run("restore", original.backup, "--overwrite", "--json"))
    assert home.contents() == original.contents()
    assert not (home.folder / "uploads" / "maps" / "late").exists()
    assert os.name != "posix" or (home.folder / "secret_key").stat().st_mode & 0o777 == 0o600
    home.run("restore", told["kept"], "--overwrite")
    assert home.contents() == later


def test_a_ruined_database_is_set_aside(home, original):
    home.sqlite.write_text("Dear diary, " * 100)
    home.run("restore", original.backup, "--overwrite")
    assert home.contents() == original.contents()
    [aside] = home.kept()
    assert (aside / "bearpit.sqlite3").read_text() == "Dear diary, " * 100
    assert any(aside.glob("uploads/pictures/*.webp"))


def test_a_failure_at_the_last_step_loses_nothing(home, original, monkeypatch):
    shutil.rmtree(home.folder / "uploads" / "pictures")
    later = carry_on(home)
    monkeypatch.setattr(rebuild, "install", disk_is_full)
    assert "No space left" in home.refuses("restore", original.backup, "--overwrite")
    assert home.contents() == later


def test_it_needs_room_and_the_data_to_itself(home, original, monkeypatch):
    with home.entered(), live_db.shared_lock():
        assert "Stop it first" in home.refuses("restore", original.backup, "--overwrite")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    assert "0 MB free" in home.refuses("restore", original.backup, "--overwrite")
    assert not home.kept()


def test_an_older_backup_comes_through_the_migrations(home, empty, tmp_path):
    home.run("migrate", "sessions", "zero")
    home.run("backup", tmp_path / "old")
    (new := empty()).run("restore", tmp_path / "old")
    with new.entered():
        assert not Session.objects.exists()
        assert Person.objects.get(is_host=True).username == "Galina"


def test_checking_writes_nothing(original, empty):
    nowhere = empty("postgresql://nobody@127.0.0.1/never-asked")
    told = json.loads(nowhere.run("restore", original.backup, "--check", "--json"))
    assert (told["restored"], told["version"]) == (False, 1)
    assert told["uploads"] == sum(path.is_file() for path in original.folder.glob("uploads/**/*"))
    assert not nowhere.folder.exists()


class Forgery:
    """A backup taken apart. `put` keeps the manifest in step, as a careless tool would not."""

    def __init__(self, source, folder):
        with zipfile.ZipFile(source) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
        self.manifest = json.loads(self.files.pop("manifest.json"))
        self.picture = next(name for name in self.files if name.startswith("uploads/pictures/"))
        self.folder = folder

    def put(self, name, data):
        self.files[name] = data
        self.manifest["files"][name] = {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()}

    def sql(self, script):
        (file := self.folder / "forged.sqlite3").write_bytes(self.files["database.sqlite3"])
        with closing(sqlite3.connect(file)) as database:
            database.executescript(script)
        self.put("database.sqlite3", file.read_bytes())

    def save(self):
        with zipfile.ZipFile(path := self.folder / "forged", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in {**self.files, "manifest.json": json.dumps(self.manifest)}.items():
                archive.writestr(name, data)
        return path


VIEW = "DROP TABLE django_session; CREATE VIEW django_session AS SELECT 1"
FORGERIES = {
    "changed": (lambda f: f.files.update({f.picture: f.files[f.picture][::-1]}), "webp' is not as it was"),
    "lost": (lambda f: f.files.pop(f.picture), "has lost 'uploads/pictures/"),
    "added": (lambda f: f.files.update({"uploads/extra": b""}), "'uploads/extra' has no place"),
    "upwards": (lambda f: f.put("uploads/../../escaped", b"x"), "has no place"),
    "absolute": (lambda f: f.put("uploads//escaped", b"x"), "has no place"),
    "drive": (lambda f: f.put("uploads/C:escaped", b"x"), "has no place"),
    "bomb": (lambda f: f.files.update({f.picture: bytes(2**24)}), "is not as it was"),
    "manifest bomb": (lambda f: f.manifest.update(padding=" " * 2**24), "'manifest.json' is not as"),
    "newer format": (lambda f: f.manifest.update(version=2, files=None), "newer Bearpit"),
    "newer tables": (lambda f: f.manifest["migrations"].append("rooms.0999_wolves"), "rooms.0999_wolves"),
    "another's manifest": (lambda f: f.manifest.pop("format"), "not a Bearpit backup"),
    "no key": (lambda f: f.put("secret_key", b" "), "'secret_key' is not as"),
    "no database": (lambda f: f.put("database.sqlite3", b"Dear diary" * 99), "'database.sqlite3' is not"),
    "orphans": (lambda f: f.sql("DELETE FROM rooms_room"), "'database.sqlite3' is not"),
    "view": (lambda f: f.sql(VIEW), "'database.sqlite3' is not"),
    "lost table": (lambda f: f.sql("DROP TABLE django_session"), "django_session doesn't match"),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_bad_backup_is_refused_before_anything_is_touched(name, home, original, tmp_path):
    forge, words = FORGERIES[name]
    forge(forgery := Forgery(original.backup, tmp_path))
    later = carry_on(home)
    assert words in home.refuses("restore", forgery.save(), "--overwrite")
    assert home.contents() == later
    assert not home.kept()
    assert not any(tmp_path.glob("**/*escaped"))


def test_files_that_are_no_backup(original, empty, tmp_path):
    nowhere, file, whole = empty(), tmp_path / "file", original.backup.read_bytes()
    assert "No such file" in nowhere.refuses("restore", file)
    assert "one campaign" in nowhere.refuses("restore", FIXTURES / "campaign-1.bearpit.zip")
    for data, words in ((b"", "not a Bearpit"), (b"Dear diary", "not a Bearpit"), (whole[:-99], "cut off")):
        file.write_bytes(data)
        assert words in nowhere.refuses("restore", file)
    assert not nowhere.folder.exists()
