from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from vtt.accounts.decorators import host_only
from vtt.backups import automatic, daily, format, writer
from vtt.backups.errors import FAILURES, cause_of
from vtt.core.responses import download


@host_only
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def backups(request: HttpRequest) -> HttpResponseBase:
    if request.method == "POST":
        return _download(request)
    context = {
        "title": _("Backups"),
        "copies": _copies(),
        "most": automatic.MOST_OF_A_KIND,
        "daily_folder": automatic.daily_folder(),
    }
    return render(request, "backups/page.html", admin.site.each_context(request) | context)


def _download(request: HttpRequest) -> HttpResponseBase:
    try:
        pieces = writer.stream(automatic.folder(), in_server=True)
        next(pieces)  # copies the database now, while an error page can still be sent
    except FAILURES as error:
        messages.error(request, _("The backup could not be made: %(cause)s") % {"cause": cause_of(error)})
        return redirect("backups")
    title = f"bearpit-{timezone.localtime():%Y-%m-%d-%H%M}"
    return download(pieces, title, format.EXTENSION, "application/octet-stream")


def _copies() -> list[tuple[str, automatic.Copy]]:
    """Each with the reason that it was made, the newest first."""
    reasons = {
        automatic.BEFORE_UPGRADE: _("Before an upgrade"),
        automatic.BEFORE_RESTORE: _("Before a restore"),
    }
    found = [
        (why, copy) for kind, why in reasons.items() for copy in automatic.copies(automatic.folder(), kind)
    ]
    found += [(_("Daily"), copy) for copy in daily.copies()]
    return sorted(found, key=lambda one: one[1].made, reverse=True)
