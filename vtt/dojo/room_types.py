"""What every room of the dojo has in common: anyone may watch, and those who have bowed in have a name."""

from collections.abc import Collection
from functools import cached_property
from typing import ClassVar

from django.utils.translation import gettext

from rules.dojo.etiquette import Ground
from vtt.accounts.models import Person
from vtt.accounts.visitors import Visitor
from vtt.dojo.crowd.access import DojoAccess
from vtt.dojo.models import Corner, Member
from vtt.rooms.models import Room
from vtt.rooms.room_types import RoomType
from vtt.rooms.viewers import NAMELESS, Audience, Viewer, viewer_id

# The keys of the two rooms that every server has.
HALL = "hall"
LAKESIDE = "lakeside"

MEMBERS = (Audience.PLAYERS,)
EVERYONE = tuple(Audience)  # for what the host may do without bowing in


def person_id_of(viewer_id: str) -> int:
    return int(viewer_id.removeprefix("person-"))


class DojoRoom(RoomType):
    ground: ClassVar[Ground] = Ground.DOJO
    theme = "dojo"

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.access = DojoAccess(self)

    @property
    def moderated_with(self) -> set[int]:
        """The ids of the rooms whose mutes and slow mode apply to what is said in this one."""
        return {self.room.pk}

    @property
    def looked_up(self) -> set[int | None]:
        return self.memory.kept("looked up", lambda: {None})

    @property
    def members(self) -> dict[str, Member]:
        """Those who have been looked up and are inside, by viewer id."""
        return self.memory.kept("members", dict)

    @property
    def title(self) -> str:
        return gettext("The lakeside") if self.ground is Ground.LAKESIDE else gettext("The dojo")

    def expect(self, visitors: Collection[Visitor]) -> None:
        if people := {visitor.person_id for visitor in visitors} - self.looked_up:
            found = Member.objects.filter(person__in=people, inside=True).select_related("species", "weapon")
            self.members.update({viewer_id(member.person_id): member for member in found})
            self.looked_up.update(people)

    def viewer(self, visitor: Visitor) -> Viewer | None:
        return self.recognise(visitor) if self.access.admits(visitor) else None

    def is_member(self, visitor: Visitor) -> bool:
        self.expect([visitor])
        return viewer_id(visitor.person_id) in self.members

    def recognise(self, visitor: Visitor) -> Viewer:
        """What somebody who has been let in is here."""
        who = viewer_id(visitor.person_id)
        return Viewer(Audience.PLAYERS, who, self.members[who].name) if self.is_member(visitor) else NAMELESS

    def may_speak(self, viewer: Viewer) -> bool:
        return bool(viewer.id) and not self.access.is_muted(viewer)

    @cached_property
    def hosts(self) -> dict[str, Person]:
        return {viewer_id(host.pk): host for host in Person.objects.filter(is_host=True)}

    @cached_property
    def fighting(self) -> dict[int, Corner]:
        """The corner of every member who is in a duel, by the member's row number."""
        corners = Corner.objects.filter(fighting=True).select_related("bout__room")
        return {corner.member_id: corner for corner in corners}

    def corner_elsewhere(self, viewer: Viewer) -> Corner | None:
        """The viewer's own, if their duel is in another room."""
        member = self.members.get(viewer.id)
        corner = self.fighting.get(member.pk) if member else None
        return corner if corner and corner.bout.room_id != self.room.pk else None

    def summons(self, viewer: Viewer) -> str:
        """The way to that duel. A page follows it by itself once."""
        corner = self.corner_elsewhere(viewer)
        return self.render("dojo/summons.html", corner=corner) if corner else ""


class CommonRoom(DojoRoom):
    """A room that is always there. The host has a name in it even without bowing in, so as to keep order."""

    def recognise(self, visitor: Visitor) -> Viewer:
        member, who = super().recognise(visitor), viewer_id(visitor.person_id)
        if not member.id and visitor.is_host and who in self.hosts:
            return Viewer(Audience.SPECTATORS, who, str(self.hosts[who]))
        return member
