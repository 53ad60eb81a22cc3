from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.core.cache.backends.locmem import LocMemCache
from django.utils.crypto import salted_hmac
from redis import ConnectionPool

OUTAGE_SECONDS = 10  # how long a shared cache that failed is left alone
_OUTAGE = "outage"

# With no name, this is the same store as the default cache of a server that has no Redis.
_usual = LocMemCache("", {"OPTIONS": {"MAX_ENTRIES": 50_000}})

Result = TypeVar("Result")


def in_shared_cache(work: Callable[[BaseCache], Result], local: LocMemCache = _usual) -> Result:
    """Use the cache that every process shares. If there is none, or it is down, use `local`."""
    shared = caches["default"]
    if not isinstance(shared, LocMemCache) and not local.get(_OUTAGE):
        try:
            return work(shared)
        except Exception:  # each backend has errors of its own, and none of them may stop a game
            local.set(_OUTAGE, True, OUTAGE_SECONDS)
    return work(local)


def installation() -> str:
    """The same for all the processes of one Bearpit, and for no other that shares its Redis."""
    return _installation(settings.SECRET_KEY, str(settings.DATABASES["default"]["NAME"]))


@cache
def _installation(secret_key: str, database: str) -> str:
    """With the database, since a copy that was restored from a backup has the same key."""
    return salted_hmac("installation", database, secret_key, algorithm="sha256").hexdigest()[:16]


def make_key(key: str, prefix: str, version: int) -> str:
    return f"bearpit:{installation()}:{version}:{key}"


class SharedPool(ConnectionPool):
    """Under ASGI, Django makes a cache client for each request, and each would connect to Redis afresh."""

    @classmethod
    @cache
    def from_url(cls, url: str, **options: Any) -> ConnectionPool:  # type: ignore[override]
        return super().from_url(url, **options)
