import pytest
from hypothesis import HealthCheck, given, seed, settings

from vtt.core import process_pool

LONG_RUN_TIMES = 20


@pytest.fixture
def fuzz(long_run, monkeypatch):
    """`fuzz(inputs, read)` fails on whatever `read` lets out. `--long` tries far more, with another seed."""
    monkeypatch.setattr(process_pool, "run", lambda job, *args: job(*args))  # for speed, and whole tracebacks

    def fuzz(inputs, read, examples=100):
        @seed(int(long_run))
        @settings(
            max_examples=examples * (LONG_RUN_TIMES if long_run else 1),
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(inputs)
        def attempt(one):
            read(one)

        attempt()

    return fuzz
