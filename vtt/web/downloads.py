"""Files for the browser to save."""

import asyncio
from collections.abc import AsyncIterator, Generator, Iterator
from contextlib import suppress

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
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
