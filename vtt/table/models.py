from django.db import models

from vtt.campaigns.models import Campaign
from vtt.rooms.models import new_key


class Step(models.Model):
    """One action that can still be undone. A table's steps are a ring: the newest overwrites the oldest."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="steps", db_index=False)
    slot = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=12, default=new_key)  # the prompt of its undo button
    changes = models.JSONField()  # see `undo.journal`
    # Its entries in the log, and the code and arguments of the one that says what it was.
    first_entry = models.PositiveBigIntegerField()
    entry_count = models.PositiveIntegerField()
    title = models.JSONField()
    # Whether the roll before it may be overruled again, once it is undone.
    overrulable = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "slot"], name="one_step_per_slot")]

    def __str__(self) -> str:
        return self.key


class AutoGm(models.Model):
    """While a campaign has this row, the referee runs it. `state` is an `auto_gm.state.Memory`."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="auto_gm")
    state = models.JSONField(default=dict)

    def __str__(self) -> str:
        return str(self.campaign)
