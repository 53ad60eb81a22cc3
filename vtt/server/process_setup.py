"""Tunes the process for thousands of sockets."""

import gc
import sys
from contextlib import suppress

OPEN_FILES = 2**16


def before_serving() -> None:
    # A thread that comes back from a query or a socket waits this long for a busy one. Python's is 5 ms.
    sys.setswitchinterval(0.001)
    if sys.platform == "win32":
        return
    import resource

    # Each socket is an open file.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    with suppress(ValueError, OSError):  # macOS has a lower ceiling than it admits
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def once_loaded() -> None:
    """Make full garbage collections rarer and shorter: nothing is sent while one walks the heap."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 20)
