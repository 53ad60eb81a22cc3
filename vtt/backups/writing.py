"""Makes a backup, as a stream or as a file."""

import errno
import hashlib
import os
import zipfile
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.utils import timezone

from rules.refusal import Refusal
from vtt import workshop
from vtt.backups import copying, format, reaching
from vtt.uploads import shelf
from vtt.zips import MB, Pipe

SCRATCH = ".bearpit-unfinished-"


@contextmanager
def scratch_in(folder: Path | None) -> Iterator[Path]:
    with TemporaryDirectory(prefix=SCRATCH, dir=folder, ignore_cleanup_errors=True) as scratch:
        yield Path(scratch)


def write(path: Path, overwrite: bool = False) -> None:
    """The file is private, and appears whole or not at all."""
    with scratch_in(path.parent) as scratch:
        draft = scratch / "draft"
        draft.touch(mode=0o600)
        with draft.open("wb") as file, closing(stream(scratch)) as pieces:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        if overwrite:
            draft.replace(path)
        else:
            _put_where_nothing_is(draft, path)
    with suppress(OSError):  # Windows opens no folders
        os.fsync(folder := os.open(path.parent, os.O_RDONLY))
        os.close(folder)


def stream(scratch: Path, beside_play: bool = False) -> Generator[bytes, None, None]:
    """The first piece is empty, and comes once the database is copied."""
    # Uploads are listed after the rows are copied, and none goes meanwhile, so each row finds its files.
    with shelf.untouched():
        made, database = timezone.now(), scratch / format.DATABASE
        _copy_database(database, beside_play)
        with copying.opened(database) as copy:
            migrations = copying.migrations_in(copy)
        with shelf.arranging():
            uploads = [name for name in shelf.names() if format.is_member(format.UPLOADS + name)]
        if len(uploads) > format.MOST_FILES:
            raise Refusal("too_many_files", "A backup holds %(most)s files at most.", most=format.MOST_FILES)
        manifest = format.Manifest(
            format=format.KIND, version=format.VERSION, made=made, migrations=migrations, files={}
        )
        yield b""
        yield from _zipped(_contents(database, uploads), manifest)


def _copy_database(target: Path, beside_play: bool) -> None:
    if connection.vendor == "sqlite":
        copying.from_sqlite(Path(connection.settings_dict["NAME"]), target)
        return
    parameters = reaching.parameters()
    if beside_play:  # every row passes through Python
        workshop.run(copying.from_postgresql, parameters, target)
    else:
        copying.from_postgresql(parameters, target)


def _contents(database: Path, uploads: list[str]) -> Iterator[tuple[str, IO[bytes]]]:
    yield format.DATABASE, database.open("rb")
    yield format.KEY, BytesIO(settings.SECRET_KEY.encode())
    for name in uploads:
        try:
            file = default_storage.open(name)
        except FileNotFoundError:  # a claim on a picture, given up since
            continue
        yield format.UPLOADS + name, file


def _zipped(contents: Iterator[tuple[str, IO[bytes]]], manifest: format.Manifest) -> Iterator[bytes]:
    pipe = Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        for name, file in contents:
            digest, entry = hashlib.sha256(), _entry(name, manifest)
            with file, archive.open(entry, "w", force_zip64=name == format.DATABASE) as member:
                while piece := file.read(MB):
                    digest.update(piece)
                    member.write(piece)
                    yield pipe.drain()
            manifest.files[name] = format.Member(size=entry.file_size, sha256=digest.hexdigest())
        archive.writestr(_entry(format.MANIFEST, manifest), manifest.model_dump_json(indent=1))
    yield pipe.drain()


def _entry(name: str, manifest: format.Manifest) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(name, manifest.made.timetuple()[:6])
    # Pictures are compressed already.
    entry.compress_type = zipfile.ZIP_STORED if name.startswith(format.UPLOADS) else zipfile.ZIP_DEFLATED
    return entry


def _put_where_nothing_is(draft: Path, path: Path) -> None:
    try:
        path.hardlink_to(draft)
    except OSError:  # it is taken, or the disk has no links, as on a memory stick
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST)) from None
        draft.rename(path)
