"""Who has which handout. One that is shown, and has readers, is for those seats alone."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from vtt.campaigns.models import Handout, Seat
from vtt.rooms.viewers import Viewer
from vtt.table.state import Player


def may_read(viewer: Viewer, handout: Handout) -> bool:
    """For a player or an onlooker. A removed seat stays among the readers, or the handout would be public."""
    return handout.shown and (not handout.readers or viewer.id in map(Seat.viewer_id_of, handout.readers))


def edition_of(row: Handout) -> int:
    return zlib.crc32(repr((row.title, row.text, row.picture, row.picture_description)).encode())


@dataclass(frozen=True)
class Shown:
    """A handout as its readers' pages know it. It doesn't say who else has it."""

    key: str
    title: str
    private: bool
    edition: int  # changes with its contents, so that an open one can follow


@dataclass(frozen=True)
class Offered:
    """A handout in the GM's script."""

    key: str
    title: str
    shown: bool
    private: bool
    readers: tuple[Player, ...]  # of a private one
    others: tuple[Player, ...]  # whom it can still be slipped to
    edition: int

    @classmethod
    def of(cls, row: Handout, players: Sequence[Player]) -> Self:
        ids = set(map(Seat.viewer_id_of, row.readers)) if row.shown else set()
        readers = tuple(one for one in players if one.viewer_id in ids)
        others = tuple(one for one in players if one not in readers) if ids or not row.shown else ()
        return cls(row.key, row.title, row.shown, bool(ids), readers, others, edition_of(row))


def shown_to(viewer: Viewer, handouts: Iterable[Offered]) -> tuple[Shown, ...]:
    return tuple(
        Shown(one.key, one.title, one.private, one.edition)
        for one in handouts
        if not one.private
        or viewer.audience.sees_secrets
        or any(reader.viewer_id == viewer.id for reader in one.readers)
    )
