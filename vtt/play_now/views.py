from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from rules.bears.stats import Stat
from vtt.accounts.models import new_token
from vtt.accounts.throttles import throttle_signup
from vtt.accounts.visitors import digest, keep_pass, passes, visitor
from vtt.campaigns.access import gm_of
from vtt.campaigns.adventures import ADVENTURES, Adventure
from vtt.core.responses import dead_end
from vtt.dojo.crowd.middleware import take_pass
from vtt.dojo.hall import Hall
from vtt.dojo.room_types import HALL, PASS, DojoAccess
from vtt.figures.addresses import face_url
from vtt.play_now import games
from vtt.play_now.models import StrangersGame, Switch
from vtt.rooms.models import Room
from vtt.rooms.writes import writing
from vtt.table.access import seated
from vtt.table.fields import NameField
from vtt.table.panels.sheets import StatLine
from vtt.table.recruits import AgentChoice, seat_token

BROWSER = "*browser"  # in place of a room's key, for the token by which a browser's game is known


class StartForm(forms.Form):
    name = NameField(label=gettext_lazy("Your name"))
    once = forms.CharField()
    replaces = forms.CharField(required=False)

    def __init__(self, adventure: Adventure, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.agents = [
            AgentChoice(
                str(number),
                agent.name,
                face_url(agent.portrait),
                tuple(StatLine(str(stat), agent.stats[stat], agent.stats[stat], "") for stat in Stat),
                agent.story,
            )
            for number, agent in enumerate(adventure.document.agents)
        ]
        choices = [(one.value, one.name) for one in self.agents]
        self.fields["take"] = forms.TypedChoiceField(
            label=_("Your agent"), choices=choices, coerce=int, required=False
        )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in ADVENTURES:
        raise Http404
    if turned_away := _at_the_door(request):
        return turned_away
    data = request.POST if request.method == "POST" else None
    form = StartForm(ADVENTURES[slug], data, initial={"once": new_token()})
    page = partial(_page, request, ADVENTURES[slug], form)
    if not form.is_valid():
        return page()
    if refused := throttle_signup("play now", form, page):
        return refused
    given, browser = form.cleaned_data, _browser(request)
    token = seat_token(f"play {slug}", given["once"])
    try:
        seat = games.start(slug, given["take"] or 0, given["name"], token, digest(browser), given["replaces"])
    except games.FullHouse:
        return _full_house(request)
    except games.HasAGame:
        return page()
    keep_pass(request, BROWSER, browser)
    keep_pass(request, seat.campaign.room.key, seat.token)
    return redirect(seat.campaign)


def _at_the_door(request: HttpRequest) -> HttpResponse | None:
    """It is the dojo's door, except that a GM needs no invitation."""
    access = DojoAccess(Hall(Room.objects.get(key=HALL)))
    if PASS in request.GET and request.method == "GET" and take_pass(request, access.house):
        return redirect(request.path)
    asking = visitor(request.user, request.session, HALL)
    if not Switch.allows_games():
        advice = _("The host has switched them off. To play, open the link that your GM sent you.")
        return dead_end(request, _("No new games without a GM"), advice, status=403)
    if access.is_banned(asking):
        advice = _("The host has banned you, and only the host can lift that.")
        return dead_end(request, _("You can't start a game"), advice, status=403)
    if not (request.user.is_staff or access.invited(asking)):
        advice = _("Ask the host for the current invitation link.")
        return dead_end(request, _("Games here are by invitation only"), advice, status=403)
    return None


def _browser(request: HttpRequest) -> str:
    """Until it has a session, a browser's tabs have only the CSRF cookie in common."""
    get_token(request)
    return passes(request).get(BROWSER) or digest(request.META["CSRF_COOKIE"])


def _page(request: HttpRequest, adventure: Adventure, form: StartForm) -> HttpResponse:
    game = games.started_by(digest(_browser(request)))
    if game is None and games.is_full():
        return _full_house(request)
    seat = game and game.campaign.seats.filter(key=game.starter).first()
    if seat:
        form.initial["name"] = seat.name
    context = {"adventure": adventure, "story": adventure.document, "form": form, "game": seat and game}
    return render(request, "play_now/start.html", context)


def _full_house(request: HttpRequest) -> HttpResponse:
    advice = _(
        "Every table for games without a GM is taken: this server has %(most)s. Try again later, "
        "join a friend by their invitation, or pass the time in the dojo."
    )
    return dead_end(request, _("A full house"), advice % {"most": settings.STRANGERS_GAMES}, status=409)


@require_POST
def adopt(request: HttpRequest, key: str) -> HttpResponse:
    gm = gm_of(request)
    seated(request, key)
    with writing(key) as write:
        table, viewer = seated(request, key)
        seat = table.seat_of(viewer)
        if seat is None or not StrangersGame.objects.filter(campaign=table.campaign).exists():
            raise PermissionDenied
        games.adopt(table, write, seat, gm)
    messages.success(request, _("The campaign is yours. The referee runs it until you take over."))
    return redirect(table.campaign)
