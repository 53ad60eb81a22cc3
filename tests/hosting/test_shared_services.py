"""PostgreSQL and Redis as a provider hands them out: behind a pooler, with odd URLs, and shared."""

import socket
import subprocess

import psycopg
import pytest
from django.core.cache.backends.redis import RedisCache
from django.db.utils import ConnectionHandler
from redis import Redis as Client

from tests.serve.talking import ask, make_host
from tests.server import MANAGE, Server, environment
from tests.services import PgBouncer, Postgres, shared
from vtt.server import config

pytestmark = pytest.mark.slow


@pytest.fixture
def connect(django_db_blocker, tmp_path):
    """A connection that is set up as the server's is."""
    opened = []

    def connect(url):
        handler = ConnectionHandler({"default": {}, "tried": config.databases(url, tmp_path)["default"]})
        opened.append(handler["tried"])
        return opened[-1]

    with django_db_blocker.unblock():
        yield connect
        for connection in opened:
            connection.close()
            connection.close_pool()


@pytest.fixture
def serve(tmp_path_factory):
    servers = []

    def serve(**variables):
        servers.append(Server(tmp_path_factory.mktemp("server"), settings=None, **variables).start())
        return servers[-1]

    yield serve
    for server in servers:
        server.kill()


def setting(connection, name):
    with connection.cursor() as cursor:
        return cursor.execute(f"SHOW {name}").fetchone()[0]


def test_options_in_the_url_join_our_lock_timeout(connect, postgres_url):
    connection = connect(f"{postgres_url}?options=-c%20statement_timeout%3D77s")
    assert [setting(connection, name) for name in ("statement_timeout", "lock_timeout")] == ["77s", "10s"]


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="Only Linux has this option.")
def test_a_silent_connection_is_given_up(connect, postgres_url):
    connection = connect(postgres_url)
    connection.ensure_connection()
    with socket.fromfd(connection.connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as line:
        assert line.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        options = (socket.TCP_KEEPIDLE, socket.TCP_USER_TIMEOUT)
        assert [line.getsockopt(socket.IPPROTO_TCP, option) for option in options] == [10, 25_000]


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_it_sets_up_serves_and_backs_up_behind_pgbouncer(serve, postgres_url, tmp_path, mode):
    with PgBouncer(shared(Postgres), mode) as bouncer:
        server = serve(DATABASE_URL=bouncer.before(postgres_url))
        cookie = {"Cookie": f"bearpit_session={make_host(server).cookies['bearpit_session'].value}"}
        assert {ask(server, path, cookie).status for path in ("/healthz", "/admin/", "/dojo/") * 8} == {200}
        variables = environment(BEARPIT_DATA=server.data, **server.backing)
        subprocess.run([*MANAGE, "backup", tmp_path / "all.backup"], env=variables, check=True)
        server.stop()
    assert server.errors == ""


def test_a_transaction_has_the_lock_timeout_in_whichever_session_it_gets(connect, postgres_url):
    with PgBouncer(shared(Postgres), "transaction") as bouncer:
        connection = connect(bouncer.before(postgres_url))
        connection.ensure_connection()
        with psycopg.connect(bouncer.before(postgres_url), autocommit=True) as other:
            other.execute("SET lock_timeout = 0")
        connection.set_autocommit(False)
        assert setting(connection, "lock_timeout") == "10s"
        connection.close()
        connection.close_pool()


def test_two_installations_on_one_redis_keep_apart(serve, redis):
    servers = [serve(REDIS_URL=redis.url) for _ in range(2)]
    assert {ask(server, "/healthz").status for server in servers} == {200}
    with Client.from_url(redis.url) as client:
        groups = [name for name in client.pubsub_channels() if b"group" in name]
        assert [listeners for _, listeners in client.pubsub_numsub(*groups)] == [1, 1]


def test_the_cache_takes_any_password_and_keeps_its_connection(redis):
    with Client.from_url(redis.url) as client:
        client.config_set("requirepass", "honey,and;vodka")
        before = client.info()["total_connections_received"]
        given = config.caches(redis.url.replace("//", "//:honey,and;vodka@"))["default"]
        for number in range(5):
            cache = RedisCache(given["LOCATION"], given)  # as Django makes one for each request
            cache.set("bears", number)
            assert cache.get("bears") == number
        assert client.info()["total_connections_received"] == before + 1
