"""A crowd that arrives at once shares one rendering of its page.

Nothing stale is served: a visitor gets only a page that was begun after their own request came in.
"""

import re
import time

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.utils.translation import get_language

from vtt.core.threads import View

ARRIVED = "bearpit.arrived"  # in the scope of a request for a page that every stranger sees alike
CSRF_FIELD = re.compile(rb'(<input type="hidden" name="csrfmiddlewaretoken" value=")\w+')

_pages = LocMemCache("arrivals", {"TIMEOUT": 60, "OPTIONS": {"MAX_ENTRIES": 50}})


def share_pages(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        arrived = getattr(request, "scope", {}).get(ARRIVED)
        if arrived is None or request.COOKIES.keys() & {
            settings.SESSION_COOKIE_NAME,
            CookieStorage.cookie_name,
        }:
            return view(request)
        address = (request.build_absolute_uri(), get_language())
        begun, shown, page = _pages.get(str(hash(address)), (0, None, None))
        if begun > arrived and shown == address:
            page.content = CSRF_FIELD.sub(lambda field: field[1] + get_token(request).encode(), page.content)
            return page  # type: ignore[no-any-return]
        begun = time.perf_counter()
        response = view(request)
        if (
            isinstance(response, HttpResponse)
            and response.status_code == 200
            and not request.session.modified
        ):
            _pages.set(str(hash(address)), (begun, address, response))
        return response

    return middleware
