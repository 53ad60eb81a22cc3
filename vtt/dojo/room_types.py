"""What every room of the dojo has in common: anyone may watch, and those who have bowed in have a name."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property
from django.utils.translation import gettext

from rules.refusal import Refusal
from vtt.accounts.models import Person
from vtt.accounts.visitors import Visitor, digest
from vtt.dojo.crowd.models import House, Sanction, SlowMode
from vtt.dojo.models import Bout, Member
from vtt.dojo.summons import MembersRoom, Summons, load_summonses, summons_panel
from vtt.dojo.view_models import DuelLink
from vtt.rooms import snapshots
from vtt.rooms.actions import Forbidden
from vtt.rooms.models import Entry, Room
from vtt.rooms.redaction import REMOVED
from vtt.rooms.room_types import Panels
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
            or (visitor.person_id is not None and visitor.person_id in self._may_return)
        )

    @cached_property
    def _may_return(self) -> set[int | None]:
        return set(Member.objects.filter(left_with=self.house.invitation).values_list("person", flat=True))


def person_id_of(viewer_id: str) -> int:
    return int(viewer_id.removeprefix("person-"))


@dataclass(frozen=True)
class CommonExtras:
    """The part of `extras` that every room of the dojo has. People are named by viewer id."""

    summonses: dict[str, Summons]
    hosts: frozenset[str]
    muted: frozenset[str]
    slow_seconds: int
    removed_lines: tuple[int | None, ...]

    def duel_of(self, who: str) -> DuelLink | None:
        """The one that they are in, if it is in another room."""
        return self.summonses[who].duel if who in self.summonses else None


class DojoRoom(MembersRoom):
    theme = "dojo"

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.access = DojoAccess(self)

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
        shown = (self.bout.room_id, self.bout.venue_id) if self.bout else ()
        return {self.room.pk, *filter(None, shown)}

    @property
    def venue(self) -> Room | None:
        """The room of the tournament whose chat this room shares."""
        return None

    @property
    def slow_seconds(self) -> int:
        modes = SlowMode.objects.filter(room__in=self.moderated_with)
        return max(modes.values_list("seconds", flat=True), default=0)

    def follows(self) -> list[str]:
        return [WHOLE_DOJO]

    def viewer(self, visitor: Visitor) -> Viewer | None:
        return self.recognise(visitor) if self.access.admits(visitor) else None

    def reason_to_refuse(self, visitor: Visitor) -> Refusal | None:
        if self.access.is_banned(visitor):
            return Forbidden("no_seat", "The host has banned you, and only the host can lift that.")
        return None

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

    def current_snapshot(self) -> Any:
        """For another room that shows this one. It is loaded only if this process hasn't kept it."""
        kept = snapshots.current(self.room)
        return kept.snapshot if kept else self.snapshot

    def load_common(self) -> CommonExtras:
        summonses = load_summonses(self.looked_up, self.members, self.room)
        removed = tuple(self.recent_entries(REMOVED).values_list("open_number", flat=True))
        hosts = frozenset(self.hosts)
        return CommonExtras(summonses, hosts, self.access.muted, self.slow_seconds, removed)

    def common_shared_panels(self, common: CommonExtras) -> Panels:
        marks = self.panel("dojo/crowd/marks.html", struck=common.removed_lines, slow=common.slow_seconds)
        return {"marks": marks}

    def common_own_panels(self, common: CommonExtras, viewer: Viewer, moderates: bool = False) -> Panels:
        panels = summons_panel(self, common.summonses.get(viewer.id))
        panels["steward"] = (
            self.panel("dojo/crowd/steward.html") if moderates or viewer.id in common.hosts else ""
        )
        if viewer.id in common.muted:
            panels["chat"] = self.panel("dojo/crowd/heckle.html", muted=True)
        return panels
