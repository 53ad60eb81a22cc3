from collections.abc import Callable
from typing import TypeVar

from django.core.cache import BaseCache, caches
from django.core.cache.backends.locmem import LocMemCache

OUTAGE_SECONDS = 10  # how long a shared cache that failed is left alone
_OUTAGE = "outage"

Result = TypeVar("Result")


def in_shared_cache(work: Callable[[BaseCache], Result], local: LocMemCache) -> Result:
    """Use the cache that every process shares. If there is none, or it is down, use `local`."""
    shared = caches["default"]
    if not isinstance(shared, LocMemCache) and not local.get(_OUTAGE):
        try:
            return work(shared)
        except Exception:  # each backend has errors of its own, and none of them may stop a game
            local.set(_OUTAGE, True, OUTAGE_SECONDS)
    return work(local)
