"""The ways in: an invitation, a personal link, the onlookers' link, and taking another agent."""

from functools import partial

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from rules import limits
from rules.bears.stats import AGENT_VALUES
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.accounts.models import new_token
from vtt.accounts.throttles import throttle_signup
from vtt.accounts.visitors import digest, keep_pass, passes_ever_held, visitor
from vtt.campaigns import photos
from vtt.campaigns.models import Campaign, Character, Seat
from vtt.campaigns.models.cast import AGENT_PORTRAITS
from vtt.core.responses import dead_end
from vtt.maps.panels import LAYERS
from vtt.rooms.actions import acted
from vtt.rooms.viewers import NAMELESS, Audience, Viewer
from vtt.rooms.views import room_page
from vtt.rooms.writes import writing
from vtt.table import seat_links
from vtt.table.access import TableAccess
from vtt.table.auto_gm.turns import SHORTEST_PAUSE, TURN
from vtt.table.panels.sheets import stat_lines
from vtt.table.recruits import (
    AgentChoice,
    CompanionForm,
    RecruitForm,
    companions_for,
    free_agents,
    recruit,
    seat_token,
    take_companion,
    unused_portrait,
)
from vtt.table.room_type import TableRoom
from vtt.table.table import Table


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invitation=token).first()
    if campaign is None:
        return _old_link(request)
    viewer = _viewer(request, campaign)
    if viewer.audience is Audience.GM:
        messages.info(request, _("That link is for your players. To try it yourself, use a private window."))
    return redirect(campaign) if viewer.id else _recruiting(request, campaign, None)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def another_agent(request: HttpRequest, key: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, room__key=key)
    table = Table(campaign.room)
    viewer = _viewer(request, campaign)
    seat, agent = table.seat_of(viewer), table.state.agent_of(viewer)
    if seat is None or (agent and not agent.out):
        return redirect(campaign)
    return _recruiting(request, campaign, seat)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def personal_link(request: HttpRequest, token: str) -> HttpResponse:
    """A player's own link, or one that a GM has issued."""
    seats = Seat.objects.filter(Q(token=token) | Q(issued=token))
    seat = seats.first()
    if seat is None:
        return _old_link(request)
    campaign, held = seat.campaign, passes_ever_held(request)
    if token != seat.issued:
        held.add(digest(token))
    elif _viewer(request, campaign).audience is Audience.GM:
        messages.info(request, _("That link is for %(name)s. Send it to them.") % {"name": seat})
        return redirect(campaign)
    has_key, has_sealed = seat_links.has_key(seat, held), seat_links.sealed_for(seat, held)
    if has_sealed or not has_key:
        # A chat app that fetches the link for a preview must not show the player out.
        is_welcome = request.method == "GET" and (seat.is_vacant or has_sealed)
        if not is_welcome and request.method != "POST":
            return render(request, "table/take_seat.html", {"seat": seat})
        with writing(campaign.room.key) as write:
            if (seat := seats.first()) is None:
                return _old_link(request)
            seat_links.take_over(seat, write, held)
    keep_pass(request, campaign.room.key, seat.token)
    return redirect(campaign)


@never_cache
@require_safe
def look_on(request: HttpRequest, token: str, screen: str = "") -> HttpResponse:
    """With `screen`, the TV view or the overlay, on which even a GM's browser is only an onlooker."""
    campaign = Campaign.objects.filter(onlookers=token).first()
    if campaign is None:
        return _old_link(request)
    # A player who tries this link keeps their seat.
    if not _viewer(request, campaign).id:
        keep_pass(request, campaign.room.key, token)
    if not screen:
        return redirect(campaign)
    context = {"campaign": campaign, "screen": screen, "layers": LAYERS}
    return room_page(request, campaign.room.key, "table/shared_screen.html", context, looks_on=True)


def _recruiting(request: HttpRequest, campaign: Campaign, seat: Seat | None) -> HttpResponse:
    form: RecruitForm | CompanionForm
    if companions_for(Table(campaign.room), seat) is None:
        initial = {"once": new_token(), "portrait": unused_portrait(campaign)}
        form = RecruitForm(campaign, seat, request.POST or None, initial=initial)
        page = partial(_recruit_page, request, campaign, seat, form)
    else:
        form = CompanionForm(seat, request.POST or None, initial={"once": new_token()})
        page = partial(_companions_page, request, campaign, seat, form)
    if form.is_valid():
        token = seat_token(campaign.pk, form.cleaned_data["once"])
        is_new = seat is None and not campaign.seats.filter(token=token).exists()
        if is_new and (refused := throttle_signup(f"table {campaign.room.key}", form, page)):
            return refused
        try:
            keep_pass(request, campaign.room.key, _sit_down(campaign, seat, token, form).token)
            return redirect(campaign)
        except Refusal as refusal:
            form.add_error(None, explain(refusal))
    return page()


def _recruit_page(
    request: HttpRequest, campaign: Campaign, seat: Seat | None, form: RecruitForm
) -> HttpResponse:
    context = {
        "campaign": campaign,
        "form": form,
        "seat": seat,
        "free": [
            (row, stat_lines(row.as_rules()), _face(campaign, seat, row)) for row in free_agents(campaign)
        ],
        "values": AGENT_VALUES,
        "chosen": form.chosen_portrait(),
        "portraits": AGENT_PORTRAITS.items(),
    }
    return render(request, "table/recruit.html", context)


def _companions_page(
    request: HttpRequest, campaign: Campaign, seat: Seat | None, form: CompanionForm
) -> HttpResponse:
    agents = []
    for row in companions_for(Table(campaign.room), seat) or ():
        sheet, face = row.as_rules(), _face(campaign, seat, row)
        agents.append(AgentChoice(row.key, row.name, face, stat_lines(sheet), row.story, sheet.out))
    context = {"campaign": campaign, "form": form, "seat": seat, "agents": agents, "most": limits.PARTY_SIZE}
    return render(request, "table/companions.html", context)


def _face(campaign: Campaign, seat: Seat | None, row: Character) -> str:
    """Until a visitor has a seat, only the invitation lets them fetch an uploaded picture."""
    if row.photo and seat is None:
        return f"photos/{row.photo}"  # relative, so that the page never holds the invitation
    return photos.face(row, campaign.room.key)


def _sit_down(campaign: Campaign, seat: Seat | None, token: str, form: RecruitForm | CompanionForm) -> Seat:
    with writing(campaign.room.key) as write:
        if seat is None:
            seat, is_new = campaign.seats.get_or_create(
                token=token, defaults={"name": form.cleaned_data["name"]}
            )
            if not is_new:
                return seat
        write.by = Viewer(Audience.PLAYERS, seat.viewer_id, seat.name)
        table = Table(write.room)
        if isinstance(form, CompanionForm):
            take_companion(table, write, seat, form)
            write.schedule(TURN, SHORTEST_PAUSE)  # it may have a move to make for the agent whom they left
        else:
            recruit(table, write, seat, form)
        acted.send(TableRoom, write=write)
        return seat


def _viewer(request: HttpRequest, campaign: Campaign) -> Viewer:
    room = campaign.room
    return TableAccess(room).viewer(visitor(request.user, request.session, room.key)) or NAMELESS


def _old_link(request: HttpRequest) -> HttpResponse:
    return dead_end(request, _("This link no longer works"), _("Ask your GM for the current one."))
