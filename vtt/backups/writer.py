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
from vtt.backups import dump, format, postgresql, temp_files
from vtt.core import process_pool
from vtt.core.zips import MB, Pipe
from vtt.uploads import storage


def write(path: Path, overwrite: bool = False, beside_play: bool = False, comment: bytes = b"") -> None:
    """The file is private, and appears whole or not at all."""
    with closing(stream(path.parent, beside_play, comment)) as pieces:
        next(pieces)  # a draft that lay idle while the database was copied could be swept away
        with temp_files.draft_of(path, overwrite) as file:
            file.writelines(pieces)


def stream(folder: Path, beside_play: bool = False, comment: bytes = b"") -> Generator[bytes, None, None]:
    """The first piece is empty, and comes once the database is copied. `folder` needs room for that copy."""
    # Uploads are listed after the rows are copied, and none goes meanwhile, so each row finds its files.
    with storage.deletions_paused(), temp_files.new_file(folder) as (target, database):
        made = timezone.now()
        migrations = _copy_database(target, beside_play)
        with storage.files_lock():
            uploads = [name for name in storage.names() if format.is_member(format.UPLOADS + name)]
        if len(uploads) > format.MOST_FILES:
            raise Refusal("too_many_files", "A backup holds %(most)s files at most.", most=format.MOST_FILES)
        manifest = format.Manifest(
            format=format.KIND, version=format.VERSION, made=made, migrations=migrations, files={}
        )
        yield b""
        yield from _zipped(_contents(database, uploads), manifest, comment)


def _copy_database(target: Path, beside_play: bool) -> list[str]:
    if connection.vendor == "sqlite":
        return dump.from_sqlite(Path(connection.settings_dict["NAME"]), target)
    parameters = postgresql.parameters()
    if beside_play:  # every row passes through Python
        return process_pool.run(dump.from_postgresql, parameters, target)
    return dump.from_postgresql(parameters, target)


def _contents(database: IO[bytes], uploads: list[str]) -> Iterator[tuple[str, IO[bytes]]]:
    yield format.DATABASE, database
    yield format.KEY, BytesIO(settings.SECRET_KEY.encode())
    for name in uploads:
        try:
            file = default_storage.open(name)
        except FileNotFoundError:  # a claim on a picture, given up since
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
