from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.accounts.visitors import visitor
from vtt.dojo.crowd.forms import SLOW_MODES
from vtt.dojo.crowd.models import SlowMode
from vtt.dojo.crowd.moderation import latest_lines, liftable_sanctions
from vtt.dojo.room_types import TV, DojoRoom
from vtt.rooms.models import Room
from vtt.rooms.room_types import room_type_of
from vtt.rooms.views import room_page


@require_safe
def tv(request: HttpRequest) -> HttpResponse:
    """It takes a socket to switch the TV on, so a crawler starts no exhibition."""
    return room_page(request, TV, "dojo/crowd/tv.html")


@require_safe
@never_cache
def moderation_drawer(request: HttpRequest, key: str) -> HttpResponse:
    room_type = room_type_of(get_object_or_404(Room, key=key))
    viewer = room_type.viewer(visitor(request.user, request.session, key))
    if not (isinstance(room_type, DojoRoom) and viewer and room_type.may_moderate(viewer)):
        raise PermissionDenied
    context = {
        "room": room_type.room,
        "is_host": viewer.id in room_type.hosts,
        "untouchable": {viewer.id, *room_type.hosts},
        "lines": latest_lines(room_type),
        "sanctions": liftable_sanctions(room_type, viewer),
        "slow_modes": SLOW_MODES,
        "slow": SlowMode.objects.filter(room=room_type.room).values_list("seconds", flat=True).first() or 0,
    }
    return render(request, "dojo/crowd/desk.html", context)
