"""Whether somebody may say another line just now: mutes, slow mode and the crowd's rate."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil

from django.db.models import QuerySet
from django.utils import timezone

from rules.refusal import Refusal
from vtt.core.rate_limits import TooFast
from vtt.dojo.crowd.models import Remark
from vtt.dojo.room_types import DojoRoom
from vtt.rooms.actions import Forbidden
from vtt.rooms.models import Entry
from vtt.rooms.viewers import Viewer

RATE_WINDOW = timedelta(seconds=5)


def latest_times(lines: QuerySet[Remark] | QuerySet[Entry], count: int) -> list[datetime]:
    """Lines dated in the future were said before the system clock was set back, and count against nobody."""
    return list(lines.filter(at__lte=timezone.now()).order_by("-at").values_list("at", flat=True)[:count])


def check_not_muted(room_type: DojoRoom, viewer: Viewer) -> None:
    if viewer.id in room_type.access.muted:
        raise Forbidden("muted", "You have been muted here. You can still watch.")


def check_slow_mode(room_type: DojoRoom, viewer: Viewer, spoke_at: Sequence[datetime]) -> None:
    if not spoke_at:
        return
    left = room_type.slow_seconds - (timezone.now() - max(spoke_at)).total_seconds()
    if left > 0 and not room_type.may_moderate(viewer):
        raise Refusal("slow_mode", "Slow mode is on. You can write again in %(left)s s.", left=ceil(left))


def check_rate(spoke_at: Sequence[datetime], allowed: int) -> None:
    since = timezone.now() - RATE_WINDOW
    lately = [at for at in spoke_at if at > since]
    if len(lately) >= allowed:
        raise TooFast(
            "too_chatty",
            "The limit is %(lines)s lines in 5 seconds. Send it again in a moment.",
            lines=allowed,
            wait=(min(lately) - since).total_seconds(),
        )
