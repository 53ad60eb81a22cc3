from __future__ import annotations

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from vtt.campaigns.models import Campaign


class Switch(models.Model):
    """Whether strangers may start games. One row at most; with none, they may."""

    is_on = models.BooleanField(default=True)

    class Meta:
        verbose_name = verbose_name_plural = _("strangers' games")

    def __str__(self) -> str:
        return gettext("Strangers' games")

    @classmethod
    def allows_games(cls) -> bool:
        return not cls.objects.filter(is_on=False).exists()


class StrangersGame(models.Model):
    """While a campaign has this row it has no GM, counts towards the server's limit, and expires."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    # Who started it: the digest of their browser's token, until they start another, and their seat's key.
    browser = models.CharField(max_length=32, blank=True, db_index=True)
    starter = models.CharField(max_length=12)

    def __str__(self) -> str:
        return str(self.campaign)

    @property
    def has_friends(self) -> bool:
        return self.campaign.seats.exclude(key=self.starter).exists()
