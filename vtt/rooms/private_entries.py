"""Moving whispers from one reader to another, who may be a name that no viewer has."""

from collections.abc import Collection

from vtt.rooms.writes import Write


def move(write: Write, readers: Collection[str], to: str) -> None:
    """They are numbered afresh, with no gaps, so no page of any of these readers may stay open."""
    room = write.room
    moving = room.private_entries.filter(reader__in=[*readers, to]).order_by("pk")
    entries = list(moving)
    moving.delete()
    for number, entry in enumerate(entries, 1):
        entry.reader, entry.number = to, number
    room.private_entries.bulk_create(entries)
    counts = {reader: count for reader, count in room.private_counts.items() if reader not in (*readers, to)}
    room.private_counts = counts | ({to: len(entries)} if entries else {})
    room.save(update_fields=["private_counts"])
