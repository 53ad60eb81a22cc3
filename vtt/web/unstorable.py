"""Turns away requests that carry what PostgreSQL can't store, and no browser sends.

A form refuses a NUL in its own fields, where it can name the field and keep what was typed.
"""

import codecs
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from vtt.web.plain import plain_text


class _NulPosted(Exception):
    pass


def posted(request: HttpRequest, name: str) -> str:
    """A field that goes into a query without passing through a form."""
    value = request.POST.get(name, "")
    if "\0" in value:
        raise _NulPosted
    return value


class RefuseUnstorable(MiddlewareMixin):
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


async def refuse_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})
