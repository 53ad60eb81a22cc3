"""Which tests a run has. A plugin, since the database has to be chosen before Django is set up."""

import gc
import os

import pytest

from tests.services import find

# These start servers, commands or browsers, or search at random. Only a `journey` runs without --all.
SLOW_FOLDERS = {
    "backups",
    "benchmarks",
    "browser",
    "chaos",
    "engines",
    "fuzz",
    "hosting",
    "security",
    "serve",
}
DATABASE_FIXTURES = {"db", "transactional_db", "backing"}

gc.set_threshold(50_000)  # with so many modules loaded, collecting takes a tenth of the time otherwise


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="add the slow tests")
    parser.addoption("--postgres", action="store_true", help="use PostgreSQL and Redis in place of SQLite")
    parser.addoption("--long", action="store_true", help="give the seeded tests their long runs")
    parser.addoption("--lag", action="store_true", help="delay the browsers' traffic, to bring out races")
    parser.addoption("--install", action="store_true", help="also install Bearpit each way, from the network")


def pytest_ignore_collect(collection_path, config):
    if collection_path.name == "test_installing.py" and not config.getoption("install"):
        return True
    return None


def pytest_collection_modifyitems(config, items):
    if config.args_source is pytest.Config.ArgsSource.ARGS:  # tests that are asked for by name are run
        return
    wanted = {item for item in items if config.getoption("all") or not _is_slow(item)}
    if config.getoption("postgres"):
        wanted = set(filter(_depends_on_the_database, wanted))
    config.hook.pytest_deselected(items=[item for item in items if item not in wanted])
    items[:] = [item for item in items if item in wanted]


def _is_slow(item):
    in_a_slow_folder = _folder(item) in SLOW_FOLDERS and not item.get_closest_marker("journey")
    return in_a_slow_folder or item.get_closest_marker("slow")


def _depends_on_the_database(item):
    """Not the long searches through pages and moves, whose queries the other tests make too."""
    if item.get_closest_marker("slow") or item.get_closest_marker("any_database"):
        return False
    if _folder(item) == "browser":
        return bool(item.get_closest_marker("journey"))
    return bool(DATABASE_FIXTURES.intersection(item.fixturenames) or item.get_closest_marker("django_db"))


def _folder(item):
    return item.nodeid.split("/")[1]


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config):
    for variable in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(variable, None)  # never somebody's real ones
    if early_config.known_args_namespace.postgres:
        if missing := [program for program in ("initdb", "redis-server") if not find(program)]:
            raise pytest.UsageError(f"--postgres needs {' and '.join(missing)}.")
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.postgres_settings"
    return (yield)
