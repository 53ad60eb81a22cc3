"""HTTPS at the public address, and plain HTTP at home.

Django's own switches are for the whole server, and would lock out a host who comes by localhost or the
LAN while friends come through a proxy.
"""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from vtt.web.wrong_address import is_https_in_the_browser, misreported_scheme

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


class HttpsInPublic(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.is_secure() or not _by_the_public_name(request) or request.path == reverse("healthz"):
            return None
        # A proxy that doesn't say how it was reached would be sent round for ever.
        host, names_a_scheme = request.get_host().lower(), "X-Forwarded-Proto" in request.headers
        if host == urlsplit(settings.PUBLIC_URL).netloc and not names_a_scheme:
            return None
        # So would one that says it wrongly, or drops the port.
        if is_https_in_the_browser(request) and (names_a_scheme or not split_domain_port(host)[1]):
            return misreported_scheme(request)
        return HttpResponsePermanentRedirect(settings.PUBLIC_URL + request.get_full_path())

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        for cookie in response.cookies.values():
            cookie["secure"] = request.is_secure() or _by_the_public_name(request)
        # Over plain HTTP, as on a LAN, a browser ignores this header and logs an error about it.
        if request.is_secure() or _by_the_public_name(request) or _name_in(request) in LOOPBACK:
            response["Cross-Origin-Opener-Policy"] = "same-origin"
        return response


def _by_the_public_name(request: HttpRequest) -> bool:
    public = urlsplit(settings.PUBLIC_URL)
    return public.scheme == "https" and _name_in(request) == split_domain_port(public.netloc)[0]


def _name_in(request: HttpRequest) -> str:
    return split_domain_port(request.META.get("HTTP_HOST", ""))[0]
