"""The bin's pages: what is in it, bringing something back, deleting it for good, and removing an account."""

from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.accounts.forms import RemovalForm
from vtt.accounts.models import Person
from vtt.accounts.removal import consequences
from vtt.campaigns import bin, signals
from vtt.campaigns.access import binned_of, gm_of, outranks_co_gms
from vtt.campaigns.admin.owned import hub_url
from vtt.campaigns.models.bin import BIN_KEEPS, CAMPAIGN
from vtt.core.responses import dead_end

BIN = "admin:campaigns_campaign_bin"


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    items = binned_of(request).defer("contents").prefetch_related("campaign__gms")
    listed = [(item, outranks_co_gms(request, item.campaign)) for item in items]
    context = {"title": _("The bin"), "items": listed, "days": BIN_KEEPS.days}
    return TemplateResponse(request, "admin/campaigns/bin.html", context)


@require_POST
def restore(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        item = binned_of(request).get(pk=pk)
        with transaction.atomic():
            bin.bring_back(item)
            if item.campaign and not item.campaign.gms.exists():  # its last GM has removed their account
                item.campaign.gms.add(gm_of(request))
    except ObjectDoesNotExist:
        return _not_there(request)
    except Refusal as refusal:
        messages.error(request, explain(refusal))
        return redirect(BIN)
    done = _("“%(name)s” is back.")
    if item.model == CAMPAIGN:
        done = _("“%(name)s” is back, and its links work again.")
    messages.success(request, done % {"name": item})
    return redirect(hub_url(item.campaign) if item.campaign else BIN)


@require_http_methods(["GET", "HEAD", "POST"])
def purge(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        item = binned_of(request).get(pk=pk)
        if not outranks_co_gms(request, item.campaign):
            advice = _("Only the campaign's maker or the host can. The bin empties itself in time.")
            return dead_end(request, _("That isn't yours to delete for good"), advice, 403)
        if request.method != "POST":
            context = {"title": _("Delete for good?"), "doomed": item}
            return TemplateResponse(request, "admin/campaigns/purge.html", context)
        bin.purge(item)
    except ObjectDoesNotExist:
        return _not_there(request)
    messages.success(request, _("“%(name)s” is deleted for good.") % {"name": item})
    return redirect(BIN)


def remove_account(request: HttpRequest, pk: int) -> HttpResponse:
    """The host puts an account in the bin. The dojo's moderation page links here for guests."""
    if not gm_of(request).is_host:
        raise PermissionDenied
    person = get_object_or_404(Person, pk=pk, binned=False)
    if person.is_host:
        return dead_end(request, _("The host can't be removed"), _("This server needs one."), 403)
    form = RemovalForm(request, person)
    if form.is_valid():
        signals.suspend(person)
        messages.success(request, _("The account is in the bin."))
        return redirect(BIN)
    context = {"title": _("Remove this account?"), "person": person, "consequences": consequences(person)}
    return TemplateResponse(request, "admin/accounts/person/remove.html", context | {"form": form})


def _not_there(request: HttpRequest) -> HttpResponse:
    advice = _("It may have been brought back already, or deleted for good.")
    return dead_end(request, _("That isn't in your bin"), advice)
