"""Cheers come down the socket in batches, and only their totals are kept."""

from collections import Counter

from django.db.models import F

from rules.dojo.duel import Side
from vtt.dojo.crowd.models import Applause
from vtt.dojo.crowd.ringside import Ringside, fighters_in, tell_the_crowd
from vtt.dojo.crowd.tv import Tv
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout
from vtt.rooms.realtime.ephemeral import Data, Relay, ephemeral
from vtt.rooms.viewers import Viewer

EVERY_SECONDS = 0.5


def cheers_for(bout: Bout) -> Counter[int]:
    return Counter(dict(Applause.objects.filter(bout=bout).values_list("side", "cheers")))


def cheer(room_type: Ringside, batch: list[tuple[Viewer, Data]]) -> list[Relay]:
    bout = room_type.bout
    if bout is None or bout.duel.over:
        return []
    fighters = fighters_in(bout)
    sides = [
        data.get("side")
        for viewer, data in batch
        if viewer.id not in fighters and data.get("duel") == bout.room.key
    ]
    for side in Side:
        if count := sides.count(side):
            total, _ = Applause.objects.get_or_create(bout=bout, side=side)
            Applause.objects.filter(pk=total.pk).update(cheers=F("cheers") + count)
    if sides:
        tell_the_crowd(bout)
    return []


ephemeral(Mat, "cheer", EVERY_SECONDS)(cheer)
ephemeral(Tv, "cheer", EVERY_SECONDS)(cheer)
