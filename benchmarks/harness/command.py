"""A benchmark as a subcommand: its sizes, `--quick`, `--only`, `--against` and `--json`."""

import argparse
import json
import resource
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import NoReturn

from benchmarks.harness.processes import Failure
from benchmarks.harness.report import Report, hardware, table
from vtt.server.bootstrap import say

SPARE_FILES = 500
AGAINST = "also measure this commit, or the checkout at this path, as `other`"


@dataclass(frozen=True)
class Size:
    full: int
    quick: int
    help: str
    least: int = 1
    most: int = 1_000_000

    def parse(self, text: str) -> int:
        if not text.isdecimal() or not self.least <= int(text) <= self.most:
            raise argparse.ArgumentTypeError(
                f"{text!r} is not a whole number from {self.least} to {self.most}"
            )
        return int(text)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


@dataclass(frozen=True)
class Benchmark:
    name: str
    description: str | None
    measure: Callable[[argparse.Namespace, ExitStack], Report]
    sizes: Mapping[str, Size]
    peers: Sequence[str] = ()
    compares: bool = False  # whether it takes `--against`

    def main(self, arguments: list[str]) -> None:
        options = self.parse(arguments)
        try:
            report = self.run(options)
        except Failure as failure:
            sys.exit(str(failure))
        print(json.dumps(report.figures | {"hardware": hardware()}) if options.json else table([report]))

    def parse(self, arguments: list[str]) -> argparse.Namespace:
        parser = Parser(f"python -m benchmarks {self.name}", description=self.description)
        for name, size in self.sizes.items():
            parser.add_argument(f"--{name}", type=size.parse, metavar="N", help=f"{size.help} ({size.full})")
        if self.peers:
            names = ["bearpit", *self.peers]
            advice = f"of {', '.join(names)}; Bearpit always runs"
            parser.add_argument(
                "--only", nargs="+", choices=names, default=names, metavar="NAME", help=advice
            )
        if self.compares:
            parser.add_argument("--against", metavar="COMMIT", help=AGAINST)
        parser.add_argument("--quick", action="store_true", help="small sizes, to see that it works")
        parser.add_argument("--json", action="store_true", help="print the figures as JSON")
        options = parser.parse_args(arguments)
        for name, size in self.sizes.items():
            if getattr(options, name) is None:
                setattr(options, name, size.quick if options.quick else size.full)
        options.peers = [name for name in self.peers if name in options.only]
        return options

    def run(self, options: argparse.Namespace) -> Report:
        say(f"{self.name}: " + ", ".join(f"{name} {getattr(options, name)}" for name in self.sizes))
        _allow_files(getattr(options, "sockets", 0) + SPARE_FILES)
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(stop, _wind_up)
        with ExitStack() as stack:
            return self.measure(options, stack)


def _wind_up(number: int, frame: object) -> None:
    """Leave by way of the `ExitStack`, which a second Ctrl-C must not cut short."""
    signal.signal(number, signal.SIG_IGN)
    sys.exit(128 + number)


def _allow_files(needed: int) -> None:
    """Every process that is started inherits the limit."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (needed, 65536 if hard == resource.RLIM_INFINITY else hard):
        if wanted > resource.getrlimit(resource.RLIMIT_NOFILE)[0]:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    if (allowed := resource.getrlimit(resource.RLIMIT_NOFILE)[0]) < needed:
        raise Failure(f"This needs {needed} open files, and the system allows {allowed}. See `ulimit -Hn`.")
