import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.core.management import CommandError
from django.db import Error

from rules.refusal import Refusal
from rules.wording.lines import explain

FAILURES = (Refusal, OSError, Error, sqlite3.Error, psycopg.Error)


def cause_of(error: Exception) -> str:
    """As a sentence, on one line."""
    if isinstance(error, Refusal):
        return explain(error)
    text = isinstance(error, OSError) and error.strerror
    return " ".join((text or str(error)).split()).rstrip(".") + "."


@contextmanager
def as_command_error(what_failed: str) -> Iterator[None]:
    """Turn an expected failure into one line and exit status 2."""
    try:
        yield
    except FAILURES as error:
        raise CommandError(f"{what_failed}: {cause_of(error)}", returncode=2) from error
