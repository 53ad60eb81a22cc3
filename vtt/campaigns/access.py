from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.dispatch import Signal
from django.http import HttpRequest

from vtt.accounts.models import Person
from vtt.campaigns.models import Campaign

access_changed = Signal()  # with the `campaign` that somebody may no longer prepare


def gm_of(request: HttpRequest) -> Person:
    if not request.user.is_authenticated or not request.user.is_staff:
        raise PermissionDenied
    return request.user


def campaigns_of(request: HttpRequest) -> QuerySet[Campaign]:
    """The campaigns that this person may prepare: their own, or for the host, all."""
    return _theirs(request, Campaign.objects.all())


def binned_of(request: HttpRequest) -> QuerySet[Campaign]:
    return _theirs(request, Campaign.with_binned.exclude(binned=None))


def _theirs(request: HttpRequest, campaigns: QuerySet[Campaign]) -> QuerySet[Campaign]:
    if getattr(request.user, "is_host", False):
        return campaigns
    return campaigns.filter(gms=request.user.pk or 0) if request.user.is_staff else campaigns.none()
