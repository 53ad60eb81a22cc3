from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from vtt.accounts.models import Person, new_token
from vtt.accounts.throttles import COOKIE, browser_mark


class KnownBrowserMiddleware(MiddlewareMixin):
    """Marks a browser that signs in. The mark outlasts signing out, but not a change of password."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        person = request.user if request.method == "POST" and request.session.modified else None
        if isinstance(person, Person) and person.username and not browser_mark(request, person):
            response.set_signed_cookie(
                COOKIE,
                new_token(),
                salt=person.get_session_auth_hash(),
                max_age=settings.SESSION_COOKIE_AGE,
                httponly=True,
                samesite="Strict",
            )
        return response
