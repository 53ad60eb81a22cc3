from typing import Any

from django.core.management import CommandParser, call_command
from django.core.management.commands import makemessages

SOURCES = ("rules", "templates", "vtt")
# The classes that mark a string for translation, and which of their arguments it is.
KEYWORDS = {"Term": 1, "Refusal": 2, "BadNotation": 2, "Forbidden": 2, "TooFast": 2}


class Command(makemessages.Command):
    help = "Update every translation's catalogue from the source, and compile it. Run it in the checkout."
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]
    xgettext_options = [
        *makemessages.Command.xgettext_options,
        *(f"--keyword={name}:{argument}" for name, argument in KEYWORDS.items()),
    ]

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        # Without line numbers or wrapping, a catalogue changes only when the words do.
        parser.set_defaults(add_location="file", no_wrap=True, no_obsolete=True)
        parser.set_defaults(ignore_patterns=["migrations"], extensions=["html", "py"])

    def find_files(self, root: str) -> list[Any]:
        find = super().find_files
        return [file for folder in SOURCES for file in find(f"{root}/{folder}")]

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options | {"all": not options["locale"]})
        # Only LOCALE_PATHS: it would otherwise compile every catalogue in .venv too.
        call_command("compilemessages", ignore=["*"], verbosity=options["verbosity"], stdout=self.stdout)
