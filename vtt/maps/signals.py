"""Keeps the maps' rooms and pictures in step with their rows."""

from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from vtt.campaigns.models import BinItem
from vtt.maps.importer import pictures
from vtt.maps.models import Map
from vtt.rooms.models import Room
from vtt.rooms.realtime.notifications import notify_room_changed


@receiver(post_save, sender=Map)
def _release_its_picture(instance: Map, created: bool, **kwargs: Any) -> None:
    if created and instance.picture:
        transaction.on_commit(lambda: pictures.release(instance.picture), robust=True)


@receiver(post_delete, sender=Map)
def _clear_up(instance: Map, **kwargs: Any) -> None:
    """However it went: by itself, or with its scene or campaign."""
    for room in Room.objects.filter(pk=instance.room_id):
        notify_room_changed(room.key)
        room.delete()
    transaction.on_commit(pictures.sweep, robust=True)


@receiver(post_delete, sender=BinItem)
def _sweep_after_the_bin(instance: BinItem, **kwargs: Any) -> None:
    if instance.pictures:
        transaction.on_commit(pictures.sweep, robust=True)
