import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.test import Client

from tests.backups.installations import disk_is_full
from tests.party import signed_in
from vtt.accounts.models import Person
from vtt.backups import daily, dump, temp_files, writer
from vtt.campaigns.models import Campaign
from vtt.core.zips import MB
from vtt.rooms.writes import writing as writing_to

PAGES = ("/", "/admin/", "/admin/backups/")


@pytest.fixture(autouse=True)
def _afresh(monkeypatch):
    monkeypatch.delenv("BEARPIT_BACKUP_DIR", raising=False)
    monkeypatch.setattr(daily, "_failure", None)


@pytest.fixture
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("BEARPIT_BACKUP_DIR", str(folder := tmp_path / "spare disk" / "bearpit"))
    return folder


def checked(home):
    """The names of its daily backups afterwards, the newest first."""
    with home.entered():
        daily.check()
        assert daily.failure() is None
        return [copy.path.name for copy in daily.copies()]


def age(path, **how_old):
    moment = time.time() - timedelta(**how_old).total_seconds()
    os.utime(path, (moment, moment))


def plant(folder, count, size=0):
    folder.mkdir(parents=True)
    for days in range(2, 2 + count):
        with (path := folder / f"daily-{days}.backup").open("wb") as file:
            file.truncate(size)
        age(path, days=days)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_one_is_made_when_a_day_has_passed_and_something_has_changed(
    database, home, original, empty, request
):
    if database == "postgresql":
        (home := empty(request.getfixturevalue("postgres_url"))).run("restore", original.backup)
    [first] = checked(home)
    path = home.folder / "backups" / first
    age(path, hours=25)
    with home.entered():
        SessionStore().create()
        with writing_to(Campaign.objects.first().room.key) as write:
            write.schedule("look-round", 60)
    assert checked(home) == [first]

    with home.entered():
        Person.objects.filter(is_host=True).update(username="Galya")
    age(path, hours=23)
    assert checked(home) == [first]
    age(path, hours=25)
    second, _ = checked(home)
    assert second != first
    (copy := empty()).run("restore", path.with_name(second))
    assert copy.contents() == home.contents()


def test_housekeeping_is_named_as_the_models_have_it():
    columns = {
        model._meta.db_table: {field.column for field in model._meta.concrete_fields}
        for model in apps.get_models()
    }
    assert columns.keys() >= dump.HOUSEKEEPING_TABLES
    assert all(names < columns[table] for table, names in dump.HOUSEKEEPING_COLUMNS.items())


def test_none_is_made_of_a_server_that_nobody_has_used(transactional_db, folder):
    daily.check()
    assert (daily.failure(), folder.exists()) == (None, False)


def test_they_can_be_switched_off(transactional_db, monkeypatch, settings):
    host = signed_in("Galina", is_host=True)
    monkeypatch.setenv("BEARPIT_BACKUP_DIR", "off")
    daily.check()
    assert not any(settings.DATA_DIR.glob("backups/daily-*"))
    assert "Daily backups are switched off" in host.get("/").text


def test_a_week_of_them_is_kept_and_nothing_else_is_touched(home, folder):
    plant(folder, 9)
    (folder / "mine.backup").touch()
    assert checked(home)[1:] == [f"daily-{days}.backup" for days in range(2, 8)]
    assert (folder / "mine.backup").exists()
    assert not home.kept()


def test_fewer_are_kept_where_they_would_take_over_a_quarter_of_the_free_disk(home, folder, monkeypatch):
    def usage(path):
        return SimpleNamespace(free=1200 * MB - sum(file.stat().st_size for file in folder.iterdir()))

    plant(folder, 6, size=100 * MB)
    monkeypatch.setattr(shutil, "disk_usage", usage)
    assert checked(home)[1:] == ["daily-2.backup", "daily-3.backup"]


def test_one_from_the_future_or_a_damaged_one_holds_up_nothing(home, folder):
    plant(folder, 1)
    age(folder / "daily-2.backup", days=-30)
    assert len(checked(home)) == len(checked(home)) == 2


def test_of_several_that_check_at_once_one_makes_it(transactional_db, folder):
    def check(_):
        daily.check()
        connection.close()

    signed_in("Galina", is_host=True)
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(check, range(3)))
    assert (len(list(folder.iterdir())), daily.failure()) == (1, None)


def test_it_leaves_room_for_play_and_spares_the_last_one(home, folder, monkeypatch):
    plant(folder, 2, size=50 * MB)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=99 * MB))
    with home.entered():
        daily.check()
        assert "the disk has 99 MB free" in daily.failure().cause
    assert [path.name for path in folder.iterdir()] == ["daily-2.backup"]


def test_a_folder_among_the_uploads_is_refused(home, monkeypatch):
    monkeypatch.setenv("BEARPIT_BACKUP_DIR", str(home.folder / "uploads" / "backups"))
    with home.entered():
        daily.check()
        assert "among the data" in daily.failure().cause


def test_the_host_alone_sees_the_latest_and_any_failure(transactional_db, folder, monkeypatch):
    host, others = signed_in("Galina", is_host=True), [signed_in("Yuri", is_gm=True), Client()]
    assert "will be made within the hour" in host.get("/").text
    with monkeypatch.context() as patch:
        patch.setattr(writer, "_copy_database", disk_is_full)
        daily.check()
    for page in PAGES:
        assert "No space left on device." in host.get(page).text
    for client in others:
        assert not any("backup" in client.get(page).text.lower() for page in PAGES[:2])
    daily.check()
    for page in PAGES:
        text = host.get(page).text
        assert "Latest daily backup" in text
        assert "No space" not in text
    assert next(folder.iterdir()).name in text


def test_what_a_killed_process_left_is_swept_but_not_what_is_in_use(home, folder):
    folder.mkdir(parents=True)
    old, new = folder / f"{temp_files.PREFIX}old", folder / f"{temp_files.PREFIX}new"
    old.mkdir()
    (old / "database.sqlite3").touch()
    age(old, hours=1)
    new.touch()
    checked(home)
    assert (old.exists(), new.exists()) == (False, True)
