"""Has the workshop answer each question once, however many ask, and whether or not they wait."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from vtt.core import process_pool

KEPT = 500

Answer = TypeVar("Answer")

_runners = ThreadPoolExecutor(process_pool.WORKERS, "forecast")
_answers: OrderedDict[bytes, Future[Any]] = OrderedDict()
_lock = threading.Lock()


def answer(job: Callable[..., Answer], *args: object, patience: float | None) -> Answer:
    """Raises `TimeoutError` after `patience` seconds. The work goes on, so ask again."""
    key = hashlib.sha256(repr((job.__name__, args)).encode()).digest()
    with _lock:
        if key not in _answers:
            _answers[key] = _runners.submit(process_pool.run, job, *args)
        _answers.move_to_end(key)
        future: Future[Answer] = _answers[key]
        if len(_answers) > KEPT:
            _answers.popitem(last=False)
    if future.exception(patience):
        # Once reported, a failure is forgotten: it may have been the machine's.
        with _lock:
            _answers.pop(key, None)
    return future.result()
