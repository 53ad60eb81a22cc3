"""Who else can reach a GM's campaigns, with one press to renew their links."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from vtt.accounts.models import Door, Person, new_token
from vtt.campaigns.access import campaigns_of, gm_of
from vtt.campaigns.admin.owned import hub_url
from vtt.campaigns.models import Campaign, Seat
from vtt.rooms.writes import writing


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """Covers one campaign, or all this GM's. Binned ones count, since their links work again if restored."""
    gm = gm_of(request)
    one = None if pk is None else get_object_or_404(campaigns_of(request), pk=pk)
    campaigns = [one] if one else list(Campaign.with_binned.filter(gms=gm).prefetch_related("gms", "seats"))
    if request.method != "POST":
        context = {"title": _("Who else can get in"), "campaigns": campaigns, "campaign": one}
        return TemplateResponse(request, "admin/campaigns/access.html", context | {"sign_up": Door.is_open})
    if "renew" in request.POST:
        for campaign in campaigns:
            _renew_links(campaign)
        messages.success(request, _("The links are renewed. Players keep their seats."))
    if one is None:
        Person.objects.filter(pk=gm.pk).update(should_review_access=False)
    return redirect(hub_url(one) if one else "admin:index")


def _renew_links(campaign: Campaign) -> None:
    """Replace every link that a GM has seen. Players' own links stay."""
    with writing(campaign.room.key):
        Campaign.with_binned.filter(pk=campaign.pk).update(invitation=new_token(), onlookers=new_token())
        for seat in Seat.with_binned.filter(campaign=campaign).exclude(issued=None):
            if seat.is_vacant:
                seat.token = seat.issued = new_token()
            else:
                seat.issued = None
            seat.save(update_fields=["token", "issued"])
