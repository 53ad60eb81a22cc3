import json
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from vtt.backups.errors import as_command_error
from vtt.backups.reader import Backup
from vtt.backups.rebuild import trial_restore
from vtt.backups.restore import restore


class Command(BaseCommand):
    help = "Check a backup, and make it this installation's data. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a file that `backup` wrote")
        parser.add_argument("--data", metavar="DIR", help="the data folder, as for serve")
        purpose = parser.add_mutually_exclusive_group()
        purpose.add_argument("--check", action="store_true", help="only check it; needs no database")
        purpose.add_argument("--overwrite", action="store_true", help="replace the data, keeping a copy")
        parser.add_argument("--json", action="store_true", help="print what the backup holds")

    def handle(self, *args: str, **options: Any) -> None:
        path, copy = options["file"], None
        with as_command_error(f"Can't restore {path}"), path.open("rb") as file:
            backup = Backup(file)
            if options["check"]:
                backup.check_sums(folder := Path(tempfile.gettempdir()))
                with trial_restore(backup, folder):
                    pass
            else:
                copy = restore(backup, options["overwrite"])
        manifest = backup.manifest
        made = f"{manifest.made:%Y-%m-%d %H:%M %Z}"
        if options["json"]:
            told = manifest.model_dump(mode="json", include={"version", "made", "migrations"})
            done = {"restored": not options["check"], "kept": copy and str(copy)}
            self.stdout.write(json.dumps(told | {"uploads": len(manifest.uploads)} | done))
        elif options["check"]:
            self.stdout.write(f"{path} is a sound backup, made {made}.")
        else:
            self.stdout.write(f"Restored the backup of {made} into {settings.DATA_DIR}")
            if copy:
                self.stdout.write(f"What was there is kept in {copy}")
