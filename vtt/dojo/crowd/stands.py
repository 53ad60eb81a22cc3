"""What spectators see of each other beside a duel: their chat, cheers, calls and number."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from rules.dojo.duel import Ending, Side
from vtt.dojo.captions import billing
from vtt.dojo.crowd.models import Applause, Broadcast, Call, Pundit, Remark
from vtt.dojo.models import LINES, Bout
from vtt.dojo.room_types import TV, DojoRoom
from vtt.dojo.tournaments.models import Tournament
from vtt.dojo.view_models import BoutView, Lines, before_first_die
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.realtime.presence import present_in
from vtt.rooms.room_types import Panels
from vtt.rooms.viewers import Viewer, viewer_id

SHOWN = 60  # remarks
LIFE = timedelta(days=1)
POT = 100


@dataclass(frozen=True)
class Stands:
    remarks: tuple[tuple[str, str, str], ...]  # key, name and text, oldest first
    watching: int
    cheers: dict[int, int]  # by side
    calls: dict[str, int]  # the side, by viewer id
    points: dict[str, Mapping[str, object]]  # of those who are looking, by viewer id
    lines: tuple[Lines, ...] = ()  # the fighters', by side: a moderator can take them away at any moment

    @classmethod
    def load(cls, room_type: DojoRoom) -> Self:
        remarks = tuple(remarks_heard(room_type).values_list("key", "name", "text")[:SHOWN])[::-1]
        if (bout := room_type.bout) is None:
            return cls(remarks, 0, {}, {}, {})
        calls = Call.objects.filter(bout=bout).values_list("pundit__person", "side")
        pundits = Pundit.objects.filter(person__in=room_type.looked_up, settled__gt=0)
        return cls(
            remarks,
            _head_count(bout),
            dict(Applause.objects.filter(bout=bout).values_list("side", "cheers")),
            {viewer_id(person): side for person, side in calls},
            {viewer_id(one["person"]): one for one in pundits.values("person", "points", "right", "settled")},
            fighters_lines(room_type),
        )

    def shared_panels(self, room_type: DojoRoom, bout: BoutView | None, may_cheer: bool) -> Panels:
        panels: Panels = {
            "remarks": room_type.panel("dojo/crowd/remarks.html", remarks=self.remarks),
            "cheers": "",
        }
        if bout:
            called, names = Counter(self.calls.values()), billing(bout)
            panels["cheers"] = room_type.panel(
                "dojo/crowd/cheers.html",
                duel=bout.link.key,
                corners=[
                    (side.value, names[side], bout.colours[side], self.cheers.get(side, 0), called[side])
                    for side in Side
                ],
                watching=self.watching,
                may_cheer=may_cheer and not bout.duel.over,
            )
        return panels

    def own_panels(self, room_type: DojoRoom, bout: BoutView | None, viewer: Viewer, muted: bool) -> Panels:
        return {
            "call": self._call(room_type, bout, viewer) if bout and bout.side_of(viewer.id) is None else "",
            "heckle": room_type.panel("dojo/crowd/heckle.html", muted=muted) if viewer.id else "",
        }

    def _call(self, room_type: DojoRoom, bout: BoutView, viewer: Viewer) -> str:
        duel, mine = bout.duel, Side(self.calls[viewer.id]) if viewer.id in self.calls else None
        open_sides = list(Side) if before_first_die(duel) else []
        return room_type.panel(
            "dojo/crowd/call.html",
            duel=bout.link.key,
            over=duel.over,
            named=bool(viewer.id),
            choices=[(side.value, duel.name(side), stakes(bout, side), side is mine) for side in open_sides],
            called=None if mine is None else duel.name(mine),
            was_right=mine is duel.winner,
            payout=None if mine is None else payout(bout, mine),
            pundit=None if bout.link.in_tournament else self.points.get(viewer.id),
        )


def remarks_heard(room_type: DojoRoom) -> QuerySet[Remark]:
    """Newest first."""
    heard = Q(room=room_type.room)
    if venue := room_type.venue:
        heard |= Q(room=venue) | Q(bout__venue=venue)
    elif room_type.bout:
        heard |= Q(bout=room_type.bout)
    return Remark.objects.filter(heard, at__gt=timezone.now() - LIFE).exclude(text="").order_by("-pk")


def fighters_lines(room_type: DojoRoom) -> tuple[Lines, ...]:
    members = room_type.bout.members if room_type.bout else []
    return tuple(
        Lines()
        if viewer_id(one.person_id) in room_type.access.muted
        else Lines(*(getattr(one, name) for name in LINES))
        for one in members
    )


def fighters_in(bout: Bout) -> set[str]:
    return {viewer_id(member.person_id) for member in bout.members if member.person_id}


def notify_spectators(room_type: DojoRoom) -> None:
    """Of the duel that this room shows: at its own page, and wherever else it is showing."""
    if room_type.bout:
        notify_room_changed(room_type.bout.room.key, debounced=True)


def _head_count(bout: Bout) -> int:
    """A person counts once however many pages they have open, and a nameless visitor once a page."""
    named, nameless = set(), 0
    on_tv = present_in(TV) and Broadcast.objects.filter(bout=bout).exists()
    airing = (
        Tournament.objects.filter(showing=bout).values_list("room__key", flat=True)
        if bout.in_tournament
        else ()
    )
    for room_key in [bout.room.key, *airing, *([TV] if on_tv else [])]:
        for visitor, pages in present_in(room_key).items():
            if visitor.person_id:
                named.add(viewer_id(visitor.person_id))
            else:
                nameless += pages
    return len(named - fighters_in(bout)) + nameless


@dataclass(frozen=True)
class Stakes:
    if_right: int
    risked: int


def stakes(bout: BoutView, side: Side) -> Stakes:
    """The odds set them, so neither fighter is the better bet."""
    risked = round(POT * bout.corners[side].expected)
    return Stakes(POT - risked, risked)


def payout(bout: BoutView, side: Side) -> int | None:
    """None unless the dice decided it: the odds say nothing of who will yield or walk away."""
    if bout.duel.ending is not Ending.KNOCKDOWN:
        return None
    return stakes(bout, side).if_right if bout.duel.winner is side else -stakes(bout, side).risked


def settle_calls(bout: Bout) -> None:
    for side in Side:
        if (points := payout(BoutView.of(bout), side)) is not None:
            Call.objects.filter(bout=bout, side=side).update(points=points)
            Pundit.objects.filter(calls__bout=bout, calls__side=side).update(
                points=F("points") + points,
                settled=F("settled") + 1,
                right=F("right") + int(bout.duel.winner is side),
            )
