"""Who is let into the dojo. `DojoAccess.admits` decides for every page, action and frame."""

from functools import cached_property
from typing import TYPE_CHECKING

from django.db.models import Q

from vtt.accounts.visitors import Visitor, digest
from vtt.dojo.crowd.models import House, Sanction
from vtt.rooms.viewers import viewer_id

if TYPE_CHECKING:
    from vtt.dojo.room_types import DojoRoom

PASS = "pass"  # in the query of any of the dojo's addresses


class DojoAccess:
    def __init__(self, room_type: "DojoRoom") -> None:
        self.room_type = room_type

    @cached_property
    def house(self) -> House:
        return House.current()

    @property
    def by_invitation(self) -> bool:
        return self.house.invitation_only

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
        if not self.by_invitation:
            return True
        who = viewer_id(visitor.person_id)
        return (
            self.room_type.is_member(visitor)
            or (visitor.is_host and who in self.room_type.hosts)
            or visitor.house_pass == digest(self.house.invitation)
        )
