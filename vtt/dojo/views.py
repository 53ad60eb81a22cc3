from functools import partial

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from rules.dojo.duel import Side
from vtt.accounts.throttles import throttle_signup
from vtt.accounts.visitors import person_or_new_guest
from vtt.dojo.duels import arrive
from vtt.dojo.fairness.client_seed import sends_client_seed
from vtt.dojo.forms import BowForm
from vtt.dojo.hall import CHALLENGES_A_PAGE
from vtt.dojo.members import bow_in
from vtt.dojo.models import Bout, Challenge, Member
from vtt.dojo.prospects import prospect
from vtt.dojo.room_types import HALL, LAKESIDE
from vtt.dojo.show.views import addresses
from vtt.dojo.view_models import ChallengeView, MemberView
from vtt.rooms.views import admitted, room_page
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
@never_cache
def open_challenges(request: HttpRequest) -> HttpResponse:
    """A page of them, for the hall's drawer."""
    room = admitted(request, HALL)[0].room
    waiting = Challenge.objects.standing().filter(opponent=None)
    me = _member(request)
    page = Paginator(waiting, CHALLENGES_A_PAGE).get_page(request.GET.get("page"))
    offers = [
        (one, me and prospect(me, one.challenger, one.parry_or_dodge, one.best_of))
        for one in map(ChallengeView.of, page)
        if one.challenger != me
    ]
    context = {"room": room, "page": page, "offers": offers, "bowed_in": me is not None}
    return render(request, "dojo/challenge_pages.html", context)


@require_safe
@never_cache
def odds(request: HttpRequest, key: str) -> HttpResponse:
    """The asker's chances against one member: on the terms of their open challenge, or else on any."""
    room = admitted(request, HALL)[0].room
    if (me := _member(request)) is None:
        raise PermissionDenied
    rival = MemberView.of(get_object_or_404(Member, key=key))
    context: dict[str, object] = {"room": room, "me": me, "rival": rival, "bowed_in": True}
    if offer := Challenge.objects.standing().filter(challenger__key=key, opponent=None).first():
        chance = prospect(me, rival, offer.parry_or_dodge, offer.best_of)
        context |= {"challenge": ChallengeView.of(offer), "odds": chance}
    return render(request, "dojo/odds.html", context)


@require_safe
def lakeside(request: HttpRequest) -> HttpResponse:
    return room_page(request, LAKESIDE, "dojo/lakeside.html")


@require_safe
def duel(request: HttpRequest, key: str) -> HttpResponse:
    bout = get_object_or_404(Bout.objects.select_related("room"), room__key=key)
    # A HEAD only checks a link, and a browser that will send a client seed arrives by sending it.
    if request.user.is_authenticated and request.method == "GET" and not sends_client_seed(request):
        _arrive(bout, request.user.pk)
    return room_page(request, key, "dojo/duel.html", {"bout": bout, "addresses": addresses(request, bout)})


def _member(request: HttpRequest) -> MemberView | None:
    member = request.user.is_authenticated and Member.objects.filter(person=request.user, inside=True).first()
    return MemberView.of(member) if member else None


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
