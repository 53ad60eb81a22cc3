from __future__ import annotations

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from rules import limits
from rules.dojo.duel import Side
from rules.wording.bots import BOT_MARK
from vtt.dojo.models import Bout, Member
from vtt.rooms.models import Room


def round_name(rounds_left: int) -> str:
    named = {1: _("Final"), 2: _("Semi-final"), 3: _("Quarter-final")}
    return named.get(rounds_left) or _("Round of %(count)s") % {"count": 2**rounds_left}


class Tournaments(models.QuerySet["Tournament"]):
    def unfinished(self) -> Tournaments:
        return self.filter(status__in=[Tournament.Status.OPEN, Tournament.Status.RUNNING])

    def with_field(self) -> Tournaments:
        return self.select_related("room", "champion").annotate(
            field=models.Count("entrants"), bots=models.Count("entrants", models.Q(entrants__is_bot=True))
        )


class Tournament(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    room = models.OneToOneField(Room, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    organiser = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    parry_or_dodge = models.BooleanField(default=True)
    best_of = models.PositiveSmallIntegerField(default=1)
    status = models.CharField(max_length=12, choices=Status.choices, default=Status.OPEN, db_index=True)
    rounds = models.PositiveSmallIntegerField(default=0)
    champion = models.ForeignKey("Entrant", models.SET_NULL, null=True, related_name="+")
    made = models.DateTimeField(default=timezone.now)
    ended = models.DateTimeField(null=True)

    objects = Tournaments.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.room.key])


class Entrant(models.Model):
    """A member's consent to the tournament's terms. The bracket keeps the name and face they entered with."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    species = models.CharField(max_length=limits.NAME_LENGTH)
    is_bot = models.BooleanField()
    out = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "member"], name="one_entry_each")]

    def __str__(self) -> str:
        return f"{self.name} {BOT_MARK}" if self.is_bot else self.name


class Match(models.Model):
    """One place in the bracket. `first` takes the challenger's side in each of its duels."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    round = models.PositiveSmallIntegerField()
    position = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    second = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    starts = models.DateTimeField(null=True)  # while both are known, and they have yet to be called
    waits_until = models.DateTimeField(null=True)  # for somebody who couldn't be called then
    way = models.CharField(max_length=12, blank=True)  # blank until it is settled
    winning_side = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["round", "position"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "position"], name="one_match_per_place")
        ]

    def __str__(self) -> str:
        return round_name(self.tournament.rounds - self.round)

    @classmethod
    def of(cls, bout: Bout) -> Match | None:
        return cls.objects.filter(legs__bout=bout).select_related("tournament__room").first()

    @property
    def pair(self) -> dict[Side, Entrant]:
        """Whoever has reached it so far."""
        return {side: one for side, one in zip(Side, (self.first, self.second), strict=True) if one}

    @property
    def winner(self) -> Entrant | None:
        return None if self.winning_side is None else self.pair[Side(self.winning_side)]

    @property
    def bouts(self) -> list[Bout]:
        return [leg.bout for leg in self.legs.all()]


class Leg(models.Model):
    """One duel of a match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="legs")
    bout = models.OneToOneField(Bout, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.bout)
