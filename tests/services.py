"""PostgreSQL, PgBouncer and Redis servers of the tests' own, on loopback."""

import atexit
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from functools import cache
from itertools import count
from pathlib import Path

import psycopg
import pytest
import redis

PATIENCE_SECONDS = 60


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def find(program):
    """Debian keeps servers off an ordinary user's PATH."""
    elsewhere = ["/usr/sbin", *sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)]
    return shutil.which(program) or shutil.which(program, path=os.pathsep.join(elsewhere))


def need(program):
    """The program's path. Without it a test is skipped, except in CI, where it fails."""
    if path := find(program):
        return path
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"{program} is not installed.")


class Service:
    """`stop()`, `kill()` and `start()` keep the port and the data. `close()` removes all trace of it."""

    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="bearpit-service-"))
        self.process = None
        self._as_user = {}

    def _not_as_root(self):
        """For a server that refuses to run as root."""
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            shutil.chown(self.folder, "nobody")
            self._as_user = {"user": "nobody"}

    def start(self):
        log = self.folder / "log.txt"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self._command(), cwd=self.folder, stdout=output, stderr=output, **self._as_user
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"{type(self).__name__} did not start:\n{log.read_text()}")
            time.sleep(0.02)
        return self

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        if self.process:
            self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.close()


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def _command(self):
        return [need("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


class Postgres(Service):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave

    def __init__(self):
        initdb = need("initdb")
        super().__init__()
        self._numbers = count(1)
        self._not_as_root()
        options = ["--auth=trust", "--username=bearpit", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run(
            [initdb, *options, "data"], cwd=self.folder, check=True, capture_output=True, **self._as_user
        )

    def url_of(self, database):
        return f"postgresql://bearpit@127.0.0.1:{self.port}/{database}"

    def new_database(self, like=None):
        """The URL of an empty database, or of a copy of the one at the URL `like`."""
        name, template = f"bearpit{next(self._numbers)}", like.rpartition("/")[2] if like else "template0"
        with psycopg.connect(self.url_of("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url_of(name)

    def _command(self):
        return [need("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]

    def _answers(self):
        try:
            psycopg.connect(self.url_of("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True


class PgBouncer(Service):
    def __init__(self, postgres, mode):
        self._program = need("pgbouncer")
        super().__init__()
        self._not_as_root()
        self._behind = postgres.port
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=bearpit\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {mode}\n"
        )

    def stop(self):
        self.kill()  # which signal ends it without waiting for its clients differs between versions

    def before(self, url):
        return url.replace(f":{self._behind}/", f":{self.port}/")

    def _command(self):
        return [self._program, "pgbouncer.ini"]


@cache
def shared(kind):
    """One for all of this process's tests."""
    service = kind()
    atexit.register(service.close)
    return service.start()
