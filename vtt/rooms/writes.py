"""The one write path. Every change to a room, whoever makes it, happens inside `writing`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from types import MappingProxyType
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.module_loading import import_string

from rules.dice.sources import Dice
from rules.events import Event
from vtt.rooms import snapshots
from vtt.rooms.models import Deadline, Entry, PrivateEntry, Room, Strike
from vtt.rooms.realtime.notifications import notify_room_changed, notify_written, wake_clocks
from vtt.rooms.snapshots import Handover
from vtt.rooms.viewers import NAMELESS, Viewer


class Write:
    """A locked room, and what is being added to its log."""

    def __init__(self, room: Room, snapshot: Any = None) -> None:
        self.room = room
        self.by: Viewer = NAMELESS
        self.go_to = ""  # where the page that asked should go next
        self.entries: list[Entry | PrivateEntry] = []
        self.snapshot = snapshot  # the room as it was before this write, if the process had kept that
        # A write that knows all of the next snapshot hands it over. After any other, the rows are read.
        self.next_snapshot: Any = None

    def keep_snapshot(self) -> None:
        """For a write that adds to the log, and changes nothing else."""
        self.next_snapshot = self.snapshot

    @cached_property
    def dice(self) -> Dice:
        source: type[Dice] = import_string(settings.DICE_SOURCE)
        return source()

    def schedule(self, name: str, seconds: float, /, **args: object) -> None:
        """Set the room's deadline of this name, in place of any that it had."""
        due = timezone.now() + timedelta(seconds=seconds)
        Deadline.objects.bulk_create(
            [Deadline(room=self.room, name=name, due=due, args=args)],
            update_conflicts=True,
            unique_fields=["room", "name"],
            update_fields=["due", "set_at", "args"],
        )
        wake_clocks(seconds)

    def cancel(self, *names: str) -> None:
        self.room.deadlines.filter(name__in=names).delete()

    def log(self, code: str, /, *, secret: bool = False, **args: object) -> None:
        self.record([Event(code, args, secret)])

    def strike(self, entries: Sequence[Entry], kind: str, told: Event) -> None:
        """Strike entries through, with one more that says so. Its code must be among those that `strikes`."""
        self.record([told])
        by = self.room.all_entries + sum(isinstance(one, Entry) for one in self.entries)
        if kind == Strike.UNDONE:
            self.room.strikes.filter(by__in=[one.number for one in entries]).update(kind=Strike.LIFTED, by=by)
        Strike.objects.bulk_create(
            (Strike(room=self.room, entry=entry, by=by, kind=kind) for entry in entries),
            update_conflicts=True,
            unique_fields=["entry"],
            update_fields=["by", "kind"],
        )

    def log_privately(self, readers: Iterable[str], code: str, /, **args: object) -> None:
        """For the viewers with these ids alone."""
        self.entries += [
            PrivateEntry(room=self.room, reader=reader, code=code, args=args, author=self.by.id)
            for reader in dict.fromkeys(readers)
        ]

    def record(self, events: Iterable[Event]) -> None:
        """Entries are numbered when the write ends. Until then, an `open_number` of 0 marks a public one."""
        self.entries += [
            Entry(
                room=self.room,
                open_number=None if one.secret else 0,
                code=one.code,
                args=one.args,
                author=self.by.id,
            )
            for one in events
        ]


_under_way: ContextVar[Mapping[str, Write]] = ContextVar("writes under way", default=MappingProxyType({}))


@contextmanager
def writing(room_key: str) -> Iterator[Write]:
    """Lock a room for one transaction. An exception undoes everything; a commit tells the open pages.

    Inside another write to the same room it joins that one, so that their entries are numbered together.
    """
    with transaction.atomic():
        if outer := _under_way.get().get(room_key):
            logged, outer.snapshot = len(outer.entries), None  # neither knows all that the other changes
            try:
                yield outer
            except BaseException:
                del outer.entries[logged:]
                raise
            return
        # SQLite ignores select_for_update, but its transactions begin by locking the whole database.
        room = Room.objects.select_for_update(no_key=True).get(key=room_key)
        before = snapshots.current(room)
        room.version += 1
        write = Write(room, before and before.snapshot)
        token = _under_way.set({**_under_way.get(), room_key: write})
        try:
            yield write
        finally:
            _under_way.reset(token)
        _append(room, write.entries)
        handover = None
        if write.snapshot is not None and write.next_snapshot is not None:
            shared = [entry for entry in write.entries if isinstance(entry, Entry)]
            handover = Handover.of(room, write.snapshot, write.next_snapshot, shared)
        notify_written(room_key, room.version, handover)


def _append(room: Room, entries: list[Entry | PrivateEntry]) -> None:
    for entry in entries:
        if isinstance(entry, PrivateEntry):
            entry.number = room.private_counts[entry.reader] = room.private_counts.get(entry.reader, 0) + 1
            entry.before_number, entry.before_open_number = room.all_entries + 1, room.open_entries + 1
            continue
        room.all_entries += 1
        entry.number = room.all_entries
        if entry.open_number is not None:
            room.open_entries += 1
            entry.open_number = room.open_entries
    columns = ["version"]
    if entries:
        Entry.objects.bulk_create(one for one in entries if isinstance(one, Entry))
        PrivateEntry.objects.bulk_create(one for one in entries if isinstance(one, PrivateEntry))
        columns += ["open_entries", "all_entries", "private_counts"]
    # Not `save`, since the write may have deleted the room.
    Room.objects.filter(key=room.key).update(**{column: getattr(room, column) for column in columns})


@contextmanager
def writing_lock_free(room_key: str) -> Iterator[Write]:
    """For what the game doesn't depend on, such as a crowd's chat: a transaction with no lock and no log."""
    with transaction.atomic():
        write = Write(Room.objects.get(key=room_key))
        yield write
        if write.entries:
            raise RuntimeError("Only a locked room's log can be written to.")
        notify_room_changed(room_key, debounced=True)
