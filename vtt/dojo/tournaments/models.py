from __future__ import annotations

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from rules import limits
from rules.dojo.duel import Side
from rules.wording.bots import BOT_MARK
from vtt.dojo.crowd.models import Pundit
from vtt.dojo.models import Bout, Member, WithTerms
from vtt.rooms.models import Room

STANDINGS = "standings"


def round_name(is_king: bool, number: int, rounds: int) -> str:
    if is_king:
        return _("Bout %(number)s") % {"number": number + 1}
    rounds_left = rounds - number
    named = {1: _("Final"), 2: _("Semi-final"), 3: _("Quarter-final")}
    return named.get(rounds_left) or _("Round of %(count)s") % {"count": 2**rounds_left}


class Tournaments(models.QuerySet["Tournament"]):
    def unfinished(self) -> Tournaments:
        return self.filter(status__in=[Tournament.Status.OPEN, Tournament.Status.RUNNING])

    def with_field(self) -> Tournaments:
        return self.select_related("room", "champion").annotate(
            field=models.Count("entrants"), bots=models.Count("entrants", models.Q(entrants__is_bot=True))
        )


class Tournament(WithTerms):
    """An evening's event, in either format."""

    class Format(models.TextChoices):
        KNOCKOUT = "knockout"
        KING = "king"

    class Status(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    room = models.OneToOneField(Room, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    organiser = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    format = models.CharField(max_length=12, choices=Format.choices, default=Format.KNOCKOUT)
    minutes = models.PositiveSmallIntegerField(default=30)  # that a king of the mat lasts
    status = models.CharField(max_length=12, choices=Status.choices, default=Status.OPEN, db_index=True)
    rounds = models.PositiveSmallIntegerField(default=0)
    champion = models.ForeignKey("Entrant", models.SET_NULL, null=True, related_name="+")
    made = models.DateTimeField(default=timezone.now)
    ended = models.DateTimeField(null=True)

    starts_at = models.DateTimeField(null=True)  # by itself
    ends_at = models.DateTimeField(null=True)  # a king of the mat calls no bout after this
    one_at_a_time = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    # The director's choice: a match's id, or `STANDINGS`.
    on_air = models.CharField(max_length=20, blank=True)
    showing = models.ForeignKey(Bout, models.SET_NULL, null=True, related_name="+")

    objects = Tournaments.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.room.key])

    def admit(self, member: Member) -> Entrant:
        """Somebody who comes back to a king of the mat keeps their best streak, and goes to the back."""
        now = {"name": member.name, "species": member.species.name, "is_bot": member.is_bot}
        return self.entrants.update_or_create(
            member=member, defaults=now | {"out": False, "queued_at": timezone.now()}
        )[0]

    @property
    def is_king(self) -> bool:
        return self.format == self.Format.KING

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING


class Entrants(models.QuerySet["Entrant"]):
    def still_in(self) -> Entrants:
        return self.filter(out=False, tournament__ended=None)


class Entrant(models.Model):
    """A member's consent to the tournament's terms. The bracket keeps the name and face they entered with."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    species = models.CharField(max_length=limits.NAME_LENGTH)
    is_bot = models.BooleanField()
    out = models.BooleanField(default=False)  # in a king of the mat, until they join the queue again
    barred = models.BooleanField(default=False)  # by the organiser

    queued_at = models.DateTimeField(default=timezone.now)
    streak = models.PositiveSmallIntegerField(default=0)
    best_streak = models.PositiveSmallIntegerField(default=0)
    # The round, so that the first to set it keeps the lead.
    best_in = models.PositiveSmallIntegerField(default=0)

    objects = Entrants.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "member"], name="one_entry_each")]

    def __str__(self) -> str:
        return f"{self.name} {BOT_MARK}" if self.is_bot else self.name

    def put_out(self) -> None:
        self.out, self.streak = True, 0
        self.save()


class Matches(models.QuerySet["Match"]):
    def called(self) -> Matches:
        """Those that are counting down, or waiting for a fighter."""
        return self.filter(starts__isnull=False, tournament__status=Tournament.Status.RUNNING)


class Match(models.Model):
    """One place in the bracket, or one round of a king of the mat.

    `first` takes the challenger's side in each of its duels.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    round = models.PositiveSmallIntegerField()
    position = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    second = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    starts = models.DateTimeField(null=True)  # from when it is called until its duel opens
    waits_until = models.DateTimeField(null=True)  # for somebody who wasn't free then
    way = models.CharField(max_length=12, blank=True)  # blank until it is settled
    winning_side = models.PositiveSmallIntegerField(null=True)

    objects = Matches.as_manager()

    class Meta:
        ordering = ["round", "position"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "position"], name="one_match_per_place")
        ]

    def __str__(self) -> str:
        return round_name(self.tournament.is_king, self.round, self.tournament.rounds)

    @classmethod
    def of(cls, bout: Bout) -> Match | None:
        return cls.objects.filter(legs__bout=bout).select_related("tournament__room").first()

    @property
    def pair(self) -> dict[Side, Entrant]:
        """Whoever has reached it so far."""
        return {side: one for side, one in zip(Side, (self.first, self.second), strict=True) if one}

    @property
    def members(self) -> list[Member]:
        return [one.member for one in self.pair.values() if one.member]

    @property
    def winner(self) -> Entrant | None:
        return None if self.winning_side is None else self.pair[Side(self.winning_side)]

    @property
    def bouts(self) -> list[Bout]:
        return [leg.bout for leg in self.legs.all()]

    @property
    def is_on_the_mat(self) -> bool:
        return bool(self.bouts) and not (self.way or self.starts)

    @property
    def is_ready(self) -> bool:
        """To be called."""
        return len(self.pair) == len(Side) and not (self.way or self.starts or self.bouts)


class Leg(models.Model):
    """One duel of a match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="legs")
    bout = models.OneToOneField(Bout, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.bout)


class Pick(models.Model):
    """Somebody's pick for champion."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="picks")
    pundit = models.ForeignKey(Pundit, models.CASCADE, related_name="+")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    worth = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "pundit"], name="one_pick_each")]

    def __str__(self) -> str:
        return str(self.entrant)
