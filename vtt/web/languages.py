"""A request's language: the one last chosen with `?lang=`, or else the browser's own."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseRedirect
from django.middleware.locale import LocaleMiddleware
from django.utils.cache import add_never_cache_headers
from django.utils.encoding import escape_uri_path
from django.utils.http import escape_leading_slashes

PARAMETER = "lang"


def known_language(code: str | None) -> str:
    return code if code and code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


class ChooseLanguage(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> HttpResponseRedirect | None:  # type: ignore[override]
        super().process_request(request)
        chosen = request.GET.get(PARAMETER)
        if request.method != "GET" or chosen not in dict(settings.LANGUAGES):
            return None
        # Off the address, or a link copied from here would change a friend's language too.
        response = HttpResponseRedirect(_without_the_choice(request))
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME, chosen, max_age=settings.SESSION_COOKIE_AGE, samesite="Lax"
        )
        add_never_cache_headers(response)
        return response


def _without_the_choice(request: HttpRequest) -> str:
    query = request.GET.copy()
    del query[PARAMETER]
    return escape_leading_slashes(escape_uri_path(request.path)) + (f"?{query.urlencode()}" if query else "")
