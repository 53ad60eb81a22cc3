"""Uploaded pictures. Each is stored once, under the hash of its bytes, however many campaigns use it."""

import hashlib
from collections.abc import Collection

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import Model

from vtt.campaigns.images import LONGEST_SIDE, to_webp
from vtt.campaigns.models import BinItem, Campaign, Character, Handout, Kind, Scene
from vtt.core import process_pool
from vtt.core.cache import in_shared_cache
from vtt.uploads import storage
from vtt.uploads.store import check_free_space

TOKEN_SIDE = 384
CLAIM_SECONDS = 10 * 60
_UNWANTED = "unwanted/"

# Every model whose `picture` or `photo` names one of these, and the lookup from it to its campaign.
holders: dict[type[Model], str] = dict.fromkeys((Scene, Handout, Character, Kind), "campaign")
COLUMNS = ("picture", "photo")


def reencode(data: bytes, longest_side: int = LONGEST_SIDE) -> bytes:
    """Slow, and may raise a `Refusal`: call it outside any transaction."""
    check_free_space(len(data))
    return process_pool.run(to_webp, data, longest_side)


def reencode_token(data: bytes) -> bytes:
    return reencode(data, TOKEN_SIDE)


def keep(picture: bytes) -> str:
    """Store a re-encoded picture, and return its name."""
    name = f"{hashlib.sha256(picture).hexdigest()}.webp"
    if default_storage.exists(_path(name)):
        # Protect it from `delete_unused` until the row that will name it is saved.
        in_shared_cache(lambda cache: cache.set(_path(name), True, CLAIM_SECONDS))
    else:
        default_storage.save(_path(name), ContentFile(picture))
    return name


def used_by(campaign: Campaign) -> set[str]:
    rows = (model._base_manager.filter(**{way: campaign}) for model, way in holders.items())
    return {name for held in rows for name in held.values_list(_column(held.model), flat=True) if name}


def delete_unused(names: Collection[str]) -> None:
    """Delete those that no row names. Call it outside any transaction, since a rollback can't undo it."""
    with storage.deletion_lock() as allowed:
        noted = set(default_storage.listdir(_UNWANTED)[1] if default_storage.exists(_UNWANTED) else ())
        for name in {*names, *noted}:
            # A backup or a row that is about to be saved may need it, so it is noted for the next time.
            if not allowed or _is_claimed(name):
                default_storage.save(_UNWANTED + name, ContentFile(b""))
                continue
            try:
                if not _is_wanted(name):
                    default_storage.delete(_path(name))
            except PermissionError:  # Windows deletes no file that is being read
                default_storage.save(_UNWANTED + name, ContentFile(b""))
            else:
                default_storage.delete(_UNWANTED + name)


def _is_claimed(name: str) -> bool:
    return bool(in_shared_cache(lambda cache: cache.get(_path(name))))


def _is_wanted(name: str) -> bool:
    # In one query, since its row may be on the way into the bin or out of it.
    rows = [model._base_manager.filter(**{_column(model): name}).order_by().values("pk") for model in holders]
    binned = BinItem.objects.filter(pictures__contains=name).order_by().values("pk")
    return binned.union(*rows).exists()


def _column(model: type[Model]) -> str:
    return next(field.name for field in model._meta.concrete_fields if field.name in COLUMNS)


def read(name: str) -> bytes:
    with default_storage.open(_path(name)) as file:
        picture: bytes = file.read()
    return picture


def size(name: str) -> int | None:
    """None if the file has gone missing."""
    return default_storage.size(_path(name)) if default_storage.exists(_path(name)) else None


def _path(name: str) -> str:
    return f"pictures/{name}"
