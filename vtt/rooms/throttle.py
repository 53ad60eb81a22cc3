"""An action that comes from outside, and so counts against its sender's rate."""

import logging
import time
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_noop

from rules.refusal import Refusal
from vtt.accounts.visitors import Visitor
from vtt.core.rate_limits import Rate, TooFast
from vtt.rooms.actions import answer_again, perform
from vtt.rooms.models import IdempotencyKey
from vtt.rooms.realtime import metrics
from vtt.rooms.room_types import room_type_of

logger = logging.getLogger(__name__)

ACTIONS = Rate(
    "ACTIONS_PER_SECOND", 1, gettext_noop("The limit is %(most)s actions a second. Try again in a moment.")
)


def ask(room_key: str, visitor: Visitor, name: str, data: Mapping[str, Any], key: str = "") -> str:
    """`perform`, for somebody who is within the rate. The others never reach the room's lock."""
    try:
        # Those with neither an account nor a seat share one count, and can do nothing anyway.
        ACTIONS.spend(f"person {visitor.person_id}" if visitor.person_id else f"link {visitor.room_pass}")
    except TooFast:
        if stored := key and _stored_key(room_key, visitor, key):
            return answer_again(stored, name, data)
        raise
    began, outcome = time.monotonic(), "failed"
    try:
        go_to = perform(room_key, visitor, name, data, key)
        outcome = "done"
        return go_to
    except Refusal as refusal:
        outcome = f"refused ({refusal.code})"
        raise
    finally:
        seconds = time.monotonic() - began
        metrics.ACTIONS.note(seconds)
        logger.info("Room %s: %s %s in %d ms", room_key, name, outcome, 1000 * seconds)


def _stored_key(room_key: str, visitor: Visitor, key: str) -> IdempotencyKey | None:
    kept = list(IdempotencyKey.objects.filter(room__key=room_key, key=key).select_related("room"))
    viewer = room_type_of(kept[0].room).viewer(visitor) if kept else None
    return next((stored for stored in kept if viewer and stored.author == viewer.id), None)
