"""Whether somebody may say another line just now: mutes, slow mode and the crowd's rate."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil

from django.utils import timezone

from rules.refusal import Refusal
from vtt.dojo.crowd.models import SlowMode
from vtt.dojo.crowd.ringside import rooms_in_earshot
from vtt.dojo.grounds import DojoStage
from vtt.dojo.mat import Mat
from vtt.rates import TooFast
from vtt.rooms.actions import Forbidden
from vtt.rooms.lookups import rows_with
from vtt.rooms.viewers import Viewer

RATE_WINDOW = timedelta(seconds=5)


def is_steward(stage: DojoStage, viewer: Viewer) -> bool:
    return viewer.id in stage.hosts or (isinstance(stage, Mat) and stage.is_instructor(viewer.id))


def slow_seconds(stage: DojoStage) -> int:
    rooms = {room.pk for room in rooms_in_earshot(stage)}
    return max((mode.seconds for room in rooms for mode in rows_with(SlowMode, room_id=room)), default=0)


def check_not_muted(stage: DojoStage, viewer: Viewer) -> None:
    if stage.doorkeeper.hushes(viewer):
        raise Forbidden("muted", "You have been muted here. You can still watch.")


def check_slow_mode(stage: DojoStage, viewer: Viewer, last_spoke: datetime | None) -> None:
    if last_spoke is None:
        return
    left = slow_seconds(stage) - (timezone.now() - last_spoke).total_seconds()
    if left > 0 and not is_steward(stage, viewer):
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
