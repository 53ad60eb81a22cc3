"""A character's uploaded picture, which takes the place of their drawn portrait. `pictures` stores it."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse

from vtt.campaigns import deleted_rows, pictures
from vtt.campaigns.images import MOST_MEGAPIXELS, to_square
from vtt.campaigns.models import BinItem, Character, Kind
from vtt.core import process_pool
from vtt.figures.addresses import face_url
from vtt.uploads.store import check_free_space


def reencode(data: bytes, most_megapixels: int = MOST_MEGAPIXELS) -> bytes:
    """Slow, and may raise a `Refusal`: call it outside any transaction."""
    check_free_space(len(data))
    return process_pool.run(to_square, data, pictures.TOKEN_SIDE, most_megapixels)


def address(room_key: str, name: str) -> str:
    """It names no character, so a crowd of one kind is one download."""
    return reverse("photo", args=[room_key, name])


def face(row: Character | Kind, room_key: str) -> str:
    """The address of their uploaded picture, or else of their drawn one."""
    photo, name = (row.shown_photo, row.name) if isinstance(row, Character) else (row.photo, "")
    return address(room_key, photo) if photo else face_url(row.picture, name)


def showing(cast: QuerySet[Character], name: str) -> QuerySet[Character]:
    """Those whose `shown_photo` this is."""
    return cast.filter(Q(photo=name) | Q(photo="", kind__photo=name))


def replace(row: Character | Kind, name: str, by: str = "") -> None:
    """No name removes it. `by` is the viewer id of a player who uploaded it. Lock the table first."""
    former, row.photo = row.photo, name
    if isinstance(row, Character):
        row.photo_by = by if name else ""
    row.save(update_fields=["photo", "photo_by"] if isinstance(row, Character) else ["photo"])
    _delete_later({former} - {name, ""})


def erase_uploads_of(player: str) -> None:
    """From every agent that they played, from the GM's copies of those, and from the bin."""
    theirs = Character.objects.filter(photo_by=player)
    names = set(theirs.values_list("photo", flat=True))
    theirs.update(photo="", photo_by="")
    for item in BinItem.objects.filter(model__in=["campaigns.agent", "campaigns.character"]).exclude(
        pictures=""
    ):
        for fields in (row["fields"] for row in item.contents["rows"]):
            if fields.get("photo_by") == player:
                names.add(fields["photo"])
                fields.update(photo="", photo_by="")
                item.pictures = deleted_rows.pictures_in(item.contents)
                item.save(update_fields=["contents", "pictures"])
    _delete_later(names)


def _delete_later(names: set[str]) -> None:
    if names:
        transaction.on_commit(lambda: pictures.delete_unused(names), robust=True)
