from tests.server_settings import *  # noqa: F403
from tests.server_settings import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE[:-1], "tests.engines.middleware.add_the_watchdog", MIDDLEWARE[-1]]
