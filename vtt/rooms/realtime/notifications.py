"""What a write tells every process, once it is committed. A notification carries no game state."""

from django.db import transaction

from vtt.rooms.realtime.pubsub import Message, publish

CHANGED = "room.changed"
CLOCK = "clock"
PERSON = "person"


def notify_room_changed(room_key: str, debounced: bool = False, version: int | None = None) -> None:
    """Have a room's pages brought up to date. Debounced changes that come close together share a frame.

    A write to the room does this by itself, and names its `version`.
    """
    _publish_on_commit({"type": CHANGED, "room": room_key, "debounced": debounced, "version": version})


def notify_person_changed(person_id: int, close_with: int | None = None) -> None:
    """Check again what this person may see, in every room that they have open, or close their pages."""
    _publish_on_commit({"type": PERSON, "id": person_id, "close_with": close_with})


def wake_clocks(seconds: float) -> None:
    """Say that a deadline will be due in this long."""
    _publish_on_commit({"type": CLOCK, "seconds": seconds})


def _publish_on_commit(message: Message) -> None:
    # The change stands even if this fails: the next heartbeat finds it.
    transaction.on_commit(lambda: publish(message), robust=True)
