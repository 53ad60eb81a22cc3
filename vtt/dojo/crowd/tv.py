"""Dojo TV: a room that shows another room's duel, and directs itself for as long as anybody watches.

The TV's lock comes before a duel's, and so before the hall's. A duel therefore can't write to the TV,
which checks once a second what to show.
"""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db.models import Count, Q
from django.utils import timezone

from vtt.dojo.bouts import Terms, open_bout
from vtt.dojo.crowd.models import Broadcast, Pundit
from vtt.dojo.crowd.stands import Stands
from vtt.dojo.mat import Mat, MatSnapshot
from vtt.dojo.models import Bout, Member
from vtt.dojo.room_types import TV, CommonExtras, DojoRoom
from vtt.dojo.show.ring import ring_panels
from vtt.rooms import snapshots
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline, Room
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.realtime.presence import present_in
from vtt.rooms.room_types import Panels, register
from vtt.rooms.viewers import Audience, Crowd, Viewer
from vtt.rooms.writes import Write, writing

LOOK_ROUND = "look-round"
LOOK_ROUND_SECONDS = 1.0
LINGER = timedelta(seconds=6)
LONGEST_PAUSE = timedelta(seconds=60)
MISSED_BEATS = 2.5
PUNDITS_SHOWN = 5


@dataclass(frozen=True)
class TvExtras:
    common: CommonExtras
    showing: MatSnapshot | None
    stands: Stands
    pundits: tuple[Mapping[str, object], ...]


@register(TV)
class Tv(DojoRoom):
    """All that it shows changes under other rooms' locks, so its snapshot is empty."""

    @cached_property
    def bout(self) -> Bout | None:
        broadcast = Broadcast.objects.filter(room=self.room).select_related("bout__room").first()
        return broadcast.bout if broadcast else None

    @cached_property
    def extras(self) -> TvExtras:
        showing = None
        if self.bout:
            kept = snapshots.current(self.bout.room)
            showing = kept.snapshot if kept else Mat(self.bout.room).snapshot
        best = Pundit.objects.filter(points__gt=0).order_by("-points", "pk")[:PUNDITS_SHOWN]
        pundits = tuple(best.values("name", "points", "right", "settled"))
        return TvExtras(self.load_common(), showing, Stands.load(self), pundits)

    def follows(self) -> list[str]:
        return super().follows() + ([self.bout.room.key] if self.bout else [])

    def may_speak(self, viewer: Viewer) -> bool:
        """There are only the stands here, and no log."""
        return False

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        extras, showing = self.extras, self.extras.showing
        return {
            **(ring_panels(showing.bout, showing.story) if showing else {}),
            **self.common_shared_panels(extras.common),
            **extras.stands.shared_panels(self, showing.bout if showing else None, may_cheer=True),
            "bill": self.panel("dojo/crowd/bill.html", duel=showing and showing.bout.link),
            "pundits": self.panel("dojo/crowd/pundits.html", pundits=extras.pundits),
        }

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        common, showing = self.extras.common, self.extras.showing
        return self.common_own_panels(common, viewer) | self.extras.stands.own_panels(
            self, showing.bout if showing else None, viewer, viewer.id in common.muted
        )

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
def choose_duel(tv: Tv, write: Write, due: Deadline) -> None:
    broadcast = Broadcast.objects.select_related("bout__room").get(room=tv.room)
    shown = broadcast.bout
    if _since(broadcast.last_watched) < timedelta(seconds=MISSED_BEATS * settings.HEARTBEAT_SECONDS):
        _direct(broadcast, write)
    elif broadcast.bout and (broadcast.bout.exhibition or broadcast.bout.ended):
        _leave(broadcast)
    if broadcast.bout is shown:
        write.keep_snapshot()


def live_bouts() -> list[Bout]:
    """Newest first, and never an exhibition. Each has the number of its `people`, and of those `awaited`."""
    live = Bout.objects.filter(ended=None, exhibition=False).select_related("room").order_by("-pk")
    people, awaited = Q(corners__member__is_bot=False), Q(corners__summoned=True)
    return list(live.annotate(people=Count("corners", people), awaited=Count("corners", awaited)))


def best_for_tv(live: list[Any]) -> Bout | None:
    """Of `live_bouts` that are under way: people first, then a tournament, the bigger crowd, the newest."""
    return max(
        (bout for bout in live if not (bout.awaited or bout.duel.paused)),
        key=lambda bout: (bout.people, bout.in_tournament, sum(present_in(bout.room.key).values()), bout.pk),
        default=None,
    )


def _direct(broadcast: Broadcast, write: Write) -> None:
    write.schedule(LOOK_ROUND, LOOK_ROUND_SECONDS)
    shown = broadcast.bout
    if shown and not shown.exhibition and _holds_the_screen(shown):
        return
    best = (shown and _next_in_series(shown)) or best_for_tv(live_bouts())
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
