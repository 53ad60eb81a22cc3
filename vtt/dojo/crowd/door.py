"""Who is let into the dojo. `Usher.admits` decides for every page, action and frame."""

from functools import cached_property

from django.db.models import Q
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from vtt.accounts.visitors import HOUSE, Visitor, digest, keep_pass, passes, visitor
from vtt.dojo.crowd.models import House, Sanction
from vtt.dojo.crowd.ringside import rooms_in_earshot
from vtt.dojo.grounds import HALL, DojoStage, Doorkeeper
from vtt.dojo.hall import Hall
from vtt.dojo.show.windows import is_a_window, shut_window
from vtt.rooms.models import Room
from vtt.rooms.viewers import Viewer, viewer_id
from vtt.web.dead_ends import dead_end

PASS = "pass"  # in the query of any of the dojo's addresses


class Usher(Doorkeeper):
    @property
    def house(self) -> House:
        return House.of(self.stage)

    @property
    def by_invitation(self) -> bool:
        return self.house.invitation_only

    @cached_property
    def sanctions(self) -> list[Sanction]:
        return list(Sanction.objects.filter(Q(room=None) | Q(room__in=rooms_in_earshot(self.stage))))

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
            self.stage.is_member(visitor)
            or (visitor.is_host and who in self.stage.hosts)
            or visitor.house_pass == digest(self.house.invitation)
        )

    @cached_property
    def _sanctioned(self) -> dict[str, set[str]]:
        return {kind: {one.who for one in self.sanctions if one.kind == kind} for kind in Sanction.Kind}


DojoStage.doorkeeper_class = Usher


class Gate(MiddlewareMixin):
    """Puts the usher before every address under the hall's, so that no page can forget to ask."""

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        if not request.path.startswith(reverse("hall")):
            return None
        usher = Usher(Hall(Room.objects.get(key=HALL)))
        if PASS in request.GET and request.method == "GET" and _take_pass(request, usher.house):
            rest = request.GET.copy()
            del rest[PASS]
            return redirect(f"{request.path}?{rest.urlencode()}" if rest else request.path)
        asking = visitor(request.user, request.session, HALL)
        if usher.bars(asking):
            advice = _("The host has banned you, and only the host can lift that.")
            return dead_end(request, _("You can't enter the dojo"), advice, status=403)
        if not (usher.admits(asking) if request.method in ("GET", "HEAD") else usher.invited(asking)):
            if is_a_window(request):
                return shut_window(request)
            advice = _("Ask the host for the current invitation link.")
            return dead_end(request, _("The dojo is by invitation only"), advice, status=403)
        return None


def _take_pass(request: HttpRequest, house: House) -> bool:
    shown = request.GET[PASS]
    if not any(constant_time_compare(shown, good) for good in (house.invitation, house.camera_pass)):
        return False
    # Opening the camera's link mustn't cost somebody their invitation.
    if passes(request).get(HOUSE) != house.invitation:
        keep_pass(request, HOUSE, shown)
    return True
