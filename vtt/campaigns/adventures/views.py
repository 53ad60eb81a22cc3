from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from vtt.campaigns.access import gm_of
from vtt.campaigns.adventures import ADVENTURES, copy_adventure


@require_POST
@login_required
def make_copy(request: HttpRequest, slug: str) -> HttpResponse:
    gm = gm_of(request)
    if slug not in ADVENTURES:
        raise Http404
    campaign = copy_adventure(slug, gm, "equal_succeeds" in request.POST)
    if "play" in request.POST:
        return redirect(campaign)
    return redirect("admin:campaigns_campaign_change", campaign.pk)
