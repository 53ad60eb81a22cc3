import json
import os
import zipfile
from contextlib import closing
from io import BytesIO

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.test import Client
from django.urls import reverse

from tests.backups.installations import disk_is_full
from tests.downloads import saved
from tests.party import signed_in
from vtt.backups import dump, writer
from vtt.backups.reader import Backup
from vtt.campaigns import pictures
from vtt.campaigns.models import Handout
from vtt.maps.importer.pictures import sweep
from vtt.maps.models import Map
from vtt.uploads import storage


def test_a_backup_is_private_and_holds_no_other_backup_nor_any_draft(home, original):
    (home.folder / "uploads" / "pictures" / ".draft").touch()
    home.run("backup", home.folder / "backups" / "first")
    told = json.loads(home.run("backup", second := home.folder / "second", "--json"))
    assert told == {"file": str(second), "bytes": second.stat().st_size}
    assert os.name != "posix" or second.stat().st_mode & 0o777 == 0o600
    with zipfile.ZipFile(second) as made, zipfile.ZipFile(original.backup) as plain:
        assert made.namelist() == plain.namelist()


def test_a_file_is_replaced_only_when_told(home, tmp_path):
    (file := tmp_path / "diary").write_text("Dear diary")
    assert "--overwrite" in home.refuses("backup", file)
    with home.entered(), pytest.raises(FileExistsError):
        writer.write(file)  # as if it had appeared meanwhile
    assert file.read_text() == "Dear diary"
    home.run("backup", file, "--overwrite")
    assert zipfile.is_zipfile(file)


def test_places_that_will_not_do(home, empty, tmp_path):
    before = home.contents()
    assert "is a folder" in home.refuses("backup", tmp_path)
    assert "no folder" in home.refuses("backup", tmp_path / "nowhere" / "file")
    for name in ("uploads/file", "bearpit.sqlite3", "secret_key"):
        assert "among the data" in home.refuses("backup", home.folder / name, "--overwrite")
    assert home.contents() == before
    assert "There is no data" in (nothing := empty()).refuses("backup", tmp_path / "file")
    assert not nothing.folder.exists()


def test_a_full_disk_leaves_no_half_file_and_spares_the_last_backup(home, tmp_path, monkeypatch):
    (folder := tmp_path / "stick").mkdir()
    (folder / "nightly").write_text("yesterday's")
    monkeypatch.setattr(os, "fsync", disk_is_full)
    assert "No space left" in home.refuses("backup", folder / "nightly", "--overwrite")
    assert [path.read_text() for path in folder.iterdir()] == ["yesterday's"]


def test_pictures_deleted_meanwhile_are_in_it_and_go_afterwards(home, tmp_path):
    with home.entered(), closing(writer.stream(tmp_path)) as pieces:
        uploads, handout = list(storage.names()), Handout.objects.get(title="Two colours")
        next(pieces)
        Map.objects.all().delete()
        handout.delete()
        sweep()
        pictures.delete_unused([handout.picture])
        default_storage.save("pictures/late", ContentFile(b"for no row in the backup"))
        assert Backup(BytesIO(b"".join(pieces))).manifest.uploads == uploads
        sweep()
        pictures.delete_unused([])
        assert list(storage.names()) == ["pictures/late"]


def test_every_table_and_kind_of_column_is_one_that_a_backup_can_carry():
    """Anything else is spelled differently by SQLite and PostgreSQL: teach `copying` first."""
    models = apps.get_models(include_auto_created=True)
    tables = sorted(model._meta.db_table for model in models)
    assert dump.own_tables(tables, apps.app_configs) == tables
    kinds = {field.get_internal_type() for model in models for field in model._meta.concrete_fields}
    carried = (
        "Auto",
        "Binary",
        "Boolean",
        "Char",
        "Date",
        "DateTime",
        "Float",
        "Integer",
        "JSON",
        "OneToOne",
    )
    assert {kind for kind in kinds if not kind.removesuffix("Field").endswith(carried)} <= {
        *("ForeignKey", "SlugField", "TextField")
    }


def test_the_host_downloads_one(transactional_db, tmp_path, settings):
    host = signed_in("Galina", is_host=True)
    assert reverse("backups") in host.get(reverse("admin:index")).text
    assert "Download a backup" in host.get(reverse("backups")).text
    response = host.post(reverse("backups"))
    assert response["Content-Disposition"].endswith('.backup"')
    backup = Backup(BytesIO(saved(response)))
    assert backup.key() == settings.SECRET_KEY
    with backup.opened_database(tmp_path) as database:
        assert ("Galina",) in database.execute("SELECT username FROM accounts_person").fetchall()
    assert not any((settings.DATA_DIR / "backups").iterdir())


def test_a_download_that_fails_says_why(db, monkeypatch):
    monkeypatch.setattr(writer, "_copy_database", disk_is_full)
    page = signed_in("Galina", is_host=True).post(reverse("backups"), follow=True)
    assert "could not be made: No space left on device." in page.text


def test_nobody_else_does(db):
    gm = signed_in("Yuri", is_gm=True)
    assert reverse("backups") not in gm.get(reverse("admin:index")).text
    for client, status in ((gm, 403), (signed_in("Guest"), 302), (Client(), 302)):
        assert client.get(reverse("backups")).status_code == status
        assert client.post(reverse("backups")).status_code == status
