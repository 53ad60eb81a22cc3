import shutil
from itertools import count

import pytest
from django.conf import global_settings

from tests.backups.installations import FIXTURES, Installation


@pytest.fixture
def empty(tmp_path, django_db_blocker, settings):
    """`empty()` is an installation with no data folder yet, and `empty(url)` one on PostgreSQL."""
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    numbers = count(1)
    with django_db_blocker.unblock():
        yield lambda url=None: Installation(tmp_path / f"data {next(numbers)} #ü", url)


@pytest.fixture(scope="session")
def original(tmp_path_factory, django_db_blocker):
    """The stored story in today's shape, and a backup of it. Not to be changed."""
    folder = tmp_path_factory.mktemp("original")
    original = Installation(folder / "data")
    original.backup = folder / "today.backup"
    with django_db_blocker.unblock():
        original.run("restore", FIXTURES / "installation-1.backup")
        original.run("backup", original.backup)
    return original


@pytest.fixture
def home(original, empty):
    """A copy of the original, to change."""
    home = empty()
    shutil.copytree(original.folder, home.folder)
    return home
