"""Installs a clone's dependencies. This runs before there are any, so it uses the standard library alone."""

import hashlib
import importlib
import os
import re
import signal
import sqlite3
import subprocess
import sys
import sysconfig
import tomllib
import venv
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / "requirements.lock"
UNFINISHED = "unfinished"


def prepare(arguments: list[str]) -> None:
    """Return in a Python that has what this command needs: this one, or else the one in .venv."""
    provide([str(ROOT / "manage.py"), *arguments], dev=arguments[:1] == ["test"])


def provide(again: list[str], dev: bool) -> None:
    """`again` are the arguments to restart with, if this has to switch to the Python in .venv."""
    if Path(sys.prefix).resolve() == VENV.resolve():
        _install(dev)
    elif not all(map(_is_installed, requirements(dev))):
        if not _venv_works():
            _make_venv()
        exec_command([str(PYTHON), *again])


def requirements(dev: bool) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*project["dependencies"], *(project["optional-dependencies"]["dev"] if dev else [])]


def name_of(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0]


def _is_installed(requirement: str) -> bool:
    is_optional = ";" in requirement  # only some platforms have it
    return is_optional or any(metadata.distributions(name=name_of(requirement)))


def _venv_works() -> bool:
    probe = "import sys; sys.exit(sys.version_info < (3, 11) or sys.prefix == sys.base_prefix)"
    try:
        return subprocess.run([PYTHON, "-c", probe], capture_output=True).returncode == 0
    except OSError:
        return False


def _make_venv() -> None:
    say(f"Bearpit's dependencies are missing. Setting up {VENV}.")
    try:
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    except (OSError, ValueError) as error:
        _fail(f"Can't make {VENV}: {error}")
    if not _venv_works():
        _fail(
            f"The Python in {VENV} doesn't start. Make your own environment, and run `pip install .` in it."
        )


def _install(dev: bool) -> None:
    # Kept among the packages, so that it goes when they do: a new Python looks in a new folder.
    stamp = Path(sysconfig.get_path("purelib")) / "bearpit-installed.txt"
    enough = (_fingerprint(dev), _fingerprint(dev=True))
    if _read(stamp) in enough:
        return
    try:
        with _install_lock():
            if (installed := _read(stamp)) not in enough:
                stamp.write_text(UNFINISHED, encoding="utf-8")
                _run_pip(dev, afresh=installed == UNFINISHED)
                stamp.write_text(_fingerprint(dev), encoding="utf-8")
    except (OSError, sqlite3.Error) as error:
        _fail(f"Can't write to {VENV}: {error}.")
    importlib.invalidate_caches()


def _read(stamp: Path) -> str:
    return stamp.read_text(encoding="utf-8") if stamp.exists() else ""


@contextmanager
def _install_lock() -> Iterator[None]:
    """Servers may start together after an upgrade. Like `vtt.core.locks`, which needs Django."""
    with closing(sqlite3.connect(VENV / "installing", timeout=0.1)) as lock:
        while not lock.in_transaction:
            try:
                lock.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
        yield


def _run_pip(dev: bool, afresh: bool) -> None:
    say(f"Installing the versions pinned in {LOCK.name} into {VENV}. This happens once.")
    if find_spec("pip") is None and not succeeds([sys.executable, "-m", "ensurepip"], quietly=True):
        _fail("This Python can't install pip. On Debian or Ubuntu, run `sudo apt install python3-venv`.")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if afresh:
        pip.append("--force-reinstall")  # pip takes a package that it half unpacked for a whole one
    if not succeeds([*pip, "--constraint", str(LOCK), *requirements(dev)]):
        _fail("The dependencies could not be installed. Check the network, and run the same command again.")


def _fingerprint(dev: bool) -> str:
    return hashlib.sha256(LOCK.read_bytes() + repr(requirements(dev)).encode()).hexdigest()


def say(message: str) -> None:
    """Standard output belongs to the command, which may be printing JSON."""
    print(message, file=sys.stderr, flush=True)


def succeeds(command: list[str], quietly: bool = False) -> bool:
    try:
        return subprocess.run(command, stdout=subprocess.DEVNULL if quietly else sys.stderr).returncode == 0
    except OSError:
        return False


def exec_command(command: list[str]) -> NoReturn:
    """Hand over to another program, which gets this one's signals and gives its exit status."""
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no real exec, but sends Ctrl-C to both processes: wait while the child winds up.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _fail(message: str) -> NoReturn:
    say(message)
    sys.exit(2)
