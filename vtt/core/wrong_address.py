"""Tells the host what to set, when a request shows that a name or a proxy is not set up.

Anybody can ask for these answers, so they repeat only what the request said, never the real address.
"""

from argparse import ArgumentTypeError

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views import csrf

from vtt.core.responses import is_htmx, plain_text
from vtt.server.addresses import parse_public_url

Remedy = tuple[str, str]  # advice, and the setting that it leads up to


def is_https_in_the_browser(request: HttpRequest) -> bool:
    """Browsers send this header only over HTTPS and to localhost, so it holds even if a proxy is wrong."""
    return "Sec-Fetch-Mode" in request.headers


def unknown_host(request: HttpRequest) -> HttpResponse:
    name = request.headers.get("Host", "")
    secure = is_https_in_the_browser(request) or request.headers.get("X-Forwarded-Proto") == "https"
    address = _origin(f"{'https' if secure else 'http'}://{name}")
    return _answer(
        request,
        400,
        _("This server doesn't answer to the name “%(name)s”.") % {"name": Truncator(name).chars(100)},
        _suggest_public_url(address or "https://bears.example.org"),
        (_("If it isn't, have the proxy pass this header on unchanged:"), "Host"),
    )


def misreported_scheme(request: HttpRequest) -> HttpResponse:
    """Shown when a redirect to HTTPS would loop, because the browser is on HTTPS already."""
    address = _origin(f"https://{request.get_host()}")
    return _answer(
        request,
        400,
        _("Your browser uses HTTPS, but the proxy in front of this server doesn't say so."),
        (_("Have the proxy send this header:"), "X-Forwarded-Proto: https"),
        (_("Check that Bearpit was started with the address in your browser:"), f"--public-url {address}"),
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = _origin(request.headers.get("Origin", ""))
    is_forged = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if not origin or is_forged or origin == settings.PUBLIC_URL:
        return csrf.csrf_failure(request, reason)
    if origin.replace("http:", "https:", 1) == settings.PUBLIC_URL:  # so the browser kept no cookie
        cause = _("This server is set up for HTTPS, but your browser reached it by plain HTTP.")
    elif origin != _origin(f"{request.scheme}://{request.get_host()}"):
        cause = _("This server takes no forms from “%(address)s”.") % {"address": origin}
    else:
        return csrf.csrf_failure(request, reason)
    return _answer(request, 403, cause, _suggest_public_url(origin))


def _suggest_public_url(address: str) -> Remedy:
    return _("If that is the address in your browser, start Bearpit with:"), f"--public-url {address}"


def _origin(text: str) -> str:
    """Empty unless it is a plain address, since the host will paste it into a command."""
    try:
        return parse_public_url(text)
    except ArgumentTypeError:
        return ""


def _answer(request: HttpRequest, status: int, cause: str, *remedies: Remedy) -> HttpResponse:
    if "text/html" in request.headers.get("Accept", "") and not is_htmx(request):
        page = render_to_string("wrong_address.html", {"cause": cause, "remedies": remedies})
        response = HttpResponse(page, status=status)
    else:
        text = "\n".join([cause, *map(" ".join, remedies), ""])
        response = plain_text(text, status)
    add_never_cache_headers(response)
    return response
