import subprocess
import threading

import pytest
from asgiref.sync import SyncToAsync
from django.conf import settings
from django.core.cache import cache
from django.db import connections
from django.utils import translation

from tests.loaded_dice import Cup
from tests.party import Party
from tests.replay import made_once
from tests.server import MANAGE, environment
from tests.services import Postgres, Redis, shared
from vtt.core import rate_limits, threads
from vtt.rooms import snapshots


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown():
    """A hub's errand can outlast its test, and would deadlock with the emptying of PostgreSQL's tables.

    Channels' test sockets also leave each thread's connection open, and then the database can't be dropped.
    """

    def knock_off(all_idle):
        connections.close_all()
        all_idle.wait()

    for crew in (threads.RENDER, threads.BACKGROUND, threads.CLOCK):
        all_idle = threading.Barrier(crew.threads + 1, timeout=60)
        for _ in range(crew.threads):
            crew._executor.submit(knock_off, all_idle)
        all_idle.wait()
    SyncToAsync.single_thread_executor.submit(connections.close_all).result()


@pytest.fixture(autouse=True)
def _in_english():
    """A test client's request leaves its language active in the test's own thread."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def _no_snapshots_left():
    """The next test's rooms may have the same keys and versions."""
    yield
    snapshots._latest.clear()


@pytest.fixture
def dice():
    """`dice.load(4, 5, 1)` sets the next faces, and `dice.left` counts those not yet rolled."""
    cup = Cup(settings.DATA_DIR)
    yield cup
    cup.empty()


@pytest.fixture
def party(db, dice):
    # Keyed by keys and tokens, which the last test's had too.
    for remembered in (cache, rate_limits.local_cache):
        remembered.clear()
    return made_once(Party)


@pytest.fixture
def live_party(transactional_db, dice):
    """For tests with sockets, whose hub reads the database from a thread of its own."""
    return Party()


@pytest.fixture(scope="session")
def long_run(pytestconfig):
    return pytestconfig.getoption("long")


@pytest.fixture
def postgres_url():
    """An empty database."""
    return shared(Postgres).new_database()


@pytest.fixture
def redis():
    """A Redis that this test may stop and start."""
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def migrated_data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    subprocess.run([*MANAGE, "migrate", "--verbosity=0"], env=environment(BEARPIT_DATA=folder), check=True)
    return folder


@pytest.fixture(scope="session")
def migrated_postgres_url(tmp_path_factory):
    """To be copied with `new_database(like=...)`, not used."""
    url = shared(Postgres).new_database()
    variables = environment(DATABASE_URL=url, BEARPIT_DATA=tmp_path_factory.mktemp("unused"))
    subprocess.run([*MANAGE, "migrate", "--verbosity=0"], env=variables, check=True)
    return url


@pytest.fixture
def backing(request):
    """The variables that put a `Server` on the database which this run is for."""
    if not request.config.getoption("postgres"):
        return {}
    database = shared(Postgres).new_database(like=request.getfixturevalue("migrated_postgres_url"))
    return {"DATABASE_URL": database, "REDIS_URL": request.getfixturevalue("redis").url}
