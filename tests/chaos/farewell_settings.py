"""For a server that says when it has ended in good order. One that gives up on a stuck thread doesn't."""

import atexit

from tests.server_settings import *  # noqa: F403

atexit.register(print, "Farewell.")
