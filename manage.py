#!/usr/bin/env python3
"""The `bearpit` command, for a clone. Even Python 2 must be able to read this file, to be told so."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.stderr.write("Bearpit needs Python 3.11 or later, and this is %s.\n" % sys.version.split()[0])
        sys.exit(2)

    from vtt.server import bootstrap

    try:
        bootstrap.prepare(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)

    from vtt.cli import main

    main()
