"""What the commands that read scripts have in common."""

import json
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules.scripts.reading import Script, read_script
from rules.scripts.script import BadScript

Answer = tuple[dict[str, Any], Iterable[str]]  # as JSON, and in words


class ScriptCommand(BaseCommand):
    requires_system_checks = []

    def answer(self, script: Script) -> Answer:
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a script, in JSON")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")

    def handle(self, *args: str, **options: Any) -> None:
        # All are answered before any is printed, so that bad input leaves no half result.
        for path, (result, lines) in [(path, self._answer_file(path)) for path in options["files"]]:
            for line in [json.dumps(result)] if options["json"] else [f"== {path}", *lines]:
                self.stdout.write(line)

    def _answer_file(self, path: Path) -> Answer:
        try:
            return self.answer(read_script(path))
        except BadScript as error:
            raise CommandError(f"{path}: {error}", returncode=2) from error
