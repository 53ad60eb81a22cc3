"""Addresses that let in whoever has them, and so must stay out of logs and referrers."""

import re

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

_SLASH = "(?:/|%2F)"
_LINK = re.compile(
    rf"({_SLASH}(?:welcome|new-password|join|seat|watch){_SLASH}+|(?:[?&]|%3F|%26)pass(?:=|%3D)"
    r"|/webhooks/[0-9]+/)[\w-]+",
    re.IGNORECASE,
)
API_TOKEN_PREFIX = "bearpit_"
_API_TOKEN = re.compile(rf"({API_TOKEN_PREFIX})[0-9a-f]{{16,}}")
# PostgreSQL quotes the row that broke a constraint, with any token that is in it.
_QUOTED_ROW = re.compile(r"(DETAIL: +(?:Key \(.*?\)=|Failing row contains )).*")


def without_tokens(text: str) -> str:
    for secret in (_LINK, _API_TOKEN, _QUOTED_ROW):
        text = secret.sub(r"\1[secret]", text)
    return text


class NoTokenInReferrers(MiddlewareMixin):
    """Or a page at such an address would name it in every request for a picture or a stylesheet."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if _LINK.search(request.get_full_path()):
            # With no-referrer, a browser would give the page's own forms the origin "null".
            response["Referrer-Policy"] = "strict-origin"
            response["Cache-Control"] = "no-store"
        return response
