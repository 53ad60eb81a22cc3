"""Clearing a game in which no person has done anything for a long time."""

from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from vtt.campaigns import bin
from vtt.play_now.games import EXPIRY, KEPT_IDLE
from vtt.rooms.actions import acted
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline
from vtt.rooms.writes import Write
from vtt.table.room_type import TableRoom


@deadline(TableRoom, EXPIRY)
def _clear(room_type: TableRoom, write: Write, due: Deadline) -> None:
    bin.delete_for_good(room_type.table.campaign)


@receiver(acted, sender=TableRoom)
def _put_off_clearing(write: Write, **kwargs: Any) -> None:
    if write.snapshot is None or write.snapshot.auto_gm:  # spares a GM's moves the query
        now = timezone.now()
        write.room.deadlines.filter(name=EXPIRY).update(due=now + KEPT_IDLE, set_at=now)
