from __future__ import annotations

from django.db import models

from vtt.dojo.models.members import Member, today
from vtt.rooms.models import new_key

SERIES_LENGTHS = (1, 3, 5)


class Challenges(models.QuerySet["Challenge"]):
    def standing(self) -> Challenges:
        """A challenge lapses at midnight, with the sharpness of whoever made it."""
        return self.filter(challenger__sharpness_day=today()).select_related(
            "challenger__species", "challenger__weapon", "opponent"
        )

    def involving(self, member: Member) -> Challenges:
        return self.filter(models.Q(challenger=member) | models.Q(opponent=member))


class Challenge(models.Model):
    """One fighter's consent. With no opponent it is open to anyone."""

    # Changes with the terms, so that nobody accepts what they have not seen.
    key = models.SlugField(max_length=32, unique=True, default=new_key, editable=False)
    challenger = models.OneToOneField(Member, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    parry_or_dodge = models.BooleanField(default=True)
    best_of = models.PositiveSmallIntegerField(default=1)

    objects = Challenges.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.key
