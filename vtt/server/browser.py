"""Finds or installs the Chromium that the browser tests drive."""

import os
import shutil
import subprocess
import sys

from vtt.server.bootstrap import say, succeeds

# The shell is Chromium without its windows, and much lighter on a small machine.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
SYSTEM_PACKAGES = {
    "apt-get": [["update"], ["install", "--yes", "--no-install-recommends", "chromium"]],
    "dnf": [["install", "--assumeyes", "chromium"]],
    "pacman": [["--sync", "--noconfirm", "chromium"]],
}
LAUNCH = "from playwright.sync_api import sync_playwright\nwith sync_playwright() as p: p.chromium.launch()"


def on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def provide() -> bool:
    """Whether there is a browser, once every way to get one has been tried."""
    return bool(on_path()) or _playwrights_starts() or _install_playwrights() or _install_system_package()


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
    return all(succeeds([*sudo, manager, *step]) for step in SYSTEM_PACKAGES[manager]) and bool(on_path())
