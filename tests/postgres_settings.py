"""For `--postgres`."""

from tests.services import Postgres, Redis, shared
from tests.settings import *  # noqa: F403
from vtt.startup import services

DATABASES = services.databases(shared(Postgres).url_of("postgres"), None)
REDIS_URL = shared(Redis).url
CHANNEL_LAYERS = services.channel_layers(REDIS_URL)
CACHES = services.caches(REDIS_URL)
