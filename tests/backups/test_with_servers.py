import asyncio
import subprocess
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest

from tests.backups.installations import Installation, held_open
from tests.chaos.conftest import evening, serve, server  # noqa: F401
from tests.chaos.ledger import Ledger
from tests.chaos.pages import until
from tests.serve.talking import ask, complaint, make_host
from tests.server import MANAGE, Server, environment
from tests.services import Postgres, shared


def bearpit(*arguments, **variables):
    command = [*MANAGE, *map(str, arguments)]
    return subprocess.run(command, env=environment(**variables), capture_output=True, encoding="utf-8")


@pytest.mark.asyncio
async def test_backups_made_during_play_hold_no_half_action(server, evening, backing, empty, tmp_path):  # noqa: F811
    files = [tmp_path / "by command", tmp_path / "downloaded"]
    async with evening.playing():
        await evening.gets_on(2, "attack")
        acknowledged = {deed.key for deed in evening.deeds if deed.done}
        made = await asyncio.to_thread(bearpit, "backup", files[0], "--data", server.data, **backing)
        assert made.returncode == 0, made.stderr
        files[1].write_bytes((await evening.gm.person.once("POST", "/admin/backups/")).content)
        arguments = ("restore", files[0], "--overwrite", "--data", server.data)
        assert "Stop it first" in complaint(await asyncio.to_thread(bearpit, *arguments, **backing))
        await evening.gets_on(2)

    for file in files:
        await asyncio.to_thread((copy := empty()).run, "restore", file)
        ledger = Ledger(SimpleNamespace(data=copy.folder, database_url=None))
        assert acknowledged <= ledger.idempotency_keys < {deed.key for deed in evening.deeds}
        assert ledger.faults([deed for deed in evening.deeds if deed.key in ledger.idempotency_keys]) == []


@pytest.mark.asyncio
async def test_a_download_waits_for_its_reader_and_clears_up_if_dropped(server, evening):  # noqa: F811
    size, galina = 2**30, evening.gm.person
    with (server.data / "uploads" / "vast").open("wb") as file:
        file.truncate(size)
    process = psutil.Process(server.process.pid)
    token = {"X-CSRFToken": galina.http.cookies["bearpit_csrf"]}
    before = process.memory_info().rss
    async with galina.http.stream("POST", f"{server.url}/admin/backups/", headers=token) as response:
        assert response.status_code == 200
        async with evening.playing():
            await evening.gets_on(20)
        assert process.memory_info().rss - before < size / 10
        assert held_open(process, server.data / "uploads")
        assert not any((server.data / "backups").iterdir())
    await until(
        lambda: not held_open(process, server.data / "uploads"), "the download to let go of its files"
    )


def test_of_servers_that_start_at_once_one_upgrades_and_all_share_a_key(
    migrated_postgres_url, redis, empty, tmp_path
):
    url = shared(Postgres).new_database(like=migrated_postgres_url)
    servers = []
    for name in "ab":
        (tmp_path / name).mkdir()
        servers.append(
            Server(tmp_path / name, "--data", str(tmp_path / "data"), DATABASE_URL=url, REDIS_URL=redis.url)
        )
    home = Installation(tmp_path / "data", url)
    home.run("migrate", "sessions", "zero")
    try:
        with ThreadPoolExecutor() as threads:
            first, second = threads.map(Server.start, servers)
        assert sorted("Upgrading" in one.output for one in servers) == [False, True]
        assert len(home.kept()) == 1
        session = make_host(first).cookies["bearpit_session"].value
        assert ask(second, "/admin/backups/", {"Cookie": f"bearpit_session={session}"}).status == 200
        assert first.errors == second.errors == ""
    finally:
        for one in servers:
            one.kill()
