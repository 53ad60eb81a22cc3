"""What maps do when something happens to their campaign."""

from typing import Any

from django.dispatch import receiver

from vtt.campaigns import pictures
from vtt.campaigns.access import access_changed
from vtt.campaigns.models import Campaign
from vtt.maps.models import Map, Token
from vtt.rooms.realtime.notifications import notify_room_changed

pictures.holders[Token] = "map__scene__campaign"


@receiver(access_changed)
def look_at_the_desks_again(campaign: Campaign, **kwargs: Any) -> None:
    for key in Map.objects.filter(scene__campaign=campaign).values_list("room__key", flat=True):
        notify_room_changed(key)
