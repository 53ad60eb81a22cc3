import json
import re
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules.dice.grammar import plain
from rules.dice.notation import BadNotation, replay, roll
from rules.dice.sources import SecureDice
from rules.wording.dice import in_words
from rules.wording.lines import explain

_LEADING_MINUS = re.compile(r"^-(?=[-+]*(?:[0-9(\s]|[dдк][0-9%f]))", re.IGNORECASE)


def face_list(text: str) -> list[int]:
    faces = [face.strip() for face in plain(text).split(",")] if text.strip() else []
    for number, face in enumerate(faces, 1):
        if not re.fullmatch("[-+]?[0-9]{1,20}", face):
            raise ArgumentTypeError(f"face {number} is {face[:20]!r}; give whole numbers, as in 3,6,1")
    return [int(face) for face in faces]


class Command(BaseCommand):
    help = "Roll dice notation, such as 4d6kh3+2."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("expression", nargs="+", metavar="EXPRESSION", help="such as 2d6+1 or 4d6kh3")
        parser.add_argument("--faces", type=face_list, help="the dice to use, in order, such as 3,6,1")
        parser.add_argument("--json", action="store_true", help="print the roll's record as JSON")

    def run_from_argv(self, argv: list[str]) -> None:
        # argparse takes -1d6 and -1,0,1 for options, but not with a typographic minus, which means the same.
        super().run_from_argv([_LEADING_MINUS.sub("−", argument) for argument in argv])

    def handle(self, *args: str, **options: Any) -> None:
        text, faces = " ".join(options["expression"]), options["faces"]
        try:
            record = roll(text, SecureDice()) if faces is None else replay(text, faces)
        except BadNotation as mistake:
            raise CommandError(explain(mistake), returncode=2) from mistake
        self.stdout.write(json.dumps(record) if options["json"] else in_words(record))
