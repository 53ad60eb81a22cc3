"""Logging, with the tokens of secret links and of the API left out."""

import logging
import os
import re
from asyncio import CancelledError
from collections import deque
from typing import ClassVar, TextIO

from django.core.exceptions import DisallowedHost, RequestAborted
from django.core.management import CommandError


class RedactingFormatter(logging.Formatter):
    """Works on the finished line, so that it covers every logger, and tracebacks."""

    def format(self, record: logging.LogRecord) -> str:
        return without_tokens(super().format(record))


class RecordingStreamHandler(logging.StreamHandler[TextIO]):
    """Counts this process's errors, and keeps the latest of them, for the status page."""

    count = 0
    latest: ClassVar[deque[tuple[float, str]]] = deque(maxlen=20)

    def emit(self, record: logging.LogRecord) -> None:
        super().emit(record)
        # Anybody can cause one of Django's security errors, and would push the real ones off the list.
        if record.levelno >= logging.ERROR and not record.name.startswith("django.security."):
            cause = f" ({record.exc_info[1]!r})" if record.exc_info else ""
            RecordingStreamHandler.count += 1
            self.latest.append((record.created, without_tokens(record.getMessage() + cause)[:300]))


def chosen_level() -> str:
    level = os.environ.get("BEARPIT_LOG") or "warning"
    if level not in ("warning", "info"):
        raise CommandError(f"BEARPIT_LOG is {level!r}, but must be warning or info.", returncode=2)
    return level.upper()


def shorten_refusals(record: logging.LogRecord) -> bool:
    """A request that Django turns away is no fault in the server: it gets one line, and no traceback."""
    error = record.exc_info[1] if record.exc_info else None
    # The browser left before its answer was ready, or the server stopped while channels-redis unsubscribed.
    if isinstance(error, RequestAborted | CancelledError):
        return False
    if record.name.startswith("django.security."):
        if isinstance(error, DisallowedHost):
            name = vars(record)["request"].META.get("HTTP_HOST", "")
            record.msg = (
                "Refused a request for %r. If that is this server's address, give it as --public-url."
            )
            record.args = (name,)
        record.exc_info = None
    return True


_SLASH = "(?:/|%2F)"
SECRET_LINK = re.compile(
    rf"({_SLASH}(?:welcome|new-password|join|seat|watch){_SLASH}+|(?:[?&]|%3F|%26)pass(?:=|%3D)"
    r"|/webhooks/[0-9]+/)[\w-]+",
    re.IGNORECASE,
)
API_TOKEN_PREFIX = "bearpit_"
_API_TOKEN = re.compile(rf"({API_TOKEN_PREFIX})[0-9a-f]{{16,}}")
# PostgreSQL quotes the row that broke a constraint, with any token that is in it.
_QUOTED_ROW = re.compile(r"(DETAIL: +(?:Key \(.*?\)=|Failing row contains )).*")


def without_tokens(text: str) -> str:
    for secret in (SECRET_LINK, _API_TOKEN, _QUOTED_ROW):
        text = secret.sub(r"\1[secret]", text)
    return text
