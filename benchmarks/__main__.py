"""Each module here is a subcommand: it has a docstring and `main(arguments)`, and parses its own."""

import argparse
import os
import pkgutil
import sys
from importlib import import_module

import benchmarks


def main() -> None:
    if sys.version_info < (3, 11) or os.name != "posix":
        sys.exit("The benchmarks need Python 3.11 or later, on Linux or macOS.")
    from vtt.server import bootstrap

    found = pkgutil.iter_modules(benchmarks.__path__)
    names = [one.name for one in found if not one.ispkg and not one.name.startswith("_")]
    epilog = "NAME --help says what it measures. With no name, `everything` runs."
    parser = argparse.ArgumentParser("python -m benchmarks", epilog=epilog)
    parser.add_argument("name", choices=names, metavar="NAME", help=", ".join(names))
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        arguments.insert(0, "everything")
    name = parser.parse_args(arguments[:1]).name
    bootstrap.provide(["-m", "benchmarks", *arguments], dev=True)
    import_module(f"benchmarks.{name}").main(arguments[1:])


if __name__ == "__main__":
    main()
