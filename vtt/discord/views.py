"""The Discord card on a campaign's page. Each view answers with the card as it now is."""

from django.contrib.admin.views.decorators import staff_member_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import get_language
from django.views.decorators.http import require_POST, require_safe

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns.access import campaigns_of, gm_of
from vtt.campaigns.models import Campaign
from vtt.discord.client import canonical
from vtt.discord.models import Webhook
from vtt.rooms.writes import writing


@staff_member_required
@require_safe
def status(request: HttpRequest, pk: int) -> HttpResponse:
    return _card(request, _campaign(request, pk))


@staff_member_required
@require_POST
def connect(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = _campaign(request, pk)
    try:
        address = canonical(request.POST.get("address", "").strip())
    except Refusal as refusal:
        # What was typed stays in its field, without being sent back.
        response = render(request, "discord/fault.html", {"fault": explain(refusal)})
        response["HX-Retarget"] = "#discord-fault"
        return response
    with writing(campaign.room.key) as write:
        Webhook.objects.filter(campaign=campaign).delete()
        Webhook.objects.create(
            campaign=campaign,
            address=address,
            set_by=gm_of(request),
            language=get_language(),
            read_up_to=write.room.open_entries,
        )
    return _card(request, campaign)


@staff_member_required
@require_POST
def send_a_test(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = _campaign(request, pk)
    Webhook.objects.filter(campaign=campaign).update(test_due=True)
    return _card(request, campaign)


@staff_member_required
@require_POST
def disconnect(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = _campaign(request, pk)
    Webhook.objects.filter(campaign=campaign).delete()
    return _card(request, campaign)


def _campaign(request: HttpRequest, pk: int) -> Campaign:
    return get_object_or_404(campaigns_of(request), pk=pk)


def _card(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "discord/card.html", {"campaign": campaign, "pressed": request.method == "POST"})
