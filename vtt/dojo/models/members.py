"""Who fights, and with what."""

from __future__ import annotations

from datetime import date

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.dojo import fighters
from rules.dojo.duel import Duel
from rules.dojo.exchange import Move
from rules.dojo.fighters import Fighter, Size
from rules.dojo.odds import best_move
from rules.dojo.turns import moves
from rules.wording.bots import BOT_MARK, bot_name
from vtt.accounts.models import Person
from vtt.rooms.models import new_key

SIZES = {Size.SMALL.value: _("small"), Size.MEDIUM.value: _("medium"), Size.BIG.value: _("big")}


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
