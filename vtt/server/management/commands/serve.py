import errno
import socket
import sys
from contextlib import ExitStack
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection, connections
from django.utils.module_loading import import_string

from vtt.accounts.links import host_link
from vtt.backups import daily, live_db
from vtt.backups.errors import as_command_error
from vtt.backups.upgrade import open_data
from vtt.core import locks
from vtt.rooms.deadlines import start_clock
from vtt.server import data_folder, process_setup
from vtt.server.addresses import Addresses, lan_addresses, parse_host, parse_port, parse_public_url
from vtt.server.banner import greeting
from vtt.uploads.store import sweep


class Command(BaseCommand):
    help = "Run the server, making its data folder and database if need be."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "--host",
            type=parse_host,
            default="127.0.0.1",
            metavar="ADDRESS",
            help="Where to listen. The default, 127.0.0.1, is this computer alone; 0.0.0.0 lets in others.",
        )
        add("--port", type=parse_port, default=8000, help="The default is 8000.")
        # vtt.cli has already turned these two into environment variables, for the settings.
        add("--data", metavar="DIR", help="The data folder. The default is BEARPIT_DATA, else your own.")
        add(
            "--public-url",
            type=parse_public_url,
            metavar="URL",
            help="The address that friends open, if they come through a tunnel or proxy, such as "
            "https://bears.example.org. The default is BEARPIT_PUBLIC_URL.",
        )

    def handle(self, *args: str, **options: Any) -> None:
        with ExitStack() as held_locks:
            self._serve(options, held_locks)

    def _serve(self, options: dict[str, Any], held_locks: ExitStack) -> None:
        host = options["host"]
        addresses = Addresses(host, options["port"], settings.PUBLIC_URL, lan_addresses(host))
        _try_port(addresses)
        link = _prepare_data(held_locks)
        # The application reads some settings once, so it must be imported after this.
        settings.PUBLIC_URL = addresses.friends_url
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *addresses.allowed_hosts]
        text = greeting(addresses, settings.DATA_DIR, link, sys.stdout.encoding)

        process_setup.before_serving()
        from vtt.server import asgi_server

        application = import_string(settings.ASGI_APPLICATION)

        def ready() -> None:
            start_clock()
            daily.start()
            process_setup.once_loaded()
            print(text, flush=True)

        if failure := asgi_server.run(application, str(host), addresses.port, ready):
            raise _cannot_listen(addresses, failure)


def _try_port(addresses: Addresses) -> None:
    family = socket.AF_INET6 if addresses.host.version == 6 else socket.AF_INET
    try:
        socket.create_server((str(addresses.host), addresses.port), family=family).close()
    except OSError as error:
        raise _cannot_listen(addresses, error) from error


def _cannot_listen(addresses: Addresses, error: OSError) -> CommandError:
    host, port = addresses.host, addresses.port
    messages = {
        errno.EADDRINUSE: f"Port {port} is in use. Stop the program using it, or choose another with --port.",
        errno.EACCES: f"Port {port} is reserved. Choose another, above 1023, with --port.",
        errno.EADDRNOTAVAIL: f"{host} is not an address of this computer. Try --host 0.0.0.0.",
    }
    otherwise = f"Can't listen on {host}, port {port}: {error.strerror}."
    return CommandError(messages.get(error.errno or 0, otherwise), returncode=2)


def _prepare_data(held_locks: ExitStack) -> str | None:
    """Bring the data up to date, and return the host's one-time link if it is still needed."""
    place = f"{settings.DATA_DIR} as the data folder"
    try:
        with as_command_error(f"Can't use {place}"):
            data_folder.make(settings.DATA_DIR)
        if connection.vendor != "sqlite":
            place += ", with the database of DATABASE_URL"
        with as_command_error(f"Can't use {place}"), live_db.startup_lock():
            if connection.vendor == "sqlite" and not held_locks.enter_context(
                locks.exclusive_if_free("serving")
            ):
                raise CommandError(
                    f"Another Bearpit is serving {settings.DATA_DIR}. Stop it, or choose other --data. "
                    "Several processes need PostgreSQL and Redis: see docs/scaling.md.",
                    returncode=2,
                )
            open_data(held_locks, partial(print, flush=True))
            sweep()
            return host_link()
    finally:
        connections.close_all()
