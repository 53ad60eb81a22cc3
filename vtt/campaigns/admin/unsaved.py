"""A form is saved, but its row has been deleted meanwhile. What was typed is handed back."""

import re

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model, Q
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns import bin
from vtt.campaigns.access import binned_of
from vtt.campaigns.admin.concurrent_edits import edits_in
from vtt.campaigns.models import BinItem
from vtt.campaigns.models.bin import CAMPAIGN
from vtt.core import idempotency

RESTORE = "_restore"
NOT_SENT_AGAIN = ("csrfmiddlewaretoken", idempotency.FIELD, RESTORE)


def rescue(request: HttpRequest, model: type[Model], object_id: str | None) -> HttpResponse | None:
    """A page with the typed text. None once the row has been brought back, and can be saved after all."""
    item, fault = _binned_item(request, model, object_id), ""
    if item and RESTORE in request.POST:
        try:
            bin.bring_back(item)
            return None
        except ObjectDoesNotExist:
            item = None
        except Refusal as refusal:
            fault = explain(refusal)
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    context = {
        "title": _("Not saved: this has been deleted") if item else _("Not saved: this is no longer here"),
        "item": item,
        "fault": fault,
        "edits": edits_in(request.POST),
        "fields": [(name, value) for name, value in sent if name not in NOT_SENT_AGAIN],
    }
    return TemplateResponse(request, "admin/campaigns/unsaved.html", context, status=409 if item else 404)


def row_number(text: str | None) -> int:
    return int(text) if text and re.fullmatch(r"[0-9]{1,18}", text) else 0


def _binned_item(request: HttpRequest, model: type[Model], object_id: str | None) -> BinItem | None:
    """The row itself, or its campaign."""
    pk = row_number(object_id)
    campaign: object = row_number(request.GET.get("campaign"))
    if object_id and hasattr(model, "campaign"):
        campaign = model._base_manager.filter(pk=pk).values("campaign")[:1]
    wanted = Q(model=model._meta.label_lower, row_id=pk) | Q(model=CAMPAIGN, campaign=campaign)
    return binned_of(request).filter(wanted).first()
