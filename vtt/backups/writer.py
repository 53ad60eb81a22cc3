"""Makes a backup, as a stream or as a file."""

import hashlib
import zipfile
from collections.abc import Generator, Iterator
from contextlib import closing
from io import BytesIO
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.utils import timezone

from rules.refusal import Refusal
from vtt.backups import dump, format, live_db, temp_files
from vtt.core import process_pool
from vtt.core.zips import MB, Pipe
from vtt.uploads import storage


def write(path: Path, overwrite: bool = False, in_server: bool = False, comment: bytes = b"") -> None:
    """The file is private, and appears whole or not at all."""
    with closing(stream(path.parent, in_server, comment)) as pieces:
        next(pieces)  # copy the database first: an output file left idle that long could be swept
        with temp_files.atomic_write(path, overwrite) as file:
            file.writelines(pieces)


def stream(folder: Path, in_server: bool = False, comment: bytes = b"") -> Generator[bytes, None, None]:
    """The first piece is empty, and comes once the database is copied. `folder` needs room for that copy."""
    # Uploads are listed after the rows are copied, and none goes meanwhile, so each row finds its files.
    with storage.deletions_paused(), temp_files.new_file(folder) as (target, database):
        made = timezone.now()
        migrations = _copy_database(target, in_server)
        with storage.files_lock():
            uploads = [name for name in storage.names() if format.is_member(format.UPLOADS + name)]
        if len(uploads) > format.MOST_FILES:
            raise Refusal("too_many_files", "A backup holds %(most)s files at most.", most=format.MOST_FILES)
        manifest = format.Manifest(
            format=format.KIND, version=format.VERSION, made=made, migrations=migrations, files={}
        )
        yield b""
        yield from _zipped(_contents(database, uploads), manifest, comment)


def _copy_database(target: Path, in_server: bool) -> list[str]:
    if connection.vendor == "sqlite":
        return dump.from_sqlite(Path(connection.settings_dict["NAME"]), target)
    parameters = live_db.postgresql_parameters()
    if in_server:  # every row passes through Python, which would stall the server's own threads
        return process_pool.run(dump.from_postgresql, parameters, target)
    return dump.from_postgresql(parameters, target)


def _contents(database: IO[bytes], uploads: list[str]) -> Iterator[tuple[str, IO[bytes]]]:
    yield format.DATABASE, database
    yield format.KEY, BytesIO(settings.SECRET_KEY.encode())
    for name in uploads:
        try:
            file = default_storage.open(name)
        except FileNotFoundError:  # a map import's `claim` marker, removed since the listing
            continue
        yield format.UPLOADS + name, file


def _zipped(
    contents: Iterator[tuple[str, IO[bytes]]], manifest: format.Manifest, comment: bytes
) -> Iterator[bytes]:
    pipe = Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        archive.comment = comment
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
