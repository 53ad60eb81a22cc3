"""The `bearpit` command: Django's own, with one plain message for bad input."""

import argparse
import contextlib
import io
import os
import sys
from difflib import get_close_matches
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, ManagementUtility, get_commands
from django.db import OperationalError, ProgrammingError

from vtt import __version__
from vtt.backups import live_db
from vtt.core import process_pool
from vtt.server import config, run_tests
from vtt.server.addresses import parse_public_url
from vtt.server.help_text import is_ours, overview

VERSION = f"Bearpit {__version__}"
DJANGOS_OPTIONS = {
    "--force-color",
    "--no-color",
    "--pythonpath",
    "--settings",
    "--skip-checks",
    "--traceback",
    "--verbosity",
    "--version",
}


def main() -> None:
    arguments = sys.argv[1:]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a legacy code page may lack a name's letters
    match arguments:
        case ["--version" | "version", *_]:
            print(VERSION)
            return
        case ["help", "test"]:
            print(run_tests.SUMMARY)
            return
        case ["test", *for_pytest]:
            run_tests.run(for_pytest)
        case ["runserver", *_]:  # Django's would start, and then have no database and no sockets
            _stop("Bearpit's server is started with `serve`.")
    if arguments[:1] in (["serve"], ["backup"], ["restore"]):
        _pass_to_the_settings(arguments[1:])
    try:
        config.public_url()
    except argparse.ArgumentTypeError as error:
        _stop(f"{config.PUBLIC_URL_VARIABLE}: {error}")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy sets memory aside for every core
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vtt.settings")
    try:
        _Utility(sys.argv).execute()
    except CommandError as error:
        _stop(str(error), error.returncode)
    except (OperationalError, ProgrammingError):
        if not settings.DATA_DIR.is_dir():
            _stop(f"There is no data folder at {settings.DATA_DIR}. Run `serve` first, or set BEARPIT_DATA.")
        if live_db.needs_migrating():
            _stop(f"The data at {settings.DATA_DIR} is empty or from an older Bearpit. Run `serve` first.")
        raise
    except MemoryError:
        _stop("That ran into this computer's limit of memory. Try a smaller file.")
    except KeyboardInterrupt:
        process_pool.close()
        sys.exit(130)


def _pass_to_the_settings(arguments: list[str]) -> None:
    """Turn options into environment variables: Django loads settings before a command sees its options."""
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    parser.add_argument("--data")
    parser.add_argument("--public-url", type=parse_public_url)
    with contextlib.suppress(argparse.ArgumentError):  # the command's own parser reports it
        given = parser.parse_known_args(arguments)[0]
        if given.data:
            os.environ["BEARPIT_DATA"] = given.data
        if given.public_url:
            os.environ[config.PUBLIC_URL_VARIABLE] = given.public_url


def _stop(message: str, status: int = 2) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)


class _Utility(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only:
            return super().main_help_text(commands_only)
        if self.settings_exception:
            raise self.settings_exception
        return overview(self.prog_name)

    def fetch_command(self, subcommand: str) -> BaseCommand:
        if subcommand not in get_commands():
            guesses = get_close_matches(subcommand, get_commands(), n=1)
            advice = f"Did you mean `{guesses[0]}`?" if guesses else f"`{self.prog_name} help` lists them."
            _stop(f"There is no command `{subcommand}`. {advice}")
        command = super().fetch_command(subcommand)
        command.get_version = lambda: VERSION  # type: ignore[method-assign]
        if is_ours(subcommand):
            command.suppressed_base_arguments = DJANGOS_OPTIONS
        create_parser = command.create_parser

        def create_plain_parser(prog_name: str, subcommand: str, **options: Any) -> CommandParser:
            parser = create_parser(prog_name, subcommand, **options)
            parser.error = lambda message: _stop(f"{subcommand}: {message}")  # type: ignore[method-assign]
            # Lets a CommandError through to main(), which prints it without the name of its class.
            parser.set_defaults(traceback=True)
            return parser

        command.create_parser = create_plain_parser  # type: ignore[method-assign]
        return command
