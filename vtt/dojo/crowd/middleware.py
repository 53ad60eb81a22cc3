from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from vtt.accounts.visitors import HOUSE, keep_pass, passes, visitor
from vtt.core.responses import dead_end
from vtt.dojo.crowd.models import House
from vtt.dojo.hall import Hall
from vtt.dojo.room_types import HALL, PASS, DojoAccess
from vtt.dojo.show.views import embed_refused, is_embed
from vtt.rooms.models import Room


class DojoAccessMiddleware(MiddlewareMixin):
    """Checks access to every address under the hall's, so that no view can forget to."""

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        if not request.path.startswith(reverse("hall")):
            return None
        access = DojoAccess(Hall(Room.objects.get(key=HALL)))
        if PASS in request.GET and request.method == "GET" and take_pass(request, access.house):
            rest = request.GET.copy()
            del rest[PASS]
            return redirect(f"{request.path}?{rest.urlencode()}" if rest else request.path)
        asking = visitor(request.user, request.session, HALL)
        if access.is_banned(asking):
            advice = _("The host has banned you, and only the host can lift that.")
            return dead_end(request, _("You can't enter the dojo"), advice, status=403)
        if not (access.admits(asking) if request.method in ("GET", "HEAD") else access.invited(asking)):
            if is_embed(request):
                return embed_refused(request)
            advice = _("Ask the host for the current invitation link.")
            return dead_end(request, _("The dojo is by invitation only"), advice, status=403)
        return None


def take_pass(request: HttpRequest, house: House) -> bool:
    shown = request.GET[PASS]
    if not any(constant_time_compare(shown, good) for good in (house.invitation, house.camera_pass)):
        return False
    # Opening the camera's link mustn't cost somebody their invitation.
    if passes(request).get(HOUSE) != house.invitation:
        keep_pass(request, HOUSE, shown)
    return True
