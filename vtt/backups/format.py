"""A backup is a zip of an SQLite database, the secret key, the uploads, and a manifest of them all."""

import re
from typing import Final, Literal

from pydantic import AwareDatetime, BaseModel, NonNegativeInt

KIND: Final = "bearpit-backup"
VERSION = 1
EXTENSION = "backup"  # not zip, which some browsers unpack unasked
MANIFEST, DATABASE, KEY, UPLOADS = "manifest.json", "database.sqlite3", "secret_key", "uploads/"
MOST_FILES = 500_000
MOST_KEY_BYTES = 1024

# No path segment starts with a dot, or has a backslash, a colon or a control character.
_UPLOAD = re.compile(r"uploads(/[^./\\:\x00-\x1f\ud800-\udfff][^/\\:\x00-\x1f\ud800-\udfff]{0,199}){1,8}")


class Member(BaseModel):
    size: NonNegativeInt
    sha256: str


class ManifestHeader(BaseModel):
    """What every version's manifest has."""

    format: Literal["bearpit-backup"]
    version: int


class Manifest(ManifestHeader):
    made: AwareDatetime
    migrations: list[str]
    files: dict[str, Member]

    @property
    def uploads(self) -> list[str]:
        """By their names in storage."""
        return [name.removeprefix(UPLOADS) for name in self.files if name.startswith(UPLOADS)]


def is_member(name: str) -> bool:
    return name in (DATABASE, KEY) or bool(_UPLOAD.fullmatch(name))
