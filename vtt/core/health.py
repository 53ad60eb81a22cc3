"""/healthz, for a supervisor or an uptime monitor."""

import asyncio
import logging

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.accounts.models import Person
from vtt.core.responses import plain_text
from vtt.rooms.realtime.pubsub import get_pubsub

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 3.0


@require_safe
@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    # A real table, since SQLite answers SELECT 1 without reading its file.
    for part, ask in (("database", Person.objects.aexists), ("channel layer", lambda: get_pubsub().echo())):
        try:
            await asyncio.wait_for(ask(), TIMEOUT_SECONDS)
        except Exception:  # each backend has errors of its own
            logger.exception("The %s does not answer.", part)
            return plain_text(f"The {part} does not answer.\n", 503)
    return plain_text("ok\n")
