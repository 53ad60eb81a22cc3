"""Who is let into the dojo. `DojoAccess.admits` decides for every page, action and frame."""

from functools import cached_property

from django.db.models import Q

from vtt.accounts.visitors import Visitor, digest
from vtt.dojo.crowd.models import House, Sanction
from vtt.dojo.crowd.ringside import rooms_in_earshot
from vtt.dojo.room_types import DojoRoom, OpenAccess
from vtt.rooms.viewers import Viewer, viewer_id

PASS = "pass"  # in the query of any of the dojo's addresses


class DojoAccess(OpenAccess):
    @property
    def house(self) -> House:
        return House.of(self.room_type)

    @property
    def by_invitation(self) -> bool:
        return self.house.invitation_only

    @cached_property
    def sanctions(self) -> list[Sanction]:
        return list(Sanction.objects.filter(Q(room=None) | Q(room__in=rooms_in_earshot(self.room_type))))

    def admits(self, visitor: Visitor) -> bool:
        if self.bars(visitor):
            return False
        return self.invited(visitor) or visitor.house_pass == digest(self.house.camera_pass)

    def hushes(self, viewer: Viewer) -> bool:
        return viewer.id in self._sanctioned[Sanction.Kind.MUTE]

    def bars(self, visitor: Visitor) -> bool:
        return viewer_id(visitor.person_id) in self._sanctioned[Sanction.Kind.BAN]

    def invited(self, visitor: Visitor) -> bool:
        if not self.by_invitation:
            return True
        who = viewer_id(visitor.person_id)
        return (
            self.room_type.is_member(visitor)
            or (visitor.is_host and who in self.room_type.hosts)
            or visitor.house_pass == digest(self.house.invitation)
        )

    @cached_property
    def _sanctioned(self) -> dict[str, set[str]]:
        return {kind: {one.who for one in self.sanctions if one.kind == kind} for kind in Sanction.Kind}


DojoRoom.access_class = DojoAccess
