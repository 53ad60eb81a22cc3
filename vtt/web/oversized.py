"""Names the limit that a form has passed. Django's own answer is a bare "Bad Request"."""

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from django.http import HttpResponse
from django.utils.translation import gettext as _

from rules.wording.lines import grouped
from vtt.web.plain import plain_text


def oversized(error: Exception) -> HttpResponse | None:
    if not isinstance(error, TooManyFieldsSent | TooManyFilesSent):
        return None
    reason = _("That form is over the limit of %(fields)s fields and %(files)s files.") % {
        "fields": grouped(settings.DATA_UPLOAD_MAX_NUMBER_FIELDS),
        "files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
    return plain_text(reason, 413)
