"""What a write tells every process, once it is committed."""

from django.db import transaction

from vtt.rooms.realtime.pubsub import Message, publish

CHANGED = "room.changed"
CLOCK = "clock"
PERSON = "person"


def notify_room_changed(room_key: str, debounced: bool = False, routine: bool = False) -> None:
    """Have a room's pages drawn afresh, after any transaction under way. Unhurried ones wait for company."""
    publish_after_commit({"type": CHANGED, "room": room_key, "debounced": debounced, "routine": routine})


def notify_person_changed(person_id: int, close_with: int | None = None) -> None:
    """Nudge whichever rooms this person has open. Given a close code, close their sockets instead."""
    publish_after_commit({"type": PERSON, "id": person_id, "close_with": close_with})


def wake_clocks(seconds: float) -> None:
    """Say that something will be due in this long."""
    publish_after_commit({"type": CLOCK, "seconds": seconds})


def publish_after_commit(message: Message) -> None:
    # The change stands even if this fails: the next heartbeat finds it.
    transaction.on_commit(lambda: publish(message), robust=True)
