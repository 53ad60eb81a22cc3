"""Another room's duel, as Dojo TV and a tournament's page show it."""

from dataclasses import dataclass
from typing import Self

from vtt.dojo.crowd.stands import Stands
from vtt.dojo.mat import Mat, MatSnapshot
from vtt.dojo.room_types import DojoRoom
from vtt.dojo.show.ring import ring_panels
from vtt.dojo.view_models import BoutView
from vtt.rooms.room_types import Panels
from vtt.rooms.viewers import Viewer


@dataclass(frozen=True)
class Screen:
    mat: MatSnapshot | None
    stands: Stands

    @classmethod
    def load(cls, room_type: DojoRoom) -> Self:
        mat = Mat(room_type.bout.room).current_snapshot() if room_type.bout else None
        return cls(mat, Stands.load(room_type))

    @property
    def bout(self) -> BoutView | None:
        return self.mat.bout if self.mat else None

    def shared_panels(self, room_type: DojoRoom) -> Panels:
        ring = (
            ring_panels(self.mat.bout, self.mat.story, self.stands.lines)
            if self.mat
            else {"ring": "", "graph": ""}
        )
        return ring | self.stands.shared_panels(room_type, self.bout, may_cheer=True)

    def own_panels(self, room_type: DojoRoom, viewer: Viewer, muted: bool) -> Panels:
        return self.stands.own_panels(room_type, self.bout, viewer, muted)
