"""Data folders of a test's own, each with a database, for this process to work on in turn."""

import errno
import sqlite3
from contextlib import closing, contextmanager, suppress
from io import StringIO
from pathlib import Path

import dj_database_url
import pytest
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connections
from django.db.utils import ConnectionHandler
from django.test import override_settings

from vtt.server import config, data_folder
from vtt.uploads import storage

FIXTURES = Path(__file__).parents[1] / "fixtures"


def disk_is_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def held_open(process, folder):
    """The sizes of the files in `folder` that a process has open, with a name or without."""
    sizes = []
    for link in Path(f"/proc/{process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            if link.readlink().parent == folder:
                sizes.append(link.stat().st_size)
    return sizes


class Installation:
    def __init__(self, folder, url=None):
        self.folder, self.url = folder, url
        self.sqlite = folder / data_folder.DATABASE_FILE

    @contextmanager
    def entered(self):
        """Inside, Django's database, storage and key are this installation's."""
        # Without the pool, of which Django keeps one for each alias.
        described = (
            {"default": dj_database_url.parse(self.url)} if self.url else config.databases("", self.sqlite)
        )
        usual, own = connections["default"], ConnectionHandler(described)["default"]
        places = {"DATA_DIR": self.folder, "MEDIA_ROOT": self.folder / "uploads"}
        connections["default"] = own
        ContentType.objects.clear_cache()
        try:
            with override_settings(SECRET_KEY=data_folder.secret_key(self.folder), **places):
                yield self
        finally:
            own.close()
            connections["default"] = usual
            ContentType.objects.clear_cache()

    def run(self, *arguments):
        """What the command prints."""
        with self.entered():
            call_command(*map(str, arguments), stdout=(printed := StringIO()))
        return printed.getvalue()

    def refuses(self, *arguments):
        with pytest.raises(CommandError) as caught:
            self.run(*arguments)
        assert caught.value.returncode == 2
        [line] = str(caught.value).splitlines()
        return line

    def contents(self):
        """Every row as the models read it, every upload, and the key."""
        with self.entered():
            rows = {
                model._meta.label: [_plain(row) for row in model._base_manager.order_by("pk").values()]
                for model in apps.get_models(include_auto_created=True)
            }
            files = {name: _read(name) for name in storage.names()}
        return rows | files | {"key": (self.folder / data_folder.KEY_FILE).read_text()}

    def tamper(self, script):
        with closing(sqlite3.connect(self.sqlite)) as database:
            database.executescript(script)

    def kept(self):
        return sorted((self.folder / "backups").glob("*"))


def _plain(row):
    return {name: bytes(value) if isinstance(value, memoryview) else value for name, value in row.items()}


def _read(name):
    with default_storage.open(name) as file:
        return file.read()
