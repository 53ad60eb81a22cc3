"""What waits for a fighter elsewhere: their duel, their next match, or word of a challenge that has ended.

The dojo's rooms draw it as one of their panels. Every other page of a member's has a socket to `SummonsRoom`.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from django.db.models import F, Q
from django.utils import timezone
from django.utils.functional import cached_property

from vtt.accounts.visitors import Visitor
from vtt.dojo.models import Corner, Member
from vtt.dojo.tournaments.models import Match
from vtt.dojo.view_models import DuelLink
from vtt.rooms.models import Room
from vtt.rooms.realtime.notifications import notify_person_changed
from vtt.rooms.room_types import Panels, RoomType, register
from vtt.rooms.viewers import Audience, Crowd, Viewer, viewer_id

SUMMONS = "summons"  # the key and the kind of the room that every server has
NEWS_SHOWN_FOR = timedelta(minutes=1)  # away from the hall, which keeps it until the next challenge


class Urgency(StrEnum):
    AWAITED = "awaited"  # the duel can't begin without them
    LAPSING = "lapsing"  # the clock is moving for them
    NONE = ""


@dataclass(frozen=True)
class MatchCall:
    tournament: str
    key: str
    rival: str
    due: datetime
    overdue: bool  # it is waiting for one of them, who forfeits when it is due
    again: bool


@dataclass(frozen=True)
class Summons:
    duel: DuelLink | None = None  # in another room
    urgency: Urgency = Urgency.NONE
    due: datetime | None = None
    is_busy: bool = False
    match: MatchCall | None = None
    news: dict[str, str] | None = None


def load_summonses(people: Collection[int], members: Mapping[str, Member], here: Room) -> dict[str, Summons]:
    """By viewer id, for those of these people who have one."""
    found: dict[str, dict[str, Any]] = defaultdict(dict)
    corners = Corner.objects.filter(fighting=True, member__person__in=people).select_related("bout__room")
    for corner in corners.annotate(person=F("member__person")):
        theirs, bout = found[viewer_id(corner.person)], corner.bout
        theirs["is_busy"] = True
        if bout.room_id != here.pk:
            theirs["duel"] = DuelLink.of(bout)
            if corner.summoned:
                theirs |= {"urgency": Urgency.AWAITED, "due": bout.clock_runs_out}
            elif corner.lapses and not bout.ended:
                theirs["urgency"] = Urgency.LAPSING
    people_by_member = {member.pk: who for who, member in members.items()}
    called = Match.objects.called().filter(
        Q(first__member__in=people_by_member) | Q(second__member__in=people_by_member)
    )
    # Usually there is none, and then a join of five tables would take longer to word than to run.
    for match in called.prefetch_related("tournament__room", "first", "second"):
        for side, entrant in match.pair.items():
            if who := people_by_member.get(entrant.member_id or 0):
                found[who]["match"] = MatchCall(
                    match.tournament.name,
                    match.tournament.room.key,
                    str(match.pair[side.other]),
                    match.waits_until or match.starts or timezone.now(),
                    overdue=match.waits_until is not None,
                    again=match.legs.exists(),
                )
    for who, member in members.items():
        if member.news_at and abs(timezone.now() - member.news_at) < NEWS_SHOWN_FOR:
            found[who]["news"] = member.news
    return {who: Summons(**theirs) for who, theirs in found.items()}


def notify_summoned(*members: Member) -> None:
    """Update their summons, on whichever pages they have open. A duel's start changes it several times."""
    for member in members:
        if member.person_id:
            notify_person_changed(member.person_id, debounced=True)


def summons_panel(room_type: RoomType, summons: Summons | None) -> Panels:
    return {"summons": room_type.panel("dojo/summons.html", summons=summons) if summons else ""}


class MembersRoom(RoomType):
    """A room that knows which of its visitors have bowed in."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.members: dict[str, Member] = {}  # those of `looked_up` who have bowed in, by viewer id
        self.looked_up: set[int] = set()  # people's ids

    def expect(self, visitors: Collection[Visitor]) -> None:
        if people := {visitor.person_id for visitor in visitors if visitor.person_id} - self.looked_up:
            found = Member.objects.filter(person__in=people, inside=True).select_related("species", "weapon")
            self.members |= {viewer_id(member.person_id): member for member in found}
            self.looked_up |= people

    def is_member(self, visitor: Visitor) -> bool:
        self.expect([visitor])
        return viewer_id(visitor.person_id) in self.members


@register(SUMMONS)
class SummonsRoom(MembersRoom):
    """Nothing is said or done here, and nobody sees who else is."""

    def viewer(self, visitor: Visitor) -> Viewer | None:
        who = viewer_id(visitor.person_id)
        return Viewer(Audience.PLAYERS, who, self.members[who].name) if self.is_member(visitor) else None

    def may_speak(self, viewer: Viewer) -> bool:
        return False

    @cached_property
    def extras(self) -> dict[str, Summons]:
        return load_summonses(self.looked_up, self.members, self.room)

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        return {}

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        return summons_panel(self, self.extras.get(viewer.id))
