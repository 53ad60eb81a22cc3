"""Who may see a table. It is read from the rows each time, and never from a snapshot."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.functional import cached_property

from vtt.accounts.models import Person
from vtt.accounts.visitors import Visitor, digest, visitor
from vtt.campaigns.models import Campaign, Seat
from vtt.rooms.models import Room
from vtt.rooms.viewers import NAMELESS, Audience, Viewer, viewer_id
from vtt.table.table import Table


class TableAccess:
    def __init__(self, room: Room) -> None:
        self._room = room

    def viewer(self, visitor: Visitor) -> Viewer | None:
        viewer = self._admitted(visitor)
        return NAMELESS if viewer and visitor.looks_on else viewer

    def _admitted(self, visitor: Visitor) -> Viewer | None:
        if visitor.person_id and visitor.person_id in self.gms:
            return self.gms[visitor.person_id]
        if not visitor.room_pass:
            return None
        return self._players.get(visitor.room_pass) or (
            NAMELESS if visitor.room_pass in self._onlookers else None
        )

    @cached_property
    def gms(self) -> dict[int, Viewer]:
        gms = Person.objects.filter(campaigns__room=self._room.pk, is_active=True)
        return {gm.pk: Viewer(Audience.GM, viewer_id(gm.pk), str(gm)) for gm in gms}

    @cached_property
    def _players(self) -> dict[str, Viewer]:
        seats = Seat.with_binned.filter(campaign__room=self._room.pk).values_list("token", "key", "name")
        return {
            digest(token): Viewer(Audience.PLAYERS, Seat.viewer_id_of(key), name)
            for token, key, name in seats
        }

    @cached_property
    def _onlookers(self) -> list[str]:
        return list(map(digest, Campaign.objects.filter(room=self._room).values_list("onlookers", flat=True)))


def seated(request: HttpRequest, key: str) -> tuple[Table, Viewer]:
    """The table, and who the visitor is at it. An onlooker counts."""
    table = Table(get_object_or_404(Room, key=key, kind="table"))
    viewer = TableAccess(table.room).viewer(visitor(request.user, request.session, key))
    if viewer is None:
        raise PermissionDenied
    return table, viewer
