import subprocess

import pytest

from tests.server import MANAGE, Server, environment


@pytest.fixture
def serve(tmp_path):
    """Starts a server with a user's own settings, and no data folder yet."""
    servers = []

    def serve(*arguments, settings=None, **variables):
        servers.append(Server(tmp_path, *arguments, settings=settings, **variables).start())
        return servers[-1]

    yield serve
    for server in servers:
        server.kill()


@pytest.fixture
def bearpit(tmp_path):
    """Runs a command to its end, with `tmp_path / "data"` as the data folder."""

    def bearpit(*arguments, **variables):
        return subprocess.run(
            [*MANAGE, *map(str, arguments)],
            env=environment(BEARPIT_DATA=tmp_path / "data", **variables),
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )

    return bearpit
