"""A real `serve` from this checkout or another, with a data folder that is thrown away."""

import re
import shutil
import subprocess
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from benchmarks.harness.http_client import Visitor
from benchmarks.harness.messages import Endpoint
from benchmarks.harness.processes import Failure, Process, free_port, scratch_folder
from vtt.server.bootstrap import ROOT, say

OURS, OTHER = "bearpit", "other"
# Everybody comes from one address, and plays faster than people do.
RATES = ("BEARPIT_ACTIONS_PER_SECOND", "BEARPIT_CROWD_LINES", "BEARPIT_NEWCOMERS_PER_MINUTE")


def checkouts(stack: ExitStack, against: str | None) -> dict[str, Path]:
    """The folder of each version. `against` is a checkout's path, or else a commit of this repository."""
    if against is None:
        return {OURS: ROOT}
    if Path(against, "vtt", "cli.py").is_file():
        return {OURS: ROOT, OTHER: Path(against).resolve()}
    folder = scratch_folder(stack)
    command = ["git", "archive", f"--output={folder}/source.tar", "--end-of-options", against]
    if subprocess.run(command, cwd=ROOT, capture_output=True).returncode:
        raise Failure(f"--against: {against!r} is neither a checkout of Bearpit nor a commit of this one.")
    subprocess.run(["tar", "-xf", "source.tar"], cwd=folder, check=True)
    return {OURS: ROOT, OTHER: folder}


def start_versions(stack: ExitStack, against: str | None) -> dict[str, "Bearpit"]:
    return {name: Bearpit(stack, name, folder) for name, folder in checkouts(stack, against).items()}


class Bearpit:
    def __init__(
        self,
        stack: ExitStack,
        name: str = OURS,
        checkout: Path = ROOT,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        self.port, folder = free_port(), scratch_folder(stack)
        self.url = f"http://127.0.0.1:{self.port}"
        shutil.copy(Path(__file__).with_name("server_settings.py"), folder)
        self.variables = dict.fromkeys(RATES, "100000") | {
            "BEARPIT_DATA": str(folder / "data"),
            "BEARPIT_BACKUP_DIR": "off",
            "DJANGO_SETTINGS_MODULE": "server_settings",
            "PYTHONPATH": f"{checkout}:{folder}",
            **(variables or {}),
        }
        self.data = Path(self.variables["BEARPIT_DATA"])
        command = [sys.executable, "-c", "from vtt.cli import main; main()", "serve", f"--port={self.port}"]
        self.process = Process(stack, name, command, self.variables, folder=checkout)
        stack.callback(self._pass_on_errors)
        self.start()

    def start(self) -> None:
        self.process.serve(self.port, greeting="Ctrl-C")

    @cached_property
    def host_session(self) -> str:
        """Makes the host's account, with the link that `serve` printed."""
        host = Visitor(self.port)
        link = re.findall(r"/welcome/[\w-]+/", self.process.output)[0]
        host.post(link, {"username": "Host", "password": "a benchmark's password"})
        return host.session

    def seed_dice(self, seed: int) -> None:
        """See `server_settings.SeededDice`."""
        (self.data / "dice-rolled").write_bytes(bytes(1000 * seed))

    def endpoint(
        self, room: str, visitor: Visitor | None = None, page: str = "", keeps: bool = False
    ) -> Endpoint:
        cookie = visitor.cookie if visitor else ""
        return Endpoint(self.port, f"/rooms/{room}/socket/", "frame", cookie, page, keeps)

    def _pass_on_errors(self) -> None:
        if "Traceback" in (output := self.process.output) or " ERROR " in output:
            say(f"  {self.process.name} logged errors. Its output ends:\n{output}")
