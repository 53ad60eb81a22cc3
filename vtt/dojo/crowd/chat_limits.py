"""Whether somebody may say another line just now: mutes, slow mode and the crowd's rate."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil

from django.db.models import QuerySet
from django.utils import timezone

from rules.refusal import Refusal
from vtt.core.rate_limits import TooFast
from vtt.dojo.crowd.models import Remark, SlowMode
from vtt.dojo.mat import Mat
from vtt.dojo.room_types import DojoRoom
from vtt.rooms.actions import Forbidden
from vtt.rooms.lookups import rows_with
from vtt.rooms.models import Entry
from vtt.rooms.viewers import Viewer

RATE_WINDOW = timedelta(seconds=5)


def is_steward(room_type: DojoRoom, viewer: Viewer) -> bool:
    return viewer.id in room_type.hosts or (isinstance(room_type, Mat) and room_type.is_instructor(viewer.id))


def slow_seconds(room_type: DojoRoom) -> int:
    rooms = room_type.moderated_with
    return max((mode.seconds for room in rooms for mode in rows_with(SlowMode, room_id=room)), default=0)


def latest_times(lines: QuerySet[Remark] | QuerySet[Entry], count: int) -> list[datetime]:
    """Lines dated in the future were said before the system clock was set back, and count against nobody."""
    return list(lines.filter(at__lte=timezone.now()).order_by("-at").values_list("at", flat=True)[:count])


def check_not_muted(room_type: DojoRoom, viewer: Viewer) -> None:
    if room_type.access.is_muted(viewer):
        raise Forbidden("muted", "You have been muted here. You can still watch.")


def check_slow_mode(room_type: DojoRoom, viewer: Viewer, spoke_at: Sequence[datetime]) -> None:
    if not spoke_at:
        return
    left = slow_seconds(room_type) - (timezone.now() - max(spoke_at)).total_seconds()
    if left > 0 and not is_steward(room_type, viewer):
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
