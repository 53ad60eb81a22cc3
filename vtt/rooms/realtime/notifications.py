"""What a write tells every process, once it is committed."""

from django.db import transaction

from vtt.rooms.realtime.pubsub import Message, has_other_processes, publish
from vtt.rooms.snapshots import Handover

CHANGED = "room.changed"
CLOCK = "clock"
PERSON = "person"


def notify_written(room_key: str, version: int, handover: Handover | None) -> None:
    message = {"type": CHANGED, "room": room_key, "debounced": False, "version": version}
    if handover:
        transaction.on_commit(handover.apply)
        if has_other_processes():
            message["handover"] = handover.encrypted()
    _publish_on_commit(message)


def notify_room_changed(room_key: str, debounced: bool = False) -> None:
    """For a change that is no write to this room. Debounced ones that come close together share a frame."""
    _publish_on_commit({"type": CHANGED, "room": room_key, "debounced": debounced, "version": None})


def notify_person_changed(person_id: int, close_with: int | None = None, debounced: bool = False) -> None:
    """Check again what this person may see, in every room that they have open, or close their pages."""
    _publish_on_commit({"type": PERSON, "id": person_id, "close_with": close_with, "debounced": debounced})


def wake_clocks(seconds: float) -> None:
    """Say that a deadline will be due in this long."""
    _publish_on_commit({"type": CLOCK, "seconds": seconds})


def _publish_on_commit(message: Message) -> None:
    # The change stands even if this fails: the next heartbeat finds it.
    transaction.on_commit(lambda: publish(message), robust=True)
