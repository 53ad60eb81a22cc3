"""The host's status page: who is connected, how fast they are served, and what has gone wrong."""

import time
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.contrib import admin
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.accounts.decorators import host_only
from vtt.rooms.models import Deadline, Room
from vtt.rooms.reads import read_only
from vtt.rooms.realtime import metrics, presence
from vtt.rooms.room_types import room_type_of

ROOMS_SHOWN = 20
ERRORS_SHOWN = 20
OVERDUE = timedelta(seconds=10)


@host_only
@never_cache
@require_safe
def status(request: HttpRequest) -> HttpResponse:
    everyone, occupied = metrics.of_every_process(), presence.occupied_rooms()
    silence = time.time() - presence.MISSED_BEATS * settings.HEARTBEAT_SECONDS
    answering = [one for one in everyone if one.taken > silence]
    errors = sorted(((at, one.name, text) for one in everyone for at, text in one.errors), reverse=True)
    context = {
        "title": _("Status"),
        "database": connection.display_name,
        "redis": bool(settings.REDIS_URL),
        "connected": all(one.connected for one in answering),
        "overdue": Deadline.objects.filter(due__lt=timezone.now() - OVERDUE).count(),
        "room_count": len(occupied),
        "page_count": sum(occupied.values()),
        "delay": max((one.frames["median"] for one in answering if one.frames), default=None),
        "error_count": sum(one.error_count for one in everyone),
        "processes": [(one, _moment(one.started), _moment(one.taken), one in answering) for one in everyone],
        "rooms": _busiest(occupied),
        "errors": [(_moment(at), name, text) for at, name, text in errors[:ERRORS_SHOWN]],
    }
    return render(request, "admin/status.html", admin.site.each_context(request) | context)


def _busiest(occupied: dict[str, int]) -> list[tuple[str, int]]:
    keys = sorted(occupied, key=occupied.__getitem__, reverse=True)[:ROOMS_SHOWN]
    with read_only():
        rooms = Room.objects.in_bulk(keys, field_name="key")
        return [(room_type_of(rooms[key]).title, occupied[key]) for key in keys if key in rooms]


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
