"""A real `serve`, with a data folder that is thrown away."""

import sys
from contextlib import ExitStack

from benchmarks.rig.processes import Process, free_port, scratch_folder
from benchmarks.rig.seats import Seat
from benchmarks.rig.visitors import Visitor
from vtt.server.bootstrap import say

# Everybody comes from one address, and plays faster than people do.
RATES = ("BEARPIT_ACTIONS_PER_SECOND", "BEARPIT_CROWD_LINES", "BEARPIT_NEWCOMERS_PER_MINUTE")


class Bearpit:
    def __init__(self, stack: ExitStack) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.variables = dict.fromkeys(RATES, "100000") | {
            "BEARPIT_DATA": str(scratch_folder(stack) / "data"),
            "DJANGO_SETTINGS_MODULE": "benchmarks.rig.settings",
        }
        command = [sys.executable, "-c", "from vtt.cli import main; main()", "serve", f"--port={self.port}"]
        self.process = Process(stack, "bearpit", command, self.variables)
        stack.callback(self._pass_on_errors)
        self.start()

    def start(self) -> None:
        self.process.serve(self.port, greeting="Ctrl-C")

    def player(self, token: str) -> Visitor:
        """Somebody who has followed a seat's link."""
        visitor = Visitor(self.port)
        visitor.get(f"/seat/{token}/")
        return visitor

    def seat(self, room: str, visitor: Visitor | None = None, page: str = "", keeps: bool = False) -> Seat:
        cookie = visitor.cookie if visitor else ""
        return Seat(self.port, f"/rooms/{room}/socket/", "frame", cookie, page, keeps)

    def _pass_on_errors(self) -> None:
        if "Traceback" in (output := self.process.output) or " ERROR " in output:
            say(f"  Bearpit logged errors. Its output ends:\n{output}")
