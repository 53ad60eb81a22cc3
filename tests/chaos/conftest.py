import shutil

import pytest
import pytest_asyncio

from tests.chaos.evening import Evening
from tests.server import Server


@pytest.fixture
def serve(tmp_path_factory, migrated_data):
    """Starts a server with no accounts yet, or `beside` another. A traceback in its log fails the test."""
    servers = []

    def serve(*arguments, beside=None, **variables):
        server = Server(tmp_path_factory.mktemp("server"), *arguments, PYTHONDONTWRITEBYTECODE=1, **variables)
        server.database_url = variables.get("DATABASE_URL")
        if beside:
            server.data.symlink_to(beside.data)
        else:
            shutil.copytree(migrated_data, server.data)
        servers.append(server)
        return server.start()

    yield serve
    for server in servers:
        server.kill()
    for server in servers:
        if "Traceback" in server.errors:
            pytest.fail(f"The server logged an error:\n{server.errors}", pytrace=False)


@pytest.fixture
def server(serve, backing):
    return serve(**backing)


@pytest_asyncio.fixture
async def evening(server):
    async with Evening(server.url) as evening:
        yield await evening.lay_table(server.host_link)
