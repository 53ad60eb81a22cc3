"""What every request and response passes through. `settings.MIDDLEWARE` has the order."""

import codecs
from functools import partial
from urllib.parse import urlsplit

from django.conf import settings
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponsePermanentRedirect,
    HttpResponseRedirect,
)
from django.http.request import split_domain_port
from django.middleware.gzip import GZipMiddleware
from django.middleware.locale import LocaleMiddleware
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path
from django.utils.http import escape_leading_slashes
from django.utils.translation import gettext as _

from vtt.core.idempotency import respond_once
from vtt.core.logs import SECRET_LINK
from vtt.core.responses import plain_text
from vtt.core.threads import View
from vtt.core.wrong_address import is_https_in_the_browser, misreported_scheme

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


class PublicHttpsMiddleware(MiddlewareMixin):
    """Enforces HTTPS at the public address, and allows plain HTTP on localhost and the LAN.

    Django's own switches are for the whole server, and would lock out a host who comes by localhost or the
    LAN while friends come through a proxy.
    """

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.is_secure() or not _is_public_host(request) or request.path == reverse("healthz"):
            return None
        # A proxy that doesn't say how it was reached would cause a redirect loop.
        host, names_a_scheme = request.get_host().lower(), "X-Forwarded-Proto" in request.headers
        if host == urlsplit(settings.PUBLIC_URL).netloc and not names_a_scheme:
            return None
        # So would one that says it wrongly, or drops the port.
        if is_https_in_the_browser(request) and (names_a_scheme or not split_domain_port(host)[1]):
            return misreported_scheme(request)
        return HttpResponsePermanentRedirect(settings.PUBLIC_URL + request.get_full_path())

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        for cookie in response.cookies.values():
            cookie["secure"] = request.is_secure() or _is_public_host(request)
        # Over plain HTTP, as on a LAN, a browser ignores this header and logs an error about it.
        if request.is_secure() or _is_public_host(request) or _host_name(request) in LOOPBACK:
            response["Cross-Origin-Opener-Policy"] = "same-origin"
        return response


def _is_public_host(request: HttpRequest) -> bool:
    public = urlsplit(settings.PUBLIC_URL)
    return public.scheme == "https" and _host_name(request) == split_domain_port(public.netloc)[0]


def _host_name(request: HttpRequest) -> str:
    return split_domain_port(request.META.get("HTTP_HOST", ""))[0]


LANGUAGE_PARAMETER = "lang"


def known_language(code: str | None) -> str:
    return code if code and code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


class LanguageMiddleware(LocaleMiddleware):
    """A request's language is the one last chosen with `?lang=`, or else the browser's own."""

    def process_request(self, request: HttpRequest) -> HttpResponseRedirect | None:  # type: ignore[override]
        super().process_request(request)
        chosen = request.GET.get(LANGUAGE_PARAMETER)
        if request.method != "GET" or chosen not in dict(settings.LANGUAGES):
            return None
        # Redirect to drop the parameter, or a link copied from here would change a friend's language too.
        query = request.GET.copy()
        del query[LANGUAGE_PARAMETER]
        path = escape_leading_slashes(escape_uri_path(request.path))
        response = HttpResponseRedirect(f"{path}?{query.urlencode()}" if query else path)
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME, chosen, max_age=settings.SESSION_COOKIE_AGE, samesite="Lax"
        )
        add_never_cache_headers(response)
        return response


class GZipPagesMiddleware(GZipMiddleware):
    """Pictures and archives are compressed already. Django pads each page at random, against BREACH."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith(("text/html", "application/json"))
        return super().process_response(request, response) if is_page and not response.streaming else response


class _NulPosted(Exception):
    pass


def posted(request: HttpRequest, name: str) -> str:
    """A POST field that goes into a query without a form. A NUL in it gets a 400 from the middleware."""
    value = request.POST.get(name, "")
    if "\0" in value:
        raise _NulPosted
    return value


class RejectNulMiddleware(MiddlewareMixin):
    """Refuses requests that carry what PostgreSQL can't store, and no browser sends.

    A form refuses a NUL in its own fields, where it can name the field and keep what was typed.
    """

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # Django decodes with whichever codec the request names, and some can spell half a surrogate pair.
        if request.encoding and codecs.lookup(request.encoding).name != "utf-8":
            return plain_text(_("Requests must be in UTF-8."), 400)
        query = request.META.get("QUERY_STRING", "").replace("%00", "\0")
        if "\0" in "".join([request.path, query, *request.COOKIES.values(), *request.headers.values()]):
            return plain_text(_("Null characters are not allowed."), 400)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return (
            plain_text(_("Null characters are not allowed."), 400) if isinstance(error, _NulPosted) else None
        )


class SecretLinkMiddleware(MiddlewareMixin):
    """Keeps an address that holds a secret token out of Referer headers and caches."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if SECRET_LINK.search(request.get_full_path()):
            # With no-referrer, a browser would give the page's own forms the origin "null".
            response["Referrer-Policy"] = "strict-origin"
            response["Cache-Control"] = "no-store"
        return response


class OwnResponseMiddleware(MiddlewareMixin):
    """Marks answers to POSTs. A page retries after an unmarked one, such as a proxy's time-out."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.method == "POST":
            response["Bearpit-Answer"] = "1"
        return response


def form_idempotency_middleware(view: View) -> View:
    """Comes before the CSRF check: signing in changes the token, so a second click would fail it."""
    return partial(respond_once, view)
