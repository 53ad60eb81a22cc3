"""The `test` command: pytest, with a browser for it to drive."""

import os
import sys
from importlib.util import find_spec
from typing import NoReturn

from vtt.server import bootstrap, browser

SUMMARY = "Run the quick tests, or with --all every one. Other arguments go to pytest."
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]


def is_here() -> bool:
    """An installed Bearpit has no tests."""
    return (bootstrap.ROOT / "manage.py").is_file() and (bootstrap.ROOT / "tests").is_dir()


def run(arguments: list[str]) -> NoReturn:
    if not is_here() or find_spec("pytest") is None:
        bootstrap.say("The tests aren't installed. In a clone of Bearpit, run `python3 manage.py test`.")
        sys.exit(2)
    if not browser.provide():
        bootstrap.say("No browser could be installed, so the browser tests will fail. Put Chromium on PATH.")
    # This would overrule the tests' settings, and with them the tests' own data folder.
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    # Many tests start Python again, and each would compile all of Bearpit.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.chdir(bootstrap.ROOT)
    bootstrap.exec_command([sys.executable, "-m", "pytest", *IN_PARALLEL, *arguments])
