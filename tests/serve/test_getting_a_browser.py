"""The order in which `test` looks for a browser, on a pretend machine: nothing is really installed."""

import os
import shutil
import subprocess

import pytest

from vtt.server import run_tests


class Machine:
    def __init__(self, programs, playwright=None):
        self.programs = set(programs)
        self.playwright = playwright
        self.installs = []

    def which(self, name):
        return f"/usr/bin/{name}" if name in self.programs else None

    def run(self, command, **_):
        worked = True
        if run_tests.LAUNCH in command:
            worked = self.playwright == "ready"
        elif "playwright" in command:
            self.installs.append("playwright")
            worked = self.playwright is not None
            if self.playwright == "downloadable":
                self.playwright = "ready"
        elif "chromium" in command:
            self.installs.append(" ".join(command[:2]))
            self.programs.add("chromium")
        return subprocess.CompletedProcess(command, 0 if worked else 1)


@pytest.mark.parametrize(
    ("programs", "playwright", "installs", "provided"),
    [
        (["chromium-browser", "apt-get"], "downloadable", [], True),
        (["apt-get"], "ready", [], True),
        (["apt-get"], "downloadable", ["playwright"], True),
        (["apt-get"], "lacking libraries", ["playwright", "sudo apt-get"], True),
        (["dnf"], None, ["playwright", "sudo dnf"], True),
        ([], None, ["playwright"], False),
    ],
)
def test_the_least_intrusive_way_comes_first(monkeypatch, programs, playwright, installs, provided):
    machine = Machine(programs, playwright)
    monkeypatch.setattr(shutil, "which", machine.which)
    monkeypatch.setattr(subprocess, "run", machine.run)
    monkeypatch.setattr(os, "geteuid", lambda: 1000, raising=False)
    assert (run_tests.provide_browser(), machine.installs) == (provided, installs)
