"""Downloads, plain text and dead-end pages."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(pieces: Iterator[bytes], title: str, extension: str, content_type: str) -> StreamingHttpResponse:
    """Keep each piece small: a reader who stalls leaves the current one in memory."""
    name = f"{slugify(title, allow_unicode=True) or 'bearpit'}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "no-store"}
    return StreamingHttpResponse(pieces, content_type=content_type, headers=headers)


def plain_text(text: str, status: int = 200) -> HttpResponse:
    """For a reason or a transcript. Whatever somebody typed into it is never read as markup."""
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")


def dead_end(request: HttpRequest, title: str, advice: str, status: int = 404) -> HttpResponse:
    """A page that says why the visitor can't go on, and what to do about it."""
    return render(request, "dead_end.html", {"title": title, "advice": advice}, status=status)


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers
