from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from vtt.accounts.models import Person, new_token
from vtt.accounts.throttles import COOKIE, known_browser_id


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
