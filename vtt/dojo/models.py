"""Members, their challenges, and duels as they are stored."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter

from rules import limits
from rules.dojo import fighters
from rules.dojo.actions import Roll
from rules.dojo.duel import Duel, Ending, Side
from rules.dojo.exchange import Move
from rules.dojo.fighters import Fighter, Size
from rules.dojo.odds import best_move
from rules.dojo.turns import formality, moves
from rules.wording.bots import BOT_MARK, bot_name
from vtt.accounts.models import Person
from vtt.rooms.models import Room, new_key

SIZES = {Size.SMALL.value: _("small"), Size.MEDIUM.value: _("medium"), Size.BIG.value: _("big")}
SERIES_LENGTHS = (1, 3, 5)
COLOURS = {
    "vermilion": _("Vermilion"),
    "indigo": _("Indigo"),
    "jade": _("Jade"),
    "plum": _("Plum"),
    "amber": _("Amber"),
    "teal": _("Teal"),
    "rose": _("Rose"),
    "slate": _("Slate"),
}
LINES = ("entering_line", "winning_line", "losing_line")  # a member's fields
LINE_LENGTH = 60
STORED_DUEL = TypeAdapter(Duel)


def today() -> date:
    """The dojo's day: the calendar day in the server's time zone."""
    return timezone.localdate(timezone=timezone.get_default_timezone())


class Species(models.Model):
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=limits.NAME_LENGTH, unique=True)
    speed = models.SmallIntegerField(
        _("speed"),
        default=0,
        validators=[MinValueValidator(-limits.MODIFIER), MaxValueValidator(limits.MODIFIER)],
        help_text=_("Cats and rabbits have 1, equines and dragons −1, and most others 0."),
    )
    size = models.CharField(
        _("size"),
        max_length=8,
        choices=SIZES,
        default=Size.MEDIUM.value,
        help_text=_("The big stay on their feet more often, and the small less."),
    )
    retired = models.BooleanField(
        _("retired"), default=False, help_text=_("Nobody can choose it any more. Those who have it keep it.")
    )

    class Meta:
        ordering = ["pk"]
        verbose_name = _("species")
        verbose_name_plural = pgettext_lazy("plural", "species")

    def __str__(self) -> str:
        return gettext(self.name)

    def for_rules(self) -> fighters.Species:
        return fighters.Species(self.name, self.speed, Size(self.size))


class Weapon(models.Model):
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=limits.NAME_LENGTH, unique=True)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("practice weapon")
        verbose_name_plural = _("practice weapons")

    def __str__(self) -> str:
        return gettext(self.name)


class Member(models.Model):
    """A person who has bowed in at least once, or a bot. Kept when they leave, with the day's sharpness."""

    person = models.OneToOneField(Person, models.CASCADE, null=True, related_name="+")
    is_bot = models.BooleanField(default=False)
    key = models.SlugField(max_length=32, unique=True, default=new_key, editable=False)
    name = models.CharField(max_length=limits.NAME_LENGTH)  # empty once their account is removed
    species = models.ForeignKey(Species, models.PROTECT)
    weapon = models.ForeignKey(Weapon, models.SET_NULL, null=True)
    inside = models.BooleanField(default=True)
    sharpness_die = models.PositiveSmallIntegerField(null=True)
    sharpness_day = models.DateField(null=True)
    # Standing orders.
    attacks_at_once = models.BooleanField(default=False)
    defends_with = models.CharField(max_length=8, blank=True)

    colour = models.CharField(max_length=12, blank=True)  # with none, that of their corner
    entering_line = models.CharField(max_length=LINE_LENGTH, blank=True)
    winning_line = models.CharField(max_length=LINE_LENGTH, blank=True)
    losing_line = models.CharField(max_length=LINE_LENGTH, blank=True)

    # The invitation that stood when they bowed out of a closed dojo. It lets them back in until renewed.
    left_with = models.CharField(max_length=32, blank=True)
    news = models.JSONField(null=True)  # why their last challenge ended
    news_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.name} {BOT_MARK}" if self.is_bot else self.shown_name

    @property
    def shown_name(self) -> str:
        return bot_name(self.name) if self.is_bot else self.name or gettext("A former member")

    @property
    def todays_die(self) -> int | None:
        return self.sharpness_die if self.sharpness_day == today() else None

    @property
    def weapon_name(self) -> str | None:
        return self.weapon.name if self.weapon else None

    def fighter(self, sharpness_die: int) -> Fighter:
        return Fighter(str(self), self.species.for_rules(), self.weapon_name, sharpness_die)

    def standing_order(self, duel: Duel) -> Move | None:
        """What this member does without being asked, on their turn in `duel`."""
        if self.is_bot:
            return best_move(duel)
        wanted = (Move.ATTACK if self.attacks_at_once else None, self.defends_with)
        return next((move for move in moves(duel) if move in wanted), None)


@dataclass(frozen=True)
class Terms:
    parry_or_dodge: bool = True
    bruises: bool = False
    best_of: int = 1


class WithTerms(models.Model):
    parry_or_dodge = models.BooleanField(default=True)
    bruises = models.BooleanField(default=False)
    best_of = models.PositiveSmallIntegerField(default=1)

    class Meta:
        abstract = True

    @property
    def terms(self) -> Terms:
        return Terms(self.parry_or_dodge, self.bruises, self.best_of)


class Challenges(models.QuerySet["Challenge"]):
    def standing(self) -> Challenges:
        """A challenge lapses at midnight, with the sharpness of whoever made it."""
        return self.filter(challenger__sharpness_day=today()).select_related(
            "challenger__species", "challenger__weapon", "opponent"
        )

    def involving(self, member: Member) -> Challenges:
        return self.filter(models.Q(challenger=member) | models.Q(opponent=member))


class Challenge(WithTerms):
    """One fighter's consent. With no opponent it is open to anyone."""

    # Changes with the terms, so that nobody accepts what they have not seen.
    key = models.SlugField(max_length=32, unique=True, default=new_key, editable=False)
    challenger = models.OneToOneField(Member, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")

    objects = Challenges.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.key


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
    venue = models.ForeignKey(Room, models.PROTECT, null=True, related_name="+")  # its tournament's room

    best_of = models.PositiveSmallIntegerField(default=1)
    score = models.JSONField()  # each side's wins in the series, before this duel
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="sequel")
    conceded = models.PositiveSmallIntegerField(null=True)  # the side that gave up the whole series

    next_die_at = models.DateTimeField()  # at the earliest
    declared = models.CharField(max_length=8, blank=True)  # the move that is waiting for that moment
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
        return self.venue_id is not None

    @property
    def terms(self) -> Terms:
        return Terms(self.duel.parry_or_dodge, self.duel.bruises, self.best_of)

    @cached_property
    def seats(self) -> dict[Side, Corner]:
        return {Side(corner.side): corner for corner in self.corners.select_related("member")}

    @property
    def members(self) -> list[Member]:
        """By side."""
        return [self.seats[side].member for side in Side]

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
        """Whether another duel follows this one. A stoppage ends a series with no winner."""
        return self.duel.winner is not None and self.series_winner is None

    @property
    def leads_on(self) -> bool:
        """Whether a duel after this one is of the same series, as one that a tournament refights is."""
        return self.series_goes_on or self.in_tournament

    @property
    def series_winner(self) -> Side | None:
        """Whoever has most of its duels, unless somebody concedes or forfeits."""
        if self.conceded is not None:
            return Side(self.conceded).other
        has_most = 2 * max(self.score_now) > self.best_of
        return self.duel.winner if has_most or self.duel.ending is Ending.FORFEITED else None

    def save_duel(self) -> None:
        self.state = STORED_DUEL.dump_python(self.duel, mode="json")
        if self.duel.over and self.ended is None:
            self.ended = timezone.now()
        moving = ["state", "ended", "next_die_at", "declared", "conceded", "clock_runs_out"]
        self.save(update_fields=moving if self.pk else None)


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
