"""The suite's own options. A plugin, since the database has to be chosen before Django is set up."""

import os

import pytest

from tests.services import find


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="use PostgreSQL and Redis in place of SQLite")
    parser.addoption("--long", action="store_true", help="give the seeded tests their long runs")
    parser.addoption("--install", action="store_true", help="also install Bearpit each way, from the network")


def pytest_ignore_collect(collection_path, config):
    if collection_path.name == "test_installing.py" and not config.getoption("install"):
        return True
    return None


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config):
    for variable in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(variable, None)  # never somebody's real ones
    if early_config.known_args_namespace.postgres:
        if missing := [program for program in ("initdb", "redis-server") if not find(program)]:
            raise pytest.UsageError(f"--postgres needs {' and '.join(missing)}.")
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.postgres_settings"
    return (yield)
