"""Maps' pictures in storage. Each is kept once, under the hash of its re-encoded file.

A picture's folder holds its tiles; that file; its size and any backing, written last to mark the folder as
complete; an `of-HASH` for each upload that it was made from; and a claim, which stops `sweep` until a map
uses it.
"""

import hashlib
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone
from PIL import Image

from vtt.campaigns.models import BinItem
from vtt.core import process_pool
from vtt.maps import tiles
from vtt.maps.importer.tiling import WHOLE, Picture, check_size, cut_into
from vtt.maps.models import Map
from vtt.uploads import storage
from vtt.uploads.store import check_free_space

CLAIM_LASTS = timedelta(hours=1)
_SIZE, _CLAIM = "size", "claim"
_NAME = re.compile(r"[0-9a-f]{64}")
_shipped_lock = threading.Lock()


def take_picture(source: Path | bytes) -> Picture:
    """Slow, and may raise a `Refusal`: call it outside any transaction. If no map gets it, `release` it."""
    check_size(len(source) if isinstance(source, bytes) else source.stat().st_size)
    digest = _digest(source)
    with storage.files_lock():
        if known := _made_from(digest):
            _write(_path(known.name, _CLAIM), b"")
            return known
    with TemporaryDirectory(prefix="bearpit-map-") as scratch:
        folder = Path(scratch)
        if isinstance(source, bytes):
            (folder / "source").write_bytes(source)
            source = folder / "source"
        picture = process_pool.run(cut_into, folder, source)
        check_free_space(sum(file.stat().st_size for file in folder.iterdir()))
        with storage.files_lock():
            if not _stored(picture.name):
                _store(picture, folder)
            _write(_path(picture.name, _CLAIM), b"")
            _write(_path(picture.name, f"of-{digest}"), b"")
    return picture


def keep_shipped(data: bytes) -> str:
    """Store an adventure's picture once, and return its name. `sweep` deletes only names that are a hash."""
    name = f"shipped-{hashlib.sha256(data).hexdigest()[:32]}"
    with _shipped_lock:
        if whole_size(name) != len(data):
            for level, x, y, tile in tiles.cut(Image.open(BytesIO(data))):
                _write(tiles.path(name, level, x, y), tile)
            _write(_path(name, WHOLE), data)  # last: it marks the folder as complete
    return name


def whole_picture(name: str) -> Iterator[bytes]:
    """A WebP or, if it is very large, a JPEG. Raises `FileNotFoundError` if it has gone missing."""
    with default_storage.open(_path(name, WHOLE)) as file:
        yield from file.chunks(2**20)


def whole_size(name: str) -> int | None:
    """In bytes. None if the file has gone missing."""
    return default_storage.size(_path(name, WHOLE)) if default_storage.exists(_path(name, WHOLE)) else None


def release(name: str) -> None:
    """Give up the claim that taking a picture made. From then on it lasts as long as a map has it."""
    if _NAME.fullmatch(name):
        default_storage.delete(_path(name, _CLAIM))
    sweep()


def sweep() -> None:
    """Delete the pictures that no map has, in the bin or out. Call it outside any transaction."""
    with storage.deletion_lock() as allowed:
        if not allowed:
            return
        # Claims are read first: one is given up only after its map is saved.
        unclaimed = {name for name in _names() if not _is_claimed(name)}
        # In one query, since a map may be on its way into the bin or out of it.
        held = Map.objects.values_list("picture").union(BinItem.objects.order_by().values_list("pictures"))
        for name in unclaimed - {name for (names,) in held for name in names.split()}:
            _delete(name)


def _digest(source: Path | bytes) -> str:
    if isinstance(source, bytes):
        return hashlib.sha256(source).hexdigest()
    with source.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _made_from(digest: str) -> Picture | None:
    made = (name for name in _names() if default_storage.exists(_path(name, f"of-{digest}")))
    return _stored(digest) or _stored(next(made, digest))


def _stored(name: str) -> Picture | None:
    try:
        with default_storage.open(_path(name, _SIZE)) as file:
            width, height, *backing = file.read().decode().split()
    except (FileNotFoundError, ValueError):
        return None
    return Picture(name, int(width), int(height), *backing)


def _store(picture: Picture, folder: Path) -> None:
    pyramid = tiles.Pyramid(picture.width, picture.height)
    try:
        _write(_path(picture.name, _CLAIM), b"")
        for level in range(pyramid.top + 1):
            for x, y in pyramid.places(level):
                _write(tiles.path(picture.name, level, x, y), (folder / f"{level}-{x}-{y}").read_bytes())
        _write(_path(picture.name, WHOLE), (folder / WHOLE).read_bytes())
        _write(_path(picture.name, _SIZE), f"{picture.width} {picture.height} {picture.backing}".encode())
    except BaseException:
        _delete(picture.name)
        raise


def _is_claimed(name: str) -> bool:
    try:
        return timezone.now() - default_storage.get_modified_time(_path(name, _CLAIM)) < CLAIM_LASTS
    except FileNotFoundError:
        return False


def _delete(name: str) -> None:
    with suppress(OSError):  # gone already or, on Windows, still open: a later sweep deletes it
        default_storage.delete(_path(name, _SIZE))
        for file in default_storage.listdir(_path(name, ""))[1]:
            default_storage.delete(_path(name, file))
        default_storage.delete(_path(name, ""))


def _names() -> list[str]:
    folders = default_storage.listdir("maps")[0] if default_storage.exists("maps") else []
    return [name for name in folders if _NAME.fullmatch(name)]


def _path(name: str, file: str) -> str:
    return f"maps/{name}/{file}"


def _write(path: str, data: bytes) -> None:
    default_storage.save(path, ContentFile(data))
