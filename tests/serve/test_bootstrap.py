"""The real manage.py, venv and pip, in a miniature clone whose only index is a folder of empty wheels."""

import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.serve.talking import complaint
from tests.server import environment
from vtt.server import bootstrap

LINUX = {"sys_platform": "linux"}
INTEL_MAC = {"sys_platform": "darwin", "platform_machine": "x86_64"}
PYPROJECT = '[project]\ndependencies = ["honey>=1"]\noptional-dependencies.dev = ["spoon"]\n'
CLI = """
import json, sys
from importlib import metadata

def main():
    found = {it.name: it.version for it in metadata.distributions() if it.name in ("honey", "spoon")}
    print(json.dumps({"arguments": sys.argv[1:], "prefix": sys.prefix, "found": found}))
"""


class Clone:
    def __init__(self, root):
        self.root = root
        self.venv = root / ".venv"
        self.wheels = root / "wheels"
        self.wheels.mkdir(parents=True)
        (root / "vtt/server").mkdir(parents=True)
        for name in ("manage.py", "vtt/__init__.py", "vtt/server/__init__.py", "vtt/server/bootstrap.py"):
            shutil.copy(bootstrap.ROOT / name, root / name)
        (root / "vtt/cli.py").write_text(CLI)
        (root / "pyproject.toml").write_text(PYPROJECT)
        for name, version in (("honey", 1), ("honey", 2), ("spoon", 1)):
            self.publish(name, version)
        self.pin(honey=1)

    def publish(self, name, version):
        with zipfile.ZipFile(self.wheels / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
            info = f"{name}-{version}.dist-info"
            wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
            wheel.writestr(f"{info}/RECORD", "")

    def pin(self, honey):
        (self.root / "requirements.lock").write_text(f"honey=={honey}\nspoon==1\n")

    def attempt(self, *arguments):
        offline = environment(PIP_NO_INDEX=1, PIP_FIND_LINKS=self.wheels.as_uri(), PIP_CONFIG_FILE=os.devnull)
        command = [sys.executable, self.root / "manage.py", *arguments]
        return subprocess.run(command, env=offline, capture_output=True, encoding="utf-8", timeout=300)

    def run(self, *arguments):
        result = self.attempt(*arguments)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout) | {"said": result.stderr}


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path / "my clone")


def test_a_clone_installs_what_each_command_needs_and_only_when_it_must(clone):
    first = clone.run("referee", "bar fight.json", "--json")
    assert first["arguments"] == ["referee", "bar fight.json", "--json"]
    assert (first["prefix"], first["found"]) == (str(clone.venv), {"honey": "1"})
    assert "Setting up" in first["said"]
    assert clone.run("serve")["said"] == ""

    assert clone.run("test")["found"] == {"honey": "1", "spoon": "1"}
    assert clone.run("serve")["said"] == clone.run("test")["said"] == ""

    clone.pin(honey=2)
    with ThreadPoolExecutor() as pool:
        together = list(pool.map(clone.run, ["serve"] * 3))
    assert [one["found"]["honey"] for one in together] == ["2"] * 3
    assert sum("Installing" in one["said"] for one in together) == 1


def test_an_install_that_failed_is_finished_next_time(clone):
    venv.create(clone.venv, symlinks=os.name != "nt")  # as if stopped before it had pip
    clone.pin(honey=3)
    failed = clone.attempt("serve")
    assert (failed.returncode, failed.stdout) == (2, "")
    assert "run the same command again" in failed.stderr

    clone.publish("honey", 3)
    assert clone.run("serve")["found"] == {"honey": "3"}


def test_a_venv_that_has_lost_its_python_is_made_again(clone):
    (clone.venv / "lib").mkdir(parents=True)
    assert clone.run("serve")["found"] == {"honey": "1"}


def test_a_python_that_has_the_dependencies_is_used_as_it_is(clone):
    (clone.root / "pyproject.toml").write_text(PYPROJECT.replace("honey", "django"))
    result = clone.run("serve")
    assert (result["prefix"], result["said"]) == (sys.prefix, "")
    assert not clone.venv.exists()


def test_an_old_python_is_told_so():
    old = "import runpy, sys; sys.version_info = (3, 10); runpy.run_path('manage.py', run_name='__main__')"
    result = subprocess.run([sys.executable, "-c", old], cwd=bootstrap.ROOT, capture_output=True, text=True)
    assert "needs Python 3.11" in complaint(result)


def test_the_lock_pins_every_requirement_and_names_no_place():
    text = bootstrap.LOCK.read_text()
    pins = [Requirement(line) for line in text.splitlines() if line[:1].isalpha()]
    for machine in (LINUX, INTEL_MAC):
        here = [pin for pin in pins if not pin.marker or pin.marker.evaluate(machine)]
        versions = {pin.name: str(pin.specifier).removeprefix("==") for pin in here}
        for wanted in map(Requirement, bootstrap.requirements(dev=True)):
            if not wanted.marker or wanted.marker.evaluate(machine):
                assert versions[canonicalize_name(wanted.name)] in wanted.specifier, wanted
    assert "/" not in text
