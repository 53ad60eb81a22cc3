"""A link that a GM issues to a seat, without the GM learning what is written or whispered there.

The seat's own token is never shown to a GM: whoever opens the issued link is given a new one. Each time the
seat changes hands, its notes and whispers are sealed under the token that held it. A browser gets back what
was sealed under a token of its own. The first holder, who came before any GM's link, gets back everything.
"""

from collections.abc import Collection
from typing import TypedDict

from django.utils.translation import gettext_noop

from rules.wording.lines import tells_plainly
from vtt.accounts.models import new_token
from vtt.accounts.visitors import digest
from vtt.campaigns.models import Seat
from vtt.rooms.models import new_key
from vtt.rooms.writes import Write

tells_plainly("table.link_issued", gettext_noop("The GM issues a new link to this seat: %(name)s."), "ruling")
tells_plainly(
    "table.link_opened", gettext_noop("Another browser takes this seat by the GM's link: %(name)s."), "ruling"
)


class Sealed(TypedDict):
    holder: str  # the digest of a token
    notes: str
    reader: str  # of its whispers


def issue(seat: Seat, write: Write) -> None:
    _seal(seat, write)
    seat.token = seat.issued = new_token()
    seat.save()
    write.log("table.link_issued", name=seat.name)


def renew(seat: Seat) -> None:
    """The player's own doing, so nothing is sealed."""
    seat.token, seat.issued = new_token(), None
    seat.save(update_fields=["token", "issued"])


def has_key(seat: Seat, held: Collection[str]) -> bool:
    """`held`, here and below, are the digests of the tokens that a browser has or has had."""
    return not seat.is_vacant and digest(seat.token) in held


def sealed_for(seat: Seat, held: Collection[str]) -> list[Sealed]:
    own = [one for one in seat.sealed if one["holder"] in held]
    return list(seat.sealed) if own and own[0] is seat.sealed[0] else own


def take_over(seat: Seat, write: Write, held: Collection[str]) -> None:
    """Every other browser is shown out, since a GM may be at one of them."""
    if not has_key(seat, held):
        if not seat.is_vacant:
            _seal(seat, write)
        if seat.sealed[0]["holder"] not in held:
            write.log("table.link_opened", name=seat.name)
    opened = sealed_for(seat, held)
    _move_whispers(write, [one["reader"] for one in opened], seat.viewer_id)
    seat.notes = "\n\n".join(filter(None, [*(one["notes"] for one in opened), seat.notes]))
    seat.sealed = [one for one in seat.sealed if one not in opened]
    seat.token = new_token()
    seat.save()


def _seal(seat: Seat, write: Write) -> None:
    if seat.notes or write.room.private_counts.get(seat.viewer_id) or not seat.sealed:
        reader = f"{seat.viewer_id}/{new_key()}"
        _move_whispers(write, [seat.viewer_id], reader)
        seat.sealed = [*seat.sealed, Sealed(holder=digest(seat.token), notes=seat.notes, reader=reader)]
        seat.notes = ""


def _move_whispers(write: Write, readers: Collection[str], to: str) -> None:
    """They are numbered afresh, with no gaps, so no page of any of these readers may stay open."""
    room = write.room
    moving = room.private_entries.filter(reader__in=[*readers, to]).order_by("pk")
    entries = list(moving)
    moving.delete()
    for number, entry in enumerate(entries, 1):
        entry.reader, entry.number = to, number
    room.private_entries.bulk_create(entries)
    counts = {reader: count for reader, count in room.private_counts.items() if reader not in (*readers, to)}
    room.private_counts = counts | ({to: len(entries)} if entries else {})
    room.save(update_fields=["private_counts"])
