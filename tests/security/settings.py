"""For a server in which nothing changes unless it is asked to."""

from tests.server_settings import *  # noqa: F403

CLOCK_RUNS = False
DOJO_PACE = 0
