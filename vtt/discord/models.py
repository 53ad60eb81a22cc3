from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from vtt.campaigns.models import Campaign


class Trouble(models.TextChoices):
    UNREACHABLE = "unreachable", _("The server can't reach Discord. It will keep trying.")
    FAILING = "failing", _("Discord answers with an error. The server will keep trying.")
    LIMITED = "limited", _("Discord has asked for a pause. The rolls will follow.")
    REJECTED = (
        "rejected",
        _("Discord turned down the last message. A forum channel needs a thread_id in the address."),
    )
    GONE = "gone", _("Discord doesn't know this webhook. It was deleted, or its address was miscopied.")
    FORBIDDEN = "forbidden", _("Discord forbids this post. The thread may be locked, or this server blocked.")
    FOREIGN = "foreign", _("The stored address isn't one of Discord's webhooks.")
    ORPHANED = "orphaned", _("The GM who connected it no longer runs this campaign.")


class Webhook(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    address = models.CharField(max_length=255, blank=True)  # a secret, and forgotten once posting stops
    set_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    language = models.CharField(max_length=16)
    read_up_to = models.PositiveBigIntegerField()  # the last public log entry that was dealt with
    test_due = models.BooleanField(default=True)
    not_before = models.DateTimeField(default=timezone.now)  # when Discord may next be called
    held_until = models.DateTimeField(default=timezone.now)  # a lease, taken by the process that is posting
    failures = models.PositiveIntegerField(default=0)  # in a row
    trouble = models.CharField(max_length=16, choices=Trouble.choices, blank=True)
    last_posted = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"webhook of campaign {self.campaign_id}"

    @property
    def stopped(self) -> bool:
        return not self.address
