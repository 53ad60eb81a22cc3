import json
import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection
from django.template.defaultfilters import filesizeformat

from rules.refusal import Refusal
from vtt.backups import live_db, writer
from vtt.backups.errors import as_command_error
from vtt.server import data_folder


class Command(BaseCommand):
    help = "Write the database, the uploads and the secret key to one file. Games may go on meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="where to write it")
        parser.add_argument("--data", metavar="DIR", help="the data folder, as for serve")
        parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")
        parser.add_argument("--json", action="store_true", help="print the file's name and size")

    def handle(self, *args: str, **options: Any) -> None:
        path = options["file"]
        with as_command_error(f"Can't back up to {path}"):
            _check_destination(path, options["overwrite"])
            live_db.check_connection()
            _check_for_data()
            with live_db.shared_lock():
                # Read again, since a restore may have just ended.
                settings.SECRET_KEY = data_folder.secret_key(settings.DATA_DIR)
                writer.write(path, options["overwrite"])
            size = path.stat().st_size
        if options["json"]:
            self.stdout.write(json.dumps({"file": str(path), "bytes": size}))
        else:
            roughly = filesizeformat(size).replace("\N{NO-BREAK SPACE}", " ")
            self.stdout.write(f"Backed up to {path} ({roughly}). It holds every secret: keep it safe.")


def _check_destination(path: Path, overwrite: bool) -> None:
    data, place = settings.DATA_DIR.resolve(), path.resolve()
    if path.is_dir():
        raise Refusal("a_folder", "That is a folder. Give the name of a file.")
    if not path.parent.is_dir():
        raise Refusal("no_folder", "There is no folder %(folder)s.", folder=path.parent)
    is_data = place.parent == data and place.name.startswith(
        (data_folder.DATABASE_FILE, data_folder.KEY_FILE)
    )
    if is_data or place.is_relative_to(Path(settings.MEDIA_ROOT).resolve()):
        raise Refusal("in_the_data", "That is among the data itself. Choose another place.")
    if path.exists() and not path.is_file():
        raise Refusal("not_a_file", "That is not an ordinary file.")
    if os.path.lexists(path) and not overwrite:
        raise Refusal("exists", "That file exists. Choose another name, or add --overwrite.")


def _check_for_data() -> None:
    folder = settings.DATA_DIR
    is_there = data_folder.has_sqlite(folder) if connection.vendor == "sqlite" else folder.is_dir()
    if not (is_there and live_db.applied_migrations()):
        raise Refusal(
            "no_data", "There is no data at %(data)s. Give --data, or set BEARPIT_DATA.", data=folder
        )
