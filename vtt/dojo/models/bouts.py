"""A duel as it is stored, and who has a part in it."""

from __future__ import annotations

from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from pydantic import TypeAdapter

from rules import limits
from rules.dojo.actions import Roll
from rules.dojo.duel import Duel, Ending, Side
from rules.dojo.exchange import Move
from rules.dojo.fighters import Fighter
from rules.dojo.turns import formality
from rules.wording.bots import bot_name
from vtt.accounts.models import Person
from vtt.dojo.models.members import Member
from vtt.rooms.models import Room, new_key

STORED_DUEL = TypeAdapter(Duel)


def versus(fighters: tuple[Fighter, Fighter]) -> str:
    challenger, opponent = (bot_name(fighter.name) for fighter in fighters)
    return gettext("%(challenger)s against %(opponent)s") % {"challenger": challenger, "opponent": opponent}


class Bout(models.Model):
    """The state holds its own copy of both fighters, which nothing later changes."""

    room = models.OneToOneField(Room, models.CASCADE, related_name="+")
    state = models.JSONField()
    began = models.DateTimeField(default=timezone.now)
    ended = models.DateTimeField(null=True, db_index=True)
    exhibition = models.BooleanField(default=False)
    friendly = models.BooleanField(default=True)  # the fighters arranged it, and may have a rematch

    best_of = models.PositiveSmallIntegerField(default=1)
    score = models.JSONField()  # each side's wins in the series, before this duel
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="sequel")

    next_die_at = models.DateTimeField()  # at the earliest
    declared = models.CharField(max_length=8, blank=True)  # the move that is waiting for that moment
    misses = models.PositiveSmallIntegerField(default=0)  # in a row, up to now
    clock_runs_out = models.DateTimeField(null=True)

    seed = models.CharField(max_length=64, blank=True, editable=False)  # secret until the duel is over
    commitment = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return versus(self.duel.fighters)

    def get_absolute_url(self) -> str:
        return reverse("duel", args=[self.room.key])

    @cached_property
    def duel(self) -> Duel:
        return STORED_DUEL.validate_python(self.state)

    @property
    def in_tournament(self) -> bool:
        return not (self.friendly or self.exhibition)

    @cached_property
    def seats(self) -> dict[Side, Corner]:
        return {Side(corner.side): corner for corner in self.corners.select_related("member")}

    @property
    def absent(self) -> frozenset[Side]:
        """Those who have yet to come to the mat."""
        return frozenset(side for side, corner in self.seats.items() if corner.summoned)

    @property
    def decided(self) -> Roll | None:
        """The next roll, if nobody has anything left to decide about it."""
        duel = self.duel
        if duel.over or duel.paused or self.absent:
            return None
        move = self.declared or self.seats[duel.turn].member.standing_order(duel)
        return formality(duel) or (Roll(duel.turn, Move(move)) if move else None)

    @property
    def score_now(self) -> tuple[int, int]:
        first, second = (self.score[side] + (self.duel.winner is side) for side in Side)
        return first, second

    @property
    def series_goes_on(self) -> bool:
        """Whether another duel follows this one. A forfeit or a stoppage ends a series."""
        fought_out = self.duel.ending in (Ending.KNOCKDOWN, Ending.YIELDED)
        return fought_out and 2 * max(self.score_now) < self.best_of

    def save_duel(self) -> None:
        self.state = STORED_DUEL.dump_python(self.duel, mode="json")
        if self.duel.over and self.ended is None:
            self.ended = timezone.now()
        self.save()


class Corner(models.Model):
    """A member's side of one duel."""

    bout = models.ForeignKey(Bout, models.CASCADE, related_name="corners")
    member = models.ForeignKey(Member, models.CASCADE, related_name="corners")
    side = models.PositiveSmallIntegerField()
    fighting = models.BooleanField(default=True)  # never a bot, which can be in any number of duels
    summoned = models.BooleanField(default=True)  # has yet to come to the duel's page
    randomness = models.CharField(max_length=64, blank=True)  # from their browser, for the dice
    lapses = models.PositiveSmallIntegerField(default=0)  # moves in a row that the clock has made
    wants_rematch = models.BooleanField(default=False)
    expected = models.FloatField()  # the chance to win, before the first die
    won = models.BooleanField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["bout", "side"], name="one_fighter_per_side"),
            models.UniqueConstraint(
                fields=["member"], condition=models.Q(fighting=True), name="one_duel_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return Side(self.side).name


class Instructor(models.Model):
    """Somebody who has offered to supervise one duel, and what came of it."""

    class Standing(models.TextChoices):
        OFFERED = "offered"
        SEATED = "seated"
        TURNED_DOWN = "turned_down"

    bout = models.ForeignKey(Bout, models.CASCADE, related_name="instructors")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    key = models.SlugField(max_length=32, unique=True, default=new_key, editable=False)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    standing = models.CharField(max_length=12, choices=Standing.choices, default=Standing.OFFERED)
    welcomed_by = models.JSONField(default=list)  # sides

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["bout", "person"], name="one_offer_per_person"),
            models.UniqueConstraint(
                fields=["bout"], condition=models.Q(standing="seated"), name="one_instructor_per_duel"
            ),
        ]

    def __str__(self) -> str:
        return self.name
