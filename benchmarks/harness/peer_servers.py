"""Starts the peers, and times them."""

import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from benchmarks import peers
from benchmarks.harness.http_client import Visitor
from benchmarks.harness.messages import Endpoint
from benchmarks.harness.processes import Failure, Process, free_port, scratch_folder
from benchmarks.harness.sockets import TIMEOUT_SECONDS, SocketPool, Sockets
from benchmarks.harness.stats import Sample
from vtt.server.bootstrap import say

SOCKET_IO_PATH = "/socket.io/?EIO=4&transport=websocket"
# Socket.IO's guide to performance recommends the add-on.
NODE_PACKAGES = ("socket.io@4.8.4", "bufferutil@4.3.0")


@dataclass
class Peer:
    endpoint: Endpoint
    processes: list[Process]

    @property
    def kilobytes(self) -> float:
        return sum(process.kilobytes for process in self.processes)

    def settle(self) -> None:
        self.processes[0].settle()

    @contextmanager
    def watched_by(self, pool: SocketPool, count: int) -> Iterator[Sockets]:
        with pool.connected([self.endpoint] * count) as sockets:
            self.settle()
            yield sockets
        self.settle()

    def replay(self, frames: Sequence[str], to: Sockets, timeout: float = TIMEOUT_SECONDS) -> list[Sample]:
        publisher, samples = Visitor(self.endpoint.port), []
        for frame in frames:
            to.expect_news()
            publisher.send("/publish", frame, "application/json")
            publisher.answer()
            samples.append(Sample.of(publisher.sent_at, to.collect(timeout), frame))
            self.settle()
        return samples


def channels(stack: ExitStack) -> Peer:
    port = free_port()
    command = [_program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    redis = Process(stack, "redis", [*command, "--dir", str(scratch_folder(stack))])
    redis.serve(port)
    peer = _daphne(stack, "channels", "django_channels", {"PEER_REDIS_PORT": str(port)})
    peer.processes.append(redis)
    return peer


def bare_django(stack: ExitStack) -> Peer:
    database = scratch_folder(stack) / "rows.sqlite3"
    return _daphne(stack, "bare-django", "bare_django", {"PEER_DATABASE": str(database)})


def python_socketio(stack: ExitStack) -> Peer:
    if not (find_spec("socketio") and find_spec("uvicorn")):
        raise Failure("python-socketio and uvicorn are not both installed.")
    endpoint = Endpoint(free_port(), SOCKET_IO_PATH, "welcome")
    return _start(
        stack, "python-socketio", [sys.executable, "-m", "benchmarks.peers.python_socketio"], endpoint
    )


def socket_io(stack: ExitStack) -> Peer:
    command = [_program("node"), str(Path(peers.__file__).with_name("socket_io.cjs"))]
    endpoint = Endpoint(free_port(), SOCKET_IO_PATH, "welcome")
    return _start(stack, "socket.io", command, endpoint, {"NODE_PATH": str(_node_modules(stack))})


def floor(stack: ExitStack) -> Peer:
    endpoint = Endpoint(free_port(), "/socket/", "handshake")
    return _start(stack, "floor", [sys.executable, "-m", "benchmarks.peers.floor"], endpoint)


STARTERS: dict[str, Callable[[ExitStack], Peer]] = {
    "channels": channels,
    "python-socketio": python_socketio,
    "socket.io": socket_io,
    "bare-django": bare_django,
    "floor": floor,
}


def start_peers(stack: ExitStack, names: Sequence[str]) -> tuple[dict[str, Peer], dict[str, str]]:
    """Those that started, and why the others didn't."""
    started, missing = {}, {}
    for name in names:
        try:
            started[name] = STARTERS[name](stack)
        except Failure as failure:
            missing[name] = str(failure)
            say(f"  {name} is missing: {failure}")
    return started, missing


def _daphne(stack: ExitStack, name: str, module: str, variables: dict[str, str]) -> Peer:
    application = f"benchmarks.peers.{module}:application"
    command = [sys.executable, "-m", "daphne", "--verbosity=0", "--bind=127.0.0.1", application, "--port"]
    return _start(stack, name, command, Endpoint(free_port(), "/socket/", "handshake"), variables)


def _start(
    stack: ExitStack,
    name: str,
    command: list[str],
    endpoint: Endpoint,
    variables: dict[str, str] | None = None,
) -> Peer:
    process = Process(stack, name, [*command, str(endpoint.port)], variables)
    process.serve(endpoint.port)
    return Peer(endpoint, [process])


def _program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise Failure(f"There is no `{name}` on PATH.")


def _node_modules(stack: ExitStack) -> Path:
    folder = platformdirs.user_cache_path("bearpit", appauthor=False) / "+".join(NODE_PACKAGES)
    if not (finished := folder / "installed").exists():
        say(f"  Installing {' and '.join(NODE_PACKAGES)} into {folder}. This happens once.")
        folder.mkdir(parents=True, exist_ok=True)
        options = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", f"--prefix={folder}"]
        Process(stack, "npm install", [_program("npm"), "install", *options, *NODE_PACKAGES]).finish()
        finished.touch()
    return folder / "node_modules"
