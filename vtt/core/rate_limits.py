"""Counts how often somebody does something. A count starts at the first use, and lasts a fixed time."""

import hashlib
import time
from contextlib import suppress
from dataclasses import dataclass
from math import ceil

from django.conf import settings
from django.core.cache import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpResponse

from rules.refusal import Refusal
from vtt.core.cache import OUTAGE_SECONDS, in_shared_cache

CLOCK_SKEW_SECONDS = 1  # allowed between processes

# Roomy, so that nobody can push a count out by starting many others.
local_cache = LocMemCache("rates", {"OPTIONS": {"MAX_ENTRIES": 30_000}})


class TooFast(Refusal):
    """A refusal that time alone will lift. `wait` is the number of seconds."""

    def __init__(self, code: str, message: str, /, *, wait: float, **details: object) -> None:
        self.wait = max(1, ceil(wait))
        super().__init__(code, message, wait=self.wait, **details)

    def mark(self, response: HttpResponse) -> HttpResponse:
        response.status_code = 429
        response["Retry-After"] = self.wait
        return response


@dataclass(frozen=True)
class Rate:
    name: str  # in `settings.RATES`
    seconds: int
    message: str  # may hold %(most)s and %(wait)s

    def spend(self, who: str) -> None:
        """Count one use, or raise `TooFast`."""
        most = settings.RATES[self.name]
        count, ends = in_shared_cache(lambda cache: self._add(cache, who, 1), local_cache)
        if count > most:
            raise TooFast("too_fast", self.message, most=most, wait=ends - time.time())

    def refund(self, who: str) -> None:
        in_shared_cache(lambda cache: self._add(cache, who, -1), local_cache)

    def _add(self, cache: BaseCache, who: str, change: int) -> tuple[int, float]:
        key = f"rate:{self.name}:{hashlib.sha256(who.encode(errors='replace')).hexdigest()[:32]}"
        soonest = time.time() + self.seconds
        ends: float = cache.get_or_set(key, soonest, self.seconds) or soonest
        if ends > soonest + CLOCK_SKEW_SECONDS:  # the system clock was set back
            cache.set(key, ends := soonest, self.seconds)
        # A key for each window: in Redis, one that expires during an `incr` comes back for ever.
        tally = f"{key}:{ends}"
        with suppress(ValueError):
            return cache.incr(tally, change), ends
        cache.add(tally, 0, 2 * self.seconds + OUTAGE_SECONDS)
        return cache.incr(tally, change), ends
