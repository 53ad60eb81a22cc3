"""Queues forecasts for the process pool, taking campaigns in turn, and remembers the latest answers.

There is no thread here. Whoever wants an answer keeps asking, and each ask moves the queue along.
So when nobody asks, nothing more is started.
"""

import hashlib
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from vtt.core import process_pool

KEPT = 500  # finished answers
ABANDONED_SECONDS = 2.0  # a page that is waiting asks every 0.4 s
POLL_SECONDS = 0.02

Answer = TypeVar("Answer")


class ForecastQueue:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # By campaign, the next in turn first. Each job comes with the time that it was last asked for.
        self._waiting: dict[int, dict[bytes, tuple[Callable[[], Any], float]]] = {}
        self._running: dict[bytes, Future[Any]] = {}
        self._finished: OrderedDict[bytes, Future[Any]] = OrderedDict()

    def answers(self, campaign_id: int, jobs: Sequence[partial[Answer]], wait: bool) -> list[Answer]:
        """Without `wait`, raises `TimeoutError` until all are ready: ask again soon, or they are dropped."""
        keys = [hashlib.sha256(repr((job.func.__name__, job.args)).encode()).digest() for job in jobs]
        while (futures := self._ask(campaign_id, dict(zip(keys, jobs, strict=True)))) is None:
            if not wait:
                raise TimeoutError
            process_pool.prepare_to_wait()
            time.sleep(POLL_SECONDS)
        return [process_pool.result_of(futures[key]) for key in keys]

    def _ask(
        self, campaign_id: int, jobs: dict[bytes, partial[Answer]]
    ) -> dict[bytes, Future[Answer]] | None:
        with self._lock:
            self._collect_finished()
            for key, job in jobs.items():
                if key in self._finished:
                    self._finished.move_to_end(key)
                elif key not in self._running:
                    self._waiting.setdefault(campaign_id, {})[key] = job, time.monotonic()
            self._drop_abandoned()
            self._start_next()
            if not all(key in self._finished for key in jobs):
                return None
            futures = {key: self._finished[key] for key in jobs}
            for key, future in futures.items():
                if future.exception():  # reported once and forgotten, since it may have been the machine's
                    del self._finished[key]
            return futures

    def _collect_finished(self) -> None:
        for key in [key for key, future in self._running.items() if future.done()]:
            self._finished[key] = self._running.pop(key)
            if len(self._finished) > KEPT:
                self._finished.popitem(last=False)

    def _drop_abandoned(self) -> None:
        since = time.monotonic() - ABANDONED_SECONDS
        self._waiting = {
            campaign_id: wanted
            for campaign_id, jobs in self._waiting.items()
            if (wanted := {key: (job, asked) for key, (job, asked) in jobs.items() if asked > since})
        }

    def _start_next(self) -> None:
        """No more than the pool has workers, so that an upload waits for one forecast at most."""
        while self._waiting and len(self._running) < process_pool.WORKERS:
            campaign_id = next(iter(self._waiting))
            jobs = self._waiting.pop(campaign_id)
            key = next(iter(jobs))
            job, _asked = jobs.pop(key)
            if jobs:
                self._waiting[campaign_id] = jobs  # now last in turn
            if key not in self._running and key not in self._finished:  # campaigns may ask the same
                self._running[key] = process_pool.submit(job)


queue = ForecastQueue()
