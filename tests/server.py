"""A real `manage.py serve`, in a process of its own."""

import os
import re
import signal
import subprocess
import sys
import time

from tests.loaded_dice import Cup
from tests.services import free_port
from vtt.server.bootstrap import ROOT

MANAGE = [sys.executable, str(ROOT / "manage.py")]
SERVE = (*MANAGE, "serve")
PATIENCE_SECONDS = 60

# A suite started in the background ignores Ctrl-C, and its servers would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def environment(**variables):
    """The environment of a user's shell, without the settings that pytest-django names in ours."""
    inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    return inherited | {"PYTHONUTF8": "1"} | {name: str(value) for name, value in variables.items()}


class Server:
    """Keeps its data and its output in `folder`. With `settings=None` it runs just as a user's would."""

    def __init__(
        self,
        folder,
        *arguments,
        name="127.0.0.1",
        settings="tests.server_settings",
        command=SERVE,
        **variables,
    ):
        self.data = folder / "data"
        self.port = free_port()
        self.url = f"http://{name}:{self.port}"
        self.direct_url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._command = [*command, "--port", str(self.port), "--data", str(self.data), *arguments]
        self._environment = environment(**variables)
        self.backing = {name: variables[name] for name in variables.keys() & {"DATABASE_URL", "REDIS_URL"}}
        if settings:
            self._environment["DJANGO_SETTINGS_MODULE"] = settings
        self._stdout, self._stderr = folder / "stdout.txt", folder / "stderr.txt"

    def start(self):
        """Start, or start again on the same port and data, and wait until it listens."""
        assert self.process is None or self.process.poll() is not None, "The server is already running."
        with self._stdout.open("wb") as stdout, self._stderr.open("ab") as stderr:
            self.process = subprocess.Popen(
                self._command, env=self._environment, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "Press Ctrl-C" not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"The server did not start:\n{self.errors}")
            time.sleep(0.02)
        return self

    def stop(self):
        """Ask it to stop, as a supervisor would."""
        self.process.terminate()
        try:
            self.process.wait(timeout=15)
        finally:
            self.kill()

    def kill(self):
        """Pull the plug."""
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        """What the latest run printed."""
        return self._stdout.read_text(encoding="utf-8", errors="replace")

    @property
    def errors(self):
        """What every run has logged."""
        return self._stderr.read_text(encoding="utf-8", errors="replace")

    def forget_errors(self):
        self._stderr.write_bytes(b"")

    @property
    def host_link(self):
        """The one-time link that the latest run printed, or None."""
        found = re.search(r"/welcome/\S+", self.output)
        return found and self.url + found[0]

    def load_dice(self, *faces):
        Cup(self.data).load(*faces)

    @property
    def dice_left(self):
        return Cup(self.data).left
