"""The bin's page: what is in it, bringing a campaign back, and deleting one for good."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from vtt.campaigns import bin
from vtt.campaigns.access import binned_of, gm_of
from vtt.campaigns.admin.owned import hub_url
from vtt.campaigns.models import Campaign
from vtt.campaigns.models.campaign import BIN_KEEPS
from vtt.rooms.models import Room
from vtt.rooms.writes import writing
from vtt.web.dead_ends import dead_end

BIN = "admin:campaigns_campaign_bin"


def urls(site: admin.AdminSite) -> list[URLPattern]:
    return [
        path("bin/", site.admin_view(contents), name="campaigns_campaign_bin"),
        path("bin/<int:pk>/restore/", site.admin_view(restore), name="campaigns_campaign_restore"),
        path("bin/<int:pk>/purge/", site.admin_view(purge), name="campaigns_campaign_purge"),
    ]


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    campaigns = binned_of(request).prefetch_related("gms").order_by("-binned")
    context = {"title": _("The bin"), "campaigns": campaigns, "days": BIN_KEEPS.days}
    return TemplateResponse(request, "admin/campaigns/bin.html", context)


@require_POST
def restore(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        campaign = _within_reach(request).get(pk=pk)
        with writing(campaign.room.key):
            bin.bring_back(campaign)
            if not campaign.gms.exists():  # its last GM has removed their account
                campaign.gms.add(gm_of(request))
    except (Campaign.DoesNotExist, Room.DoesNotExist):
        return _not_there(request)
    messages.success(request, _("“%(name)s” is back, and its links work again.") % {"name": campaign})
    return redirect(hub_url(campaign))


@require_http_methods(["GET", "HEAD", "POST"])
def purge(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        campaign = _within_reach(request).get(pk=pk)
        if request.method != "POST":
            context = {"title": _("Delete for good?"), "doomed": campaign}
            return TemplateResponse(request, "admin/campaigns/purge.html", context)
        if not bin.purge(campaign):
            return _not_there(request)
    except (Campaign.DoesNotExist, Room.DoesNotExist):
        return _not_there(request)
    messages.success(request, _("“%(name)s” is deleted for good.") % {"name": campaign})
    return redirect(BIN)


def _within_reach(request: HttpRequest) -> QuerySet[Campaign]:
    return binned_of(request).select_related("room")


def _not_there(request: HttpRequest) -> HttpResponse:
    advice = _("It may have been brought back already, or deleted for good.")
    return dead_end(request, _("That campaign isn't in your bin"), advice)
