from __future__ import annotations

import math
from datetime import timedelta

from django.apps import apps
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from vtt.campaigns.models.campaign import Campaign
from vtt.rooms.models import Room

BIN_KEEPS = timedelta(days=30)
CAMPAIGN = "campaigns.campaign"
ACCOUNT = "accounts.person"
SEAT = "campaigns.seat"
NOUNS = {ACCOUNT: _("account"), SEAT: _("player's seat"), "maps.map": _("map")}


class BinItem(models.Model):
    """Something that was deleted, and can be brought back. See `vtt.campaigns.bin`."""

    # The room is the item's lock, and holds its purge deadline. A campaign uses its table's room.
    room = models.OneToOneField(Room, models.CASCADE, related_name="bin_item")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="bin_items")
    model = models.CharField(max_length=40)
    row_id = models.PositiveBigIntegerField()
    name = models.TextField()
    deleted = models.DateTimeField(default=timezone.now)
    contents = models.JSONField(default=dict)
    pictures = models.TextField(blank=True)  # the names of its rows' pictures, separated by spaces
    purging = models.BooleanField(default=False)  # too late to bring it back

    class Meta:
        ordering = ["-deleted"]

    def __str__(self) -> str:
        return self.name

    @property
    def noun(self) -> str:
        return str(NOUNS.get(self.model) or apps.get_model(self.model)._meta.verbose_name)

    @property
    def days_left(self) -> int:
        """Part of a day counts as one."""
        return max(0, math.ceil((self.deleted + BIN_KEEPS - timezone.now()) / timedelta(days=1)))
