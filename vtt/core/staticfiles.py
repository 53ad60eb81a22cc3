"""Static files, by ServeStatic, with no `collectstatic` step.

STATIC_URL holds one version for all the files, so a module's relative imports and a style sheet's `url()`s
are versioned without being rewritten.
"""

import gzip
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

import django
from csp.utils import build_policy
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from servestatic import ServeStaticASGI
from servestatic.utils import parse_accept_encoding

PREFIX = re.compile(r"^/static/([0-9a-f]{8}/)?")


def version(folder: Path) -> str:
    """Changes with any file in `folder`, and with Django, which brings the admin's files."""
    digest = hashlib.sha256(django.__version__.encode())
    for file in sorted(filter(Path.is_file, folder.rglob("*")), key=Path.as_posix):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:8]


def is_asset(scope: dict[str, Any]) -> bool:
    return scope["path"].startswith("/static/") and _current(scope["path"]) in _server().files


async def send_asset(scope: dict[str, Any], send: Any) -> None:
    events: list[Any] = []

    async def collect(event: Any) -> None:
        events.append(event)

    # With `pathsend`, ServeStatic only names the file. Otherwise it would start a thread for each request.
    path = _current(scope["path"])
    await _server()(scope | {"path": path, "extensions": {"http.response.pathsend": {}}}, None, collect)
    start, *body = events
    headers = dict(start["headers"])
    headers.pop(b"last-modified", None)  # the ETag does its job, and a first load counts every byte
    if path != scope["path"]:  # such as from a page that stayed open through an upgrade
        headers[b"cache-control"] = b"no-cache"
    if file := body[0].get("path"):
        content, packed = _contents(file)
        accepted = parse_accept_encoding(
            dict(scope["headers"]).get(b"accept-encoding", b"").decode("latin-1")
        )
        if "gzip" in accepted and len(packed) < len(content):
            content, headers[b"content-encoding"] = packed, b"gzip"
        headers[b"content-length"] = b"%d" % len(content)
        body = [{"type": "http.response.body", "body": content}]
    for event in (start | {"headers": list(headers.items())}, *body):
        await send(event)


def _current(path: str) -> str:
    return PREFIX.sub(settings.STATIC_URL, path)


@cache
def _server() -> Any:
    server = ServeStaticASGI(
        None,
        allow_all_origins=False,
        allow_unsafe_symlinks=True,  # some installers link a package's files to their cache
        mimetypes={"license": "text/plain"},
        immutable_file_test=lambda path, url: True,
        add_headers_function=_add_headers,
    )
    for finder in get_finders():
        for storage in finder.storages.values():  # type: ignore[attr-defined]
            server.add_files(storage.location, settings.STATIC_URL)
    return server


def _add_headers(headers: Headers, path: str, url: str) -> None:
    headers["Vary"] = "Accept-Encoding"
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "same-origin"
    if not url.endswith((".css", ".js")):  # a browser ignores a policy on these, and a page loads dozens
        headers["Content-Security-Policy"] = build_policy()


@cache
def _contents(file: str) -> tuple[bytes, bytes]:
    """Plain and gzipped. ServeStatic itself compresses only in `collectstatic`."""
    content = Path(file).read_bytes()
    return content, gzip.compress(content, mtime=0)
