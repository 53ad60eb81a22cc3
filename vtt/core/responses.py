"""Files for the browser to save."""

import asyncio
from collections.abc import AsyncIterator, Generator, Iterator
from contextlib import suppress

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(pieces: Iterator[bytes], title: str, extension: str, content_type: str) -> StreamingHttpResponse:
    name = f"{slugify(title, allow_unicode=True) or 'bearpit'}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "no-store"}
    return StreamingHttpResponse(_one_by_one(pieces), content_type=content_type, headers=headers)


async def _one_by_one(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Django would gather a synchronous stream whole before sending any of it."""

    def following() -> bytes | None:
        return next(pieces, None)

    def close(_: object) -> None:
        if isinstance(pieces, Generator):
            with suppress(ValueError):  # it is still making a piece
                pieces.close()

    # If the reader leaves, Django only drops the stream, which may hold locks and files.
    if request := asyncio.current_task():
        request.add_done_callback(close)
    while (piece := await sync_to_async(following)()) is not None:
        yield piece


def plain_text(text: str, status: int = 200) -> HttpResponse:
    """For a reason or a transcript. Whatever somebody typed into it is never read as markup."""
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")


def dead_end(request: HttpRequest, title: str, advice: str, status: int = 404) -> HttpResponse:
    """A page that says why the visitor can't go on, and what to do about it."""
    return render(request, "dead_end.html", {"title": title, "advice": advice}, status=status)
