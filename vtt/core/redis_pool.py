"""Under ASGI, Django makes a new cache client for each request, and each would connect to Redis afresh."""

from functools import cache
from typing import Any

from redis import ConnectionPool


class SharedPool(ConnectionPool):
    @classmethod
    @cache
    def from_url(cls, url: str, **options: Any) -> ConnectionPool:  # type: ignore[override]
        return super().from_url(url, **options)
