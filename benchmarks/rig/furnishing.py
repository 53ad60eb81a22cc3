"""Makes campaigns in a benchmark's data folder, from a process that has the server's settings."""

import json
import sys
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any

import django

from benchmarks.rig.bearpit import Bearpit
from benchmarks.rig.processes import Process, scratch_folder


def furnish(stack: ExitStack, server: Bearpit, module: str, *sizes: int) -> Any:
    """Whatever `make(*sizes)` returns, in that module of `campaigns`."""
    listing = scratch_folder(stack) / "made.json"
    command = [sys.executable, "-m", __name__, str(listing), module, *map(str, sizes)]
    Process(stack, "making the campaigns", command, server.variables).finish()
    return json.loads(listing.read_text())


if __name__ == "__main__":
    django.setup()
    made = import_module(f"benchmarks.rig.campaigns.{sys.argv[2]}").make(*map(int, sys.argv[3:]))
    Path(sys.argv[1]).write_text(json.dumps(made))
