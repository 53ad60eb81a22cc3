"""/healthz, for a supervisor or an uptime monitor."""

import asyncio
import logging
import secrets
import tempfile
import time
from collections.abc import Awaitable, Callable

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.accounts.models import Person
from vtt.core.responses import plain_text
from vtt.rooms.realtime.pubsub import get_pubsub

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 3.0
WRITE_SECONDS = 1.0  # between test writes, so that a stranger can't keep the disk busy
_next_write = 0.0


@require_safe
@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    checks: dict[str, Callable[[], Awaitable[object]]] = {
        "The database does not answer.": Person.objects.aexists,  # SQLite answers SELECT 1 without its file
        "The database or the data folder can't be written to.": sync_to_async(_write),
        "The channel layer does not answer.": lambda: get_pubsub().echo(),
    }
    for fault, check in checks.items():
        try:
            await asyncio.wait_for(check(), TIMEOUT_SECONDS)
        except Exception:  # each backend has errors of its own
            logger.exception(fault)
            return plain_text(f"{fault}\n", 503)
    return plain_text("ok\n")


def _write() -> None:
    """A real commit, since nothing less finds a full disk. It leaves no row behind."""
    global _next_write
    if time.monotonic() < _next_write:
        return
    with transaction.atomic():
        Session.objects.create(session_key=(key := secrets.token_hex(16)), expire_date=timezone.now())
        Session.objects.filter(pk=key).delete()
    with tempfile.TemporaryFile(dir=settings.DATA_DIR, buffering=0) as file:
        file.write(b"?")
    _next_write = time.monotonic() + WRITE_SECONDS
