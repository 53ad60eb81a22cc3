import re
from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from vtt.accounts.models import Person
from vtt.campaigns.models import BinItem, Campaign, Mission
from vtt.campaigns.models.bin import CAMPAIGN


def gm_of(request: HttpRequest) -> Person:
    if not request.user.is_authenticated or not request.user.is_staff:
        raise PermissionDenied
    return request.user


def campaigns_of(request: HttpRequest) -> QuerySet[Campaign]:
    """The campaigns that this person may prepare: their own, or for the host, all that have a GM."""
    return _editable_by(request, Campaign.objects.all())


def binned_of(request: HttpRequest) -> QuerySet[BinItem]:
    """What this person may bring back. While a campaign is in the bin, its own bin is hidden with it."""
    items = BinItem.objects.filter(Q(campaign__binned=None) | Q(model=CAMPAIGN), purging=False)
    if getattr(request.user, "is_host", False):
        return items.filter(Q(campaign=None) | Q(model=CAMPAIGN) | Q(campaign__in=campaigns_of(request)))
    return items.filter(campaign__in=_editable_by(request, Campaign.with_binned.all()))


def outranks_co_gms(request: HttpRequest, campaign: Campaign | None) -> bool:
    """Only its maker and the host may take the maker off a campaign, or delete any of it for good."""
    return gm_of(request).is_host or (campaign is not None and campaign.maker_id == request.user.pk)


def _editable_by(request: HttpRequest, campaigns: QuerySet[Campaign]) -> QuerySet[Campaign]:
    if getattr(request.user, "is_host", False):
        return campaigns.exclude(gms=None)
    return campaigns.filter(gms=request.user.pk or 0) if request.user.is_staff else campaigns.none()


def ask_for_review(campaigns: Iterable[Campaign]) -> None:
    """Somebody who knew these campaigns' links has lost access, so the GMs are asked to renew them."""
    Person.objects.filter(campaigns__in=campaigns).update(should_review_access=True)


def mission_asked_for(request: HttpRequest, campaign: Campaign) -> Mission:
    """The one that `?mission=` names, or else the one being played."""
    if not (number := request.GET.get("mission")):
        return campaign.play.mission
    return get_object_or_404(campaign.missions, pk=number if re.fullmatch("[0-9]{1,18}", number) else 0)
