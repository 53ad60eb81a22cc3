"""Programs that a benchmark starts. Each ends, with its children, when its `ExitStack` closes."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from vtt.server.bootstrap import ROOT, say

TIMEOUT_SECONDS = 120
QUIET_SECONDS = 0.06
# A benchmark must never reach the data of somebody's real server.
NOT_INHERITED = ("BEARPIT_", "DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")


class Failure(Exception):
    """Something could not be measured, and this says why."""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def scratch_folder(stack: ExitStack) -> Path:
    return Path(stack.enter_context(TemporaryDirectory(prefix="bearpit-benchmark-")))


class Process:
    def __init__(
        self,
        stack: ExitStack,
        name: str,
        command: Sequence[str],
        variables: Mapping[str, str] | None = None,
        inherits: Sequence[int] = (),
        folder: Path = ROOT,
    ) -> None:
        self.name, self._command, self._inherits, self._folder = name, command, inherits, folder
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(NOT_INHERITED)}
        self._environment = inherited | dict(variables or {})
        self._log = scratch_folder(stack) / "output.txt"
        self._running: subprocess.Popen[bytes] | None = None
        stack.callback(self._kill)

    def start(self) -> None:
        with self._log.open("wb") as log:
            self._running = subprocess.Popen(
                self._command,
                cwd=self._folder,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=self._inherits,
                start_new_session=True,
            )

    def serve(self, port: int, greeting: str = "") -> None:
        """Start, and wait until it has printed its greeting and listens."""
        self.start()
        assert self._running
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (greeting in self.output and _listens(port)):
            if self._running.poll() is not None or time.monotonic() > deadline:
                raise Failure(f"{self.name} did not start:\n{self.output}")
            time.sleep(0.02)
        say(f"  {self.name}: pid {self._running.pid}, port {port}")

    def finish(self) -> None:
        """Start, and wait until it has succeeded."""
        self.start()
        assert self._running
        if self._running.wait():
            raise Failure(f"{self.name} failed:\n{self.output}")

    def stop(self) -> None:
        """As a supervisor would."""
        assert self._running
        self._running.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._running.wait(TIMEOUT_SECONDS)
        self._kill()

    @property
    def output(self) -> str:
        return self._log.read_text(errors="replace")[-3000:] if self._log.exists() else ""

    @property
    def kilobytes(self) -> float:
        """Resident memory."""
        return float(self._stats.memory_info().rss / 1000)

    @property
    def processor_seconds(self) -> float:
        """With its children's, so that work isn't hidden by being handed to a pool of processes."""
        seconds = 0.0
        for one in (*self._stats.children(recursive=True), self._stats):
            with suppress(psutil.NoSuchProcess):  # it has just ended, so its parent's figure includes it
                seconds += sum(one.cpu_times()[:4])
        return seconds

    def settle(self, timeout: float = 10) -> None:
        """Wait until it has finished what it was doing, so that one timing doesn't run into the next."""
        deadline, before = time.monotonic() + timeout, -1.0
        while before != (before := sum(self._stats.cpu_times()[:2])) and time.monotonic() < deadline:
            time.sleep(QUIET_SECONDS)

    @property
    def _stats(self) -> psutil.Process:
        if self._running is None or self._running.poll() is not None:
            raise Failure(f"{self.name} has stopped:\n{self.output}")
        return psutil.Process(self._running.pid)

    def _kill(self) -> None:
        if self._running:
            with suppress(ProcessLookupError):
                os.killpg(self._running.pid, signal.SIGKILL)
            self._running.wait()
            self._running = None
