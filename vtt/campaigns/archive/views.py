from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.contrib import admin, messages
from django.contrib.admin.views.decorators import staff_member_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns.access import campaigns_of
from vtt.campaigns.admin.editor import editor_url
from vtt.campaigns.archive.exporter import pack
from vtt.campaigns.archive.files import import_campaign, unpacked
from vtt.campaigns.missions import add_mission
from vtt.core.responses import download
from vtt.uploads.forms import received
from vtt.uploads.store import MOST_BYTES
from vtt.uploads.views import sender


@staff_member_required
@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponseBase:
    campaign = get_object_or_404(campaigns_of(request), pk=pk)
    try:
        return download(pack(campaign), campaign.name, "bearpit.zip", "application/zip")
    except Refusal as refusal:
        messages.error(
            request, _("This campaign can't be exported yet. %(cause)s") % {"cause": explain(refusal)}
        )
        return redirect("admin:campaigns_campaign_change", pk)


@staff_member_required
@require_http_methods(["GET", "POST"])
def bring_in(request: HttpRequest) -> HttpResponse:
    fault = ""
    if request.method == "POST":
        try:
            with _upload(request) as file:
                campaign = import_campaign(file, sender(request))
        except Refusal as refusal:
            fault = explain(refusal)
        else:
            messages.success(request, _("“%(name)s” is imported, and is yours to run.") % {"name": campaign})
            return redirect("admin:campaigns_campaign_change", campaign.pk)
    context = {"title": _("Import a campaign"), "fault": fault, "most_bytes": MOST_BYTES}
    return render(request, "campaigns/archive/import.html", admin.site.each_context(request) | context)


@staff_member_required
@require_http_methods(["GET", "POST"])
def add_as_mission(request: HttpRequest, pk: int) -> HttpResponse:
    """A form that opens on the campaign's page."""
    campaign, fault = get_object_or_404(campaigns_of(request), pk=pk), ""
    if request.method == "POST":
        try:
            with _upload(request) as file, unpacked(file) as contents:
                mission = add_mission(campaign, *contents)
        except Refusal as refusal:
            fault = explain(refusal)
        else:
            messages.success(request, _("“%(name)s” is added. Begin it at the table.") % {"name": mission})
            return redirect(editor_url(pk, mission))
    return render(request, "campaigns/archive/mission.html", {"fault": fault, "most_bytes": MOST_BYTES})


@contextmanager
def _upload(request: HttpRequest) -> Iterator[IO[bytes]]:
    upload = received(request, MOST_BYTES)
    if not upload:
        raise Refusal("no_file", "Choose a file first.")
    try:
        with upload.open() as file:
            yield file
    finally:
        upload.discard()
