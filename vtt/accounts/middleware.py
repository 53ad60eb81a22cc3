from contextlib import suppress

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from vtt.accounts.models import Person, new_token
from vtt.accounts.sessions import renew
from vtt.accounts.throttles import COOKIE, known_browser_id

_checked_today = LocMemCache("sessions", {"TIMEOUT": 24 * 60 * 60, "OPTIONS": {"MAX_ENTRIES": 20_000}})


class KnownBrowserMiddleware(MiddlewareMixin):
    """Sets the sign-in throttle's known-browser cookie. It outlasts signing out, but not a new password."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        person = request.user if request.method == "POST" and request.session.modified else None
        if isinstance(person, Person) and person.username and not known_browser_id(request, person):
            response.set_signed_cookie(
                COOKIE,
                new_token(),
                salt=person.get_session_auth_hash(),
                max_age=settings.SESSION_COOKIE_AGE,
                httponly=True,
                samesite="Strict",
            )
        return response


class SessionRenewalMiddleware(MiddlewareMixin):
    """Keeps a session alive for as long as it is used, since a guest has nothing else.

    Django's own switch would write the whole session at every request.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        # Only with a page, since a picture's cookie could be kept by a shared cache.
        is_page = request.method == "GET" and response.get("Content-Type", "").startswith("text/html")
        is_unchanged = is_page and session.accessed and not session.modified
        if is_unchanged and (key := session.session_key) and _checked_today.add(key, True):
            with suppress(DatabaseError):  # a page can still be read from a full disk
                if renew(key):
                    response.set_cookie(
                        settings.SESSION_COOKIE_NAME,
                        key,
                        max_age=settings.SESSION_COOKIE_AGE,
                        httponly=True,
                        samesite="Lax",
                    )
        return response
