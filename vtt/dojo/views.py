from functools import partial

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from rules.dojo.duel import Side
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.accounts.links import shareable
from vtt.accounts.throttles import throttle_signup
from vtt.accounts.visitors import person_or_new_guest, visitor
from vtt.dojo.crowd.models import SlowMode
from vtt.dojo.crowd.moderation import SLOW_MODES, latest_lines, liftable_sanctions
from vtt.dojo.duels import arrive
from vtt.dojo.fairness import sends_client_seed
from vtt.dojo.forms import BowForm, FighterForm
from vtt.dojo.hall import CHALLENGES_A_PAGE
from vtt.dojo.membership import bow_in
from vtt.dojo.models import Bout, Challenge, Member, Species
from vtt.dojo.prospects import prospect
from vtt.dojo.records.record import BELTS, DUELS_SHOWN, latest_duels, record_of
from vtt.dojo.room_types import HALL, LAKESIDE, TV, DojoRoom
from vtt.dojo.show.views import addresses
from vtt.dojo.tournaments.models import Tournament
from vtt.dojo.view_models import ChallengeView, MemberView
from vtt.rooms.models import Room
from vtt.rooms.reads import read_only
from vtt.rooms.room_types import room_type_of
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
        try:
            bow_in(person_or_new_guest(request), form.cleaned_data["name"], form.cleaned_data["species"])
        except Refusal as refusal:
            form.add_error("name", explain(refusal))
        else:
            return redirect(back or "hall")
    return page()


@require_safe
@never_cache
def my_fighter(request: HttpRequest) -> HttpResponse:
    """For the hall's drawer."""
    room = admitted(request, HALL)[0].room
    me = Member.objects.filter(person=request.user.pk or 0, inside=True).select_related("species").first()
    if me is None:
        raise PermissionDenied
    form = FighterForm(initial=model_to_dict(me) | {"species": me.species.name}, auto_id="my-%s")
    species = Species.objects.filter(Q(retired=False) | Q(pk=me.species_id))
    return render(request, "dojo/my_fighter.html", {"room": room, "form": form, "choices": species})


@require_safe
@never_cache
def open_challenges(request: HttpRequest) -> HttpResponse:
    """A page of them, for the hall's drawer."""
    room = admitted(request, HALL)[0].room
    waiting = Challenge.objects.standing().filter(opponent=None)
    me = _member(request)
    page = Paginator(waiting, CHALLENGES_A_PAGE).get_page(request.GET.get("page"))
    offers = [
        (one, me and prospect(me, one.challenger, one.terms))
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
        chance = prospect(me, rival, offer.terms)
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


@require_safe
def tournament(request: HttpRequest, key: str) -> HttpResponse:
    found = get_object_or_404(Tournament.objects.select_related("room"), room__key=key)
    link, overlay = (shareable(reverse(name, args=[key]), request) for name in ("tournament", "overlay"))
    return room_page(
        request, key, "dojo/tournaments/page.html", {"tournament": found, "link": link, "overlay": overlay}
    )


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


@require_safe
@never_cache
def fighter(request: HttpRequest, key: str) -> HttpResponse:
    is_signed_in = request.user.is_authenticated
    with read_only():
        member = get_object_or_404(Member.objects.select_related("species", "weapon"), key=key)
        context = {
            "member": member,
            "is_me": is_signed_in and member.person_id == request.user.pk,
            "record": record_of(member),
            "belts": BELTS,
            "titles": Tournament.objects.filter(champion__member=member).with_field().order_by("-ended"),
            "duels": Paginator(latest_duels(member), DUELS_SHOWN).get_page(request.GET.get("page")),
            "fighting": member.corners.filter(fighting=True).select_related("bout__room").first(),
        }
        return render(request, "dojo/records/fighter.html", context)
