"""Downloads, plain text and dead-end pages."""

import unicodedata
from collections.abc import Iterator
from datetime import tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header


def download(pieces: Iterator[bytes], title: str, extension: str, content_type: str) -> StreamingHttpResponse:
    """Keep each piece small: a reader who stalls leaves the current one in memory."""
    name = f"{_slug(title) or 'bearpit'}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "no-store"}
    return StreamingHttpResponse(pieces, content_type=content_type, headers=headers)


def _slug(title: str) -> str:
    """Django's `slugify` drops combining marks, which are the vowels of many scripts."""
    letters = unicodedata.normalize("NFKC", title).lower().replace("-", " ")
    kept = (one for one in letters if one.isspace() or one == "_" or unicodedata.category(one)[0] in "LMN")
    return "-".join("".join(kept).split()).strip("_")


def readers_zone(request: HttpRequest) -> tzinfo:
    """For a file that gives times. A page's script adds `?zone=` to the link, and without it ours will do."""
    asked = request.GET.get("zone", "")
    return ZoneInfo(asked) if asked in _zones() else timezone.get_default_timezone()


_zones = cache(available_timezones)


def plain_text(text: str, status: int = 200) -> HttpResponse:
    """For a reason or a transcript. Whatever somebody typed into it is never read as markup."""
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")


def dead_end(request: HttpRequest, title: str, advice: str, status: int = 404) -> HttpResponse:
    """A page that says why the visitor can't go on, and what to do about it."""
    return render(request, "dead_end.html", {"title": title, "advice": advice}, status=status)


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers
