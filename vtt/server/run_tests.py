"""The `test` command: pytest, with a browser for it to drive."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from typing import NoReturn

from vtt.server import bootstrap
from vtt.server.bootstrap import say, succeeds

SUMMARY = "Run the quick tests, or with --all every one. Other arguments go to pytest."
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]


def is_here() -> bool:
    """An installed Bearpit has no tests."""
    return (bootstrap.ROOT / "manage.py").is_file() and (bootstrap.ROOT / "tests").is_dir()


def run(arguments: list[str]) -> NoReturn:
    if not is_here() or find_spec("pytest") is None:
        say("The tests aren't installed. In a clone of Bearpit, run `python3 manage.py test`.")
        sys.exit(2)
    if not provide_browser():
        say("No browser could be installed, so the browser tests will fail. Put Chromium on PATH.")
    # This would overrule the tests' settings, and with them the tests' own data folder.
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    # Many tests start Python again, and each would compile all of Bearpit.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.chdir(bootstrap.ROOT)
    bootstrap.exec_command([sys.executable, "-m", "pytest", *IN_PARALLEL, *arguments])


# The shell is Chromium without its windows, and much lighter on a small machine.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
SYSTEM_PACKAGES = {
    "apt-get": [["update"], ["install", "--yes", "--no-install-recommends", "chromium"]],
    "dnf": [["install", "--assumeyes", "chromium"]],
    "pacman": [["--sync", "--noconfirm", "chromium"]],
}
LAUNCH = "from playwright.sync_api import sync_playwright\nwith sync_playwright() as p: p.chromium.launch()"


def browser_on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def provide_browser() -> bool:
    """Whether there is a browser, once every way to get one has been tried."""
    return (
        bool(browser_on_path())
        or _playwrights_starts()
        or _install_playwrights()
        or _install_system_package()
    )


def _playwrights_starts() -> bool:
    # Being downloaded is not enough: it needs system libraries that a server often lacks.
    return subprocess.run([sys.executable, "-c", LAUNCH], capture_output=True).returncode == 0


def _install_playwrights() -> bool:
    say("There is no Chromium on PATH. Downloading Playwright's.")
    download = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    return succeeds(download) and _playwrights_starts()


def _install_system_package() -> bool:
    manager = next(filter(shutil.which, SYSTEM_PACKAGES), None)
    if manager is None:
        return False
    sudo = [] if hasattr(os, "geteuid") and os.geteuid() == 0 else ["sudo"]
    say(f"Installing the system's Chromium with `{' '.join([*sudo, manager])}`.")
    return all(succeeds([*sudo, manager, *step]) for step in SYSTEM_PACKAGES[manager]) and bool(
        browser_on_path()
    )
