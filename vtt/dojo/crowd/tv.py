"""Dojo TV: a room that shows another room's duel, and directs itself for as long as anybody watches.

The TV's lock comes before a duel's, and so before the hall's. A duel therefore can't write to the TV,
which checks once a second what to show.
"""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.functional import cached_property

from vtt.dojo.bouts import open_bout
from vtt.dojo.crowd.models import Broadcast, Pundit
from vtt.dojo.crowd.screen import Screen
from vtt.dojo.models import Bout, Member, Terms
from vtt.dojo.room_types import TV, CommonExtras, DojoRoom
from vtt.dojo.tournaments.arena import Arena
from vtt.dojo.tournaments.models import Tournament
from vtt.dojo.tournaments.panels import interval_panels
from vtt.dojo.tournaments.view_models import ArenaSnapshot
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
    screen: Screen
    event: ArenaSnapshot | None  # shown between its bouts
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
        best = Pundit.objects.filter(points__gt=0).order_by("-points", "pk")[:PUNDITS_SHOWN]
        pundits = tuple(best.values("name", "points", "right", "settled"))
        event = None
        if self.bout is None and (tournament := running_event()):
            event = Arena(tournament.room).current_snapshot()
        return TvExtras(self.load_common(), Screen.load(self), event, pundits)

    def follows(self) -> list[str]:
        shown = self.bout.room.key if self.bout else self.extras.event and self.extras.event.tournament.key
        return super().follows() + ([shown] if shown else [])

    def may_speak(self, viewer: Viewer) -> bool:
        """There are only the stands here, and no log."""
        return False

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        extras, bout, event = self.extras, self.extras.screen.bout, self.extras.event
        return {
            **extras.screen.shared_panels(self),
            **self.common_shared_panels(extras.common),
            **interval_panels(self, event),
            "bill": self.panel(
                "dojo/crowd/bill.html", duel=bout and bout.link, event=event and event.tournament
            ),
            "pundits": self.panel("dojo/crowd/pundits.html", pundits=extras.pundits),
        }

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        common = self.extras.common
        return self.common_own_panels(common, viewer) | self.extras.screen.own_panels(
            self, viewer, viewer.id in common.muted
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
    choice = _choose(broadcast.bout)
    if choice is None or choice != broadcast.bout:
        _leave(broadcast)
        broadcast.bout = choice or (None if running_event() else _open_exhibition())
        broadcast.save()


def _choose(shown: Bout | None) -> Bout | None:
    """People keep the screen for a whole series. Bots give way to people, and exhibitions to anything."""
    current = shown and (shown if _holds_the_screen(shown) else _next_in_series(shown))
    if current and current.corners.filter(member__is_bot=False).exists():
        return current
    best = best_for_tv(live_bouts())
    if current is None or (
        best and (current.exhibition or best.corners.filter(member__is_bot=False).exists())
    ):
        return best
    return None if current.exhibition and running_event() else current


def running_event() -> Tournament | None:
    """The newest, with a knockout before the king of the mat that may run beside it."""
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING).select_related("room")
    return running.order_by("-format", "-made").first()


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
    return open_bout(first, second, Terms(bruises=True), exhibition=True)
