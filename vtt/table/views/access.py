from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from vtt.accounts.visitors import visitor
from vtt.rooms.models import Room
from vtt.rooms.viewers import Viewer
from vtt.table.access import TableAccess
from vtt.table.table import Table


def seated(request: HttpRequest, key: str) -> tuple[Table, Viewer]:
    """The table, and who the visitor is at it. An onlooker counts."""
    table = Table(get_object_or_404(Room, key=key, kind="table"))
    viewer = TableAccess(table.room).viewer(visitor(request.user, request.session, key))
    if viewer is None:
        raise PermissionDenied
    return table, viewer
