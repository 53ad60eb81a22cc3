"""Static files, from memory and compressed. A crowd asks for thousands at once, so Django isn't woken.

ServeStatic compresses only in a `collectstatic` step, and reads each file through a thread.
"""

import gzip
import hashlib
import mimetypes
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePath
from typing import Any

from csp.utils import build_policy
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders

Headers = list[tuple[bytes, bytes]]

# Windows reads its types from the registry, where a script may be down as plain text.
TEXT_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
OTHER_TYPES = {".png": "image/png", ".webp": "image/webp", ".woff2": "font/woff2"}
TAKES_GZIP = re.compile(rb"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


@dataclass(frozen=True)
class Asset:
    tag: bytes
    headers: Headers
    plain: bytes
    packed: bytes | None


def is_asset(scope: dict[str, Any]) -> bool:
    return scope["method"] in ("GET", "HEAD") and scope["path"] in _files()


async def send_asset(scope: dict[str, Any], send: Any) -> None:
    asset, asked = _asset(scope["path"]), dict(scope["headers"])
    status, headers, body = 200, asset.headers, asset.plain
    if asset.packed and TAKES_GZIP.search(asked.get(b"accept-encoding", b"")):
        headers, body = [*headers, (b"content-encoding", b"gzip")], asset.packed
    headers = [*headers, (b"content-length", b"%d" % len(body))]
    if asset.tag in asked.get(b"if-none-match", b""):
        status, body = 304, b""
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body if scope["method"] == "GET" else b""})


@cache
def _files() -> dict[str, Path]:
    """By address. Nothing in a request is ever made into a path."""
    files: dict[str, Path] = {}
    for finder in get_finders():
        for name, storage in finder.list([]):
            files.setdefault(settings.STATIC_URL + PurePath(name).as_posix(), Path(storage.path(name)))
    return files


@cache
def _asset(address: str) -> Asset:
    file = _files()[address]
    plain = file.read_bytes()
    tag = b'W/"%s"' % hashlib.sha256(plain).hexdigest()[:16].encode()
    text_type = TEXT_TYPES.get(file.suffix)
    other_type = OTHER_TYPES.get(file.suffix) or mimetypes.guess_type(file)[0] or "text/plain"
    headers = {
        "content-type": f"{text_type}; charset=utf-8" if text_type else other_type,
        "cache-control": "public, max-age=60",
        "vary": "Accept-Encoding",
        "etag": tag.decode(),
        "x-content-type-options": "nosniff",
        "referrer-policy": "same-origin",
    }
    if file.suffix not in (".css", ".js"):  # a browser ignores a policy on these, and a page loads dozens
        headers["content-security-policy"] = build_policy()
    packed = gzip.compress(plain, mtime=0) if text_type else None
    return Asset(tag, [(name.encode(), value.encode()) for name, value in headers.items()], plain, packed)
