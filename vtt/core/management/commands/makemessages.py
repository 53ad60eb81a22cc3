import shutil
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import BaseCommand, CommandError

from vtt.core import catalogues


class Command(BaseCommand):
    """In place of Django's, which knows nothing of refusals."""

    help = "Bring every translation's catalogue up to date with the source, and compile it."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if missing := [program for program in catalogues.PROGRAMS if not shutil.which(program)]:
            raise CommandError(f"This needs GNU gettext, and `{missing[0]}` is not on PATH.")
        try:
            with TemporaryDirectory() as folder:
                template = Path(folder, "django.pot")
                catalogues.extract(template)
                for po in sorted(catalogues.LOCALES.glob("*/LC_MESSAGES/django.po")):
                    catalogues.update(po, template)
                    self.stdout.write(f"Updated and compiled {po.relative_to(catalogues.ROOT)}")
        except CalledProcessError as error:
            raise CommandError(error.stderr.strip()) from error
