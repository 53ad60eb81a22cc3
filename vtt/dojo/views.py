from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from rules.dojo.duel import Side
from vtt.accounts.throttles import throttle_signup
from vtt.accounts.visitors import person_or_new_guest
from vtt.dojo.duels import arrive
from vtt.dojo.fairness.client_seed import will_stir
from vtt.dojo.forms import BowForm
from vtt.dojo.members import bow_in
from vtt.dojo.models import Bout, Member
from vtt.dojo.room_types import HALL, LAKESIDE
from vtt.dojo.show.views import addresses
from vtt.rooms.views import room_page
from vtt.rooms.writes import writing


@require_http_methods(["GET", "HEAD", "POST"])
def hall(request: HttpRequest) -> HttpResponse:
    """Posting is the bow. Until then a visitor gets no account and no session."""
    form = BowForm(request.POST if request.method == "POST" else None, initial=_last_bow(request))
    back = _way_back(request)
    page = partial(room_page, request, HALL, "dojo/hall.html", {"form": form, "back": back})
    if form.is_valid():
        if not request.user.is_authenticated and (refused := throttle_signup("dojo", form, page)):
            return refused
        bow_in(person_or_new_guest(request), form.cleaned_data["name"], form.cleaned_data["species"])
        return redirect(back or "hall")
    return page()


@require_safe
def lakeside(request: HttpRequest) -> HttpResponse:
    return room_page(request, LAKESIDE, "dojo/lakeside.html")


@require_safe
def duel(request: HttpRequest, key: str) -> HttpResponse:
    bout = get_object_or_404(Bout.objects.select_related("room"), room__key=key)
    # A HEAD only checks a link, and a browser that will send a client seed arrives by sending it.
    if request.user.is_authenticated and request.method == "GET" and not will_stir(request):
        _arrive(bout, request.user.pk)
    return room_page(request, key, "dojo/duel.html", {"bout": bout, "addresses": addresses(request, bout)})


def _arrive(bout: Bout, person_id: int) -> None:
    if awaited := bout.corners.filter(member__person=person_id, summoned=True).first():
        with writing(bout.room.key) as write:
            locked = Bout.objects.get(pk=bout.pk)
            arrive(locked, write, locked.seats[Side(awaited.side)])


def _way_back(request: HttpRequest) -> str:
    """The page of the dojo that sent them to bow in, if one did."""
    back = request.POST.get("next") or request.GET.get("next", "")
    return back if back.startswith(reverse("hall")) and back.isprintable() else ""


def _last_bow(request: HttpRequest) -> dict[str, str]:
    if not request.user.is_authenticated:
        return {}
    if member := Member.objects.filter(person=request.user).select_related("species").first():
        return {"name": member.name, "species": member.species.name}
    return {"name": request.user.username or ""}
