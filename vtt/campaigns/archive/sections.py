"""How an app such as `maps` adds its files to an archive, under `sections/NAME/`, and its rows to a copy."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from vtt.campaigns.archive.format import Document
from vtt.campaigns.archive.sources import Source
from vtt.campaigns.models import Campaign, Scene


@dataclass(frozen=True)
class Imported:
    """The rows that a document's parts became, in its order. The campaign may have others."""

    scenes: list[Scene]
    cast: dict[str, list[int]]  # the numbers of the rows of each "agent", "bear" and "person"


Writer = Callable[[Imported], None]  # called in the transaction that makes them


@dataclass(frozen=True)
class Section:
    # The files of a campaign that is being exported. It reads the database at once, and may refuse.
    pack: Callable[[Campaign], Source]
    # Checks the files, and may be slow or refuse. On exit it deletes whatever wasn't saved.
    unpack: Callable[[Source, Document], AbstractContextManager[Writer]]
    # For an adventure's files, which are trusted. It must be quick.
    unpack_shipped: Callable[[Source, Document], Writer]
    # Reads what the app has for a scene. What it returns gives the same to a copy of the scene.
    copier: Callable[[Scene], Callable[[Scene], None]]


registered: dict[str, Section] = {}
