"""What every room of the dojo has in common: anyone may watch, and those who have bowed in have a name."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext

from vtt.accounts.models import Person
from vtt.accounts.visitors import Visitor, digest
from vtt.dojo.crowd.models import House, Sanction, SlowMode
from vtt.dojo.models import Bout, Corner, Member
from vtt.dojo.view_models import DuelLink
from vtt.rooms.models import Entry, Room
from vtt.rooms.redaction import REMOVED
from vtt.rooms.room_types import Panels, RoomType
from vtt.rooms.viewers import NAMELESS, Audience, Viewer, viewer_id

# The keys of the rooms that every server has.
HALL = "hall"
LAKESIDE = "lakeside"
TV = "tv"
# No room has this key. Every room of the dojo follows it, to hear of bans, mutes and invitations.
WHOLE_DOJO = "dojo"

PASS = "pass"  # an invitation, in the query of any of the dojo's addresses
MEMBERS = (Audience.PLAYERS,)
EVERYONE = tuple(Audience)  # for what the host may do without bowing in
MODERATED_ENTRIES = 1000  # how far back in a log a line can be removed


class DojoAccess:
    """Who is let in. `admits` decides for every page, action and frame."""

    def __init__(self, room_type: "DojoRoom") -> None:
        self.room_type = room_type

    @cached_property
    def house(self) -> House:
        return House.current()

    @cached_property
    def sanctions(self) -> list[Sanction]:
        return list(Sanction.objects.filter(Q(room=None) | Q(room__in=self.room_type.moderated_with)))

    def admits(self, visitor: Visitor) -> bool:
        if self.is_banned(visitor):
            return False
        return self.invited(visitor) or visitor.house_pass == digest(self.house.camera_pass)

    @cached_property
    def muted(self) -> frozenset[str]:
        return frozenset(one.who for one in self.sanctions if one.kind == Sanction.Kind.MUTE)

    @cached_property
    def banned(self) -> frozenset[str]:
        return frozenset(one.who for one in self.sanctions if one.kind == Sanction.Kind.BAN)

    def is_banned(self, visitor: Visitor) -> bool:
        return viewer_id(visitor.person_id) in self.banned

    def invited(self, visitor: Visitor) -> bool:
        if not self.house.invitation_only:
            return True
        who = viewer_id(visitor.person_id)
        return (
            self.room_type.is_member(visitor)
            or (visitor.is_host and who in self.room_type.hosts)
            or visitor.house_pass == digest(self.house.invitation)
        )


def person_id_of(viewer_id: str) -> int:
    return int(viewer_id.removeprefix("person-"))


@dataclass(frozen=True)
class CommonExtras:
    """The part of `extras` that every room of the dojo has. People are named by viewer id."""

    summonses: dict[str, tuple[DuelLink, bool]]  # their duel in another room, and whether it awaits them
    hosts: frozenset[str]
    muted: frozenset[str]
    slow_seconds: int
    removed_lines: tuple[int | None, ...]


class DojoRoom(RoomType):
    theme = "dojo"

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.access = DojoAccess(self)
        self.members: dict[str, Member] = {}  # those of `looked_up` who have bowed in, by viewer id
        self.looked_up: set[int] = set()  # people's ids

    @property
    def title(self) -> str:
        return gettext("The dojo")

    @cached_property
    def bout(self) -> Bout | None:
        """The duel that this room shows."""
        return None

    @cached_property
    def hosts(self) -> dict[str, Person]:
        return {viewer_id(host.pk): host for host in Person.objects.filter(is_host=True)}

    @property
    def moderated_with(self) -> set[int]:
        """The ids of the rooms whose mutes and slow mode apply to what is said in this one."""
        return {self.room.pk, self.bout.room_id} if self.bout else {self.room.pk}

    @property
    def slow_seconds(self) -> int:
        modes = SlowMode.objects.filter(room__in=self.moderated_with)
        return max(modes.values_list("seconds", flat=True), default=0)

    def follows(self) -> list[str]:
        return [WHOLE_DOJO]

    def expect(self, visitors: Collection[Visitor]) -> None:
        if people := {visitor.person_id for visitor in visitors if visitor.person_id} - self.looked_up:
            found = Member.objects.filter(person__in=people, inside=True).select_related("species", "weapon")
            self.members |= {viewer_id(member.person_id): member for member in found}
            self.looked_up |= people

    def viewer(self, visitor: Visitor) -> Viewer | None:
        return self.recognise(visitor) if self.access.admits(visitor) else None

    def is_member(self, visitor: Visitor) -> bool:
        self.expect([visitor])
        return viewer_id(visitor.person_id) in self.members

    def recognise(self, visitor: Visitor) -> Viewer:
        """What somebody who has been let in is here. The host has a name without bowing in, to moderate."""
        who = viewer_id(visitor.person_id)
        if self.is_member(visitor):
            return Viewer(Audience.PLAYERS, who, self.members[who].name)
        if visitor.is_host and who in self.hosts:
            return Viewer(Audience.SPECTATORS, who, str(self.hosts[who]))
        return NAMELESS

    def may_speak(self, viewer: Viewer) -> bool:
        return bool(viewer.id) and viewer.id not in self.access.muted

    def may_moderate(self, viewer: Viewer) -> bool:
        return viewer.id in self.hosts

    def recent_entries(self, *codes: str) -> QuerySet[Entry]:
        oldest = self.room.all_entries - MODERATED_ENTRIES
        return self.room.entries.filter(number__gt=oldest, code__in=codes).order_by("-number")

    def load_common(self) -> CommonExtras:
        corners = Corner.objects.filter(fighting=True, member__person__in=self.looked_up)
        summonses = {
            viewer_id(corner.person): (DuelLink.of(corner.bout), corner.summoned)
            for corner in corners.select_related("bout__room").annotate(person=F("member__person"))
            if corner.bout.room_id != self.room.pk
        }
        removed = tuple(self.recent_entries(REMOVED).values_list("open_number", flat=True))
        hosts = frozenset(self.hosts)
        return CommonExtras(summonses, hosts, self.access.muted, self.slow_seconds, removed)

    def common_shared_panels(self, common: CommonExtras) -> Panels:
        marks = self.panel("dojo/crowd/marks.html", struck=common.removed_lines, slow=common.slow_seconds)
        return {"marks": marks}

    def common_own_panels(self, common: CommonExtras, viewer: Viewer, instructing: bool = False) -> Panels:
        duel, awaited = common.summonses.get(viewer.id, (None, False))
        moderates = instructing or viewer.id in common.hosts
        return {
            "summons": self.panel("dojo/summons.html", duel=duel, awaited=awaited) if duel else "",
            "steward": self.panel("dojo/crowd/steward.html") if moderates else "",
        }
