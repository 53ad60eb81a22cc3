"""For `--postgres`. The channel layer is Redis's in real servers only: each test has its own event loop."""

from tests.services import Postgres, Redis, shared
from tests.settings import *  # noqa: F403
from vtt.server import config

DATABASES = config.databases(shared(Postgres).url_of("postgres"), None)
CACHES = config.caches(shared(Redis).url)
