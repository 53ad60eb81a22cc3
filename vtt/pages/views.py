"""The pages that belong to both games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.bears.kinds import KINDS
from rules.bears.stats import Stat
from vtt import __version__
from vtt.accounts.models import Person
from vtt.accounts.visitors import passes
from vtt.campaigns.models import Campaign, Seat
from vtt.campaigns.models.cast import STANDARD_KINDS
from vtt.dojo.crowd.models import House
from vtt.pages.credits import VENDORED
from vtt.play_now.models import Switch


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {
        "campaigns": Campaign.objects.filter(gms=request.user.pk or 0, archived=False).select_related("room"),
        "seats": Seat.objects.filter(token__in=passes(request).values()).select_related("campaign__room"),
        "has_host": Person.objects.filter(is_host=True).exists(),
        "plays_now": Switch.allows_games(),
        "by_invitation": House.current().invitation_only,
    }
    return render(request, "home.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    kinds = [
        (name, STANDARD_KINDS[name], [kind.stats.get(stat) for stat in Stat]) for name, kind in KINDS.items()
    ]
    return render(request, "rules/index.html", {"kinds": kinds})


@require_safe
def credits(request: HttpRequest) -> HttpResponse:
    return render(request, "credits.html", {"vendored": VENDORED, "version": __version__})
