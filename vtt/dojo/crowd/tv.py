"""Dojo TV: a room that shows another room's duel, and directs itself for as long as anybody watches.

The TV's lock comes before a duel's, and so before the hall's. A duel therefore only ever nudges the TV, and
the director looks round once a second instead of being told.
"""

import random
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from vtt.dojo.bouts import Terms, open_bout
from vtt.dojo.crowd.models import Broadcast
from vtt.dojo.models import Bout, Member
from vtt.dojo.room_types import CommonRoom
from vtt.dojo.show import ring_panels
from vtt.rooms.deadlines import deadline
from vtt.rooms.lookups import rows_with
from vtt.rooms.models import Deadline, Room
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.realtime.presence import present_in
from vtt.rooms.room_types import Panels, register
from vtt.rooms.viewers import Audience, Crowd, Viewer
from vtt.rooms.writes import Write, writing

TV = "tv"
LOOK_ROUND = "look-round"
LOOK_ROUND_SECONDS = 1.0
LINGER = timedelta(seconds=6)
LONGEST_PAUSE = timedelta(seconds=60)
MISSED_BEATS = 2.5


@register(TV)
class Tv(CommonRoom):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        broadcast = Broadcast.objects.filter(room=room).select_related("bout__room").first()
        self.bout = broadcast.bout if broadcast else None

    @property
    def moderated_with(self) -> set[int]:
        return {self.room.pk, self.bout.room_id} if self.bout else {self.room.pk}

    def may_speak(self, viewer: Viewer) -> bool:
        """There are only the stands here, and no log."""
        return False

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        bill = {"bill": self.render("dojo/crowd/bill.html", bout=self.bout)}
        return bill | (ring_panels(self.bout, self.memory) if self.bout else {})

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        return {"summons": self.summons(viewer)}

    @classmethod
    def watched(cls, room: Room) -> None:
        with writing(room.key) as write:
            broadcast, _ = Broadcast.objects.update_or_create(
                room=room, defaults={"last_watched": timezone.now()}
            )
            _direct(broadcast, write)
            if broadcast.bout:
                notify_room_changed(broadcast.bout.room.key, debounced=True)  # its head count includes ours


@deadline(Tv, LOOK_ROUND)
def look_round(tv: Tv, write: Write, due: Deadline) -> None:
    broadcast = Broadcast.objects.get(room=tv.room)
    if _since(broadcast.last_watched) < timedelta(seconds=MISSED_BEATS * settings.HEARTBEAT_SECONDS):
        _direct(broadcast, write)
    elif broadcast.bout and (broadcast.bout.exhibition or broadcast.bout.ended):
        _leave(broadcast)


def is_on_air(bout: Bout) -> bool:
    return bool(rows_with(Broadcast, bout_id=bout.pk))


def best_live_bout() -> Bout | None:
    """Of the duels that are really under way; never an exhibition."""
    live = Bout.objects.filter(ended=None, exhibition=False).exclude(corners__summoned=True)
    return max(
        (bout for bout in live.select_related("room") if not bout.duel.paused), key=_appeal, default=None
    )


def _appeal(bout: Bout) -> tuple[int, bool, int, int]:
    """People before bots, then a tournament, then the bigger audience, then the newest."""
    people = sum(not corner.member.is_bot for corner in bout.seats.values())
    return people, not bout.friendly, sum(present_in(bout.room.key).values()), bout.pk


def _direct(broadcast: Broadcast, write: Write) -> None:
    write.schedule(LOOK_ROUND, LOOK_ROUND_SECONDS)
    shown = broadcast.bout
    if shown and not shown.exhibition and _holds_the_screen(shown):
        return
    best = (shown and _next_in_series(shown)) or best_live_bout()
    if best is None and shown and shown.exhibition and _holds_the_screen(shown):
        return
    _leave(broadcast)
    broadcast.bout = best or _open_exhibition()
    broadcast.save()


def _holds_the_screen(bout: Bout) -> bool:
    if bout.ended:
        # The wait for the next duel of a series is a deadline of the last one's.
        return _since(bout.ended) < LINGER or bout.room.deadlines.exists()
    return not (bout.duel.paused and _since(bout.next_die_at) > LONGEST_PAUSE)


def _since(moment: datetime) -> timedelta:
    """A moment far in the future is one from before the system clock was set back, so it is long past too."""
    return abs(timezone.now() - moment)


def _next_in_series(bout: Bout) -> Bout | None:
    return Bout.objects.filter(previous=bout, ended=None).first() if bout.series_goes_on else None


def _leave(broadcast: Broadcast) -> None:
    """An exhibition exists only while it is on the screen."""
    shown, broadcast.bout = broadcast.bout, None
    broadcast.save()
    if shown and shown.exhibition:
        with writing(shown.room.key) as write:
            write.room.delete()


def _open_exhibition() -> Bout | None:
    bots = list(Member.objects.filter(is_bot=True))
    if len(bots) < 2:
        return None
    first, second = random.sample(bots, 2)
    return open_bout(first, second, Terms(exhibition=True))
