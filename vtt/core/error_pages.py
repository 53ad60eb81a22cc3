"""handler400 and handler500. The database may be down, so nothing here may touch it."""

import sys

from django.conf import settings
from django.core import exceptions
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views import defaults

from rules.wording.lines import grouped
from vtt.core.outages import outage_behind
from vtt.core.responses import is_htmx, plain_text
from vtt.core.wrong_address import unknown_host

RETRY_AFTER_SECONDS = 5


def server_error(request: HttpRequest) -> HttpResponse:
    return _unavailable(request, sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Checks for an outage too, since Django answers 400 when a session can't be saved."""
    if unavailable := _unavailable(request, exception):
        return unavailable
    if isinstance(exception, exceptions.DisallowedHost):
        return unknown_host(request)
    if isinstance(exception, exceptions.TooManyFieldsSent | exceptions.TooManyFilesSent):
        reason = _("That form is over the limit of %(fields)s fields and %(files)s files.") % {
            "fields": grouped(settings.DATA_UPLOAD_MAX_NUMBER_FIELDS),
            "files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        }
        return plain_text(reason, 413)
    return HttpResponse(render_to_string("400.html"), status=400)


def _unavailable(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    found = outage_behind(error)
    if found is None:
        return None
    cause = _(found[0].value)
    if "text/html" in request.headers.get("Accept", "") and not is_htmx(request):
        # With no request, since its user and its messages come from the database.
        response = HttpResponse(render_to_string("503.html", {"cause": cause} | _resend_context(request)))
    else:
        advice = _("Try again shortly, and tell the host if it goes on.")
        response = plain_text(f"{cause}\n{advice}")
    response.status_code = 503
    response["Retry-After"] = RETRY_AFTER_SECONDS
    add_never_cache_headers(response)
    return response


def _resend_context(request: HttpRequest) -> dict[str, object]:
    """The posted fields, for a retry button. The CSRF token is the one posted, so a forgery gains nothing."""
    if request.method != "POST":
        return {}
    try:
        fields = [(name, value) for name, values in request.POST.lists() for value in values]
        files = [(name, file.name) for name in request.FILES for file in request.FILES.getlist(name)]
    except (exceptions.BadRequest, exceptions.SuspiciousOperation, MultiPartParserError, OSError):
        return {"unreadable": True}
    return {
        "posted": True,
        "fields": [(name, value) for name, value in fields if "password" not in name],
        "passwords": [name for name, value in fields if "password" in name and value],
        "files": files,
    }
