"""The settings that follow from the address that friends use."""

import os
from typing import Any
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from vtt.server.addresses import parse_public_url

VARIABLE = "BEARPIT_PUBLIC_URL"
A_YEAR = 365 * 24 * 60 * 60


def url() -> str:
    """Empty if there is none. Raises `ArgumentTypeError` if it is no address."""
    given = os.environ.get(VARIABLE, "").strip()
    return given and parse_public_url(given)


def host_names(public_url: str) -> list[str]:
    return [split_domain_port(urlsplit(public_url).netloc)[0]] if public_url else []


def security_settings(public_url: str) -> dict[str, Any]:
    trusted = {"CSRF_TRUSTED_ORIGINS": [public_url] if public_url else []}
    if not public_url.startswith("https:"):
        return trusted
    return trusted | {
        "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https"),
        # `vtt.core.middleware` lifts these two for somebody who comes by localhost or the LAN.
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
        "SECURE_HSTS_SECONDS": A_YEAR,
        "SECURE_HSTS_INCLUDE_SUBDOMAINS": True,
        "SILENCED_SYSTEM_CHECKS": [
            # Django's redirect to HTTPS can't spare localhost, so `vtt.core.middleware` does the redirecting.
            "security.W008",
            # Putting a domain on the browsers' preload list is hard to undo, and is its owner's decision.
            "security.W021",
        ],
    }
