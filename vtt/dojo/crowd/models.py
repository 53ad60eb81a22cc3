from __future__ import annotations

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules import limits
from vtt.accounts.models import Person, new_token
from vtt.dojo.models import Bout
from vtt.rooms.models import Room, new_key
from vtt.rooms.viewers import viewer_id


class House(models.Model):
    """The host's settings for the whole dojo. One row at most; with none, the defaults hold."""

    invitation_only = models.BooleanField(default=False)
    invitation = models.CharField(max_length=32, default=new_token)
    camera_pass = models.CharField(max_length=32, default=new_token)  # lets its holder watch, and no more
    lines_at_once = models.PositiveSmallIntegerField(
        _("Lines that a spectator may send in 5 seconds"),
        null=True,
        blank=True,
        help_text=_("Leave it empty for the server's own rate."),
        validators=[MinValueValidator(1), MaxValueValidator(100)],
    )

    class Meta:
        verbose_name = verbose_name_plural = _("the dojo's door")

    def __str__(self) -> str:
        return gettext("The dojo's door")

    @classmethod
    def current(cls) -> House:
        return cls.objects.first() or cls(pk=1)


class Sanction(models.Model):
    class Kind(models.TextChoices):
        MUTE = "mute"
        BAN = "ban"

    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    kind = models.CharField(max_length=4, choices=Kind.choices)
    room = models.ForeignKey(Room, models.CASCADE, null=True, related_name="+")  # with none, the whole dojo
    key = models.SlugField(max_length=32, unique=True, default=new_key, editable=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"

    @property
    def who(self) -> str:
        return viewer_id(self.person_id)


class SlowMode(models.Model):
    room = models.OneToOneField(Room, models.CASCADE, related_name="+")
    seconds = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.seconds} s"


class Broadcast(models.Model):
    """What Dojo TV shows. Written under the TV's lock."""

    room = models.OneToOneField(Room, models.CASCADE, related_name="+")
    bout = models.ForeignKey(Bout, models.SET_NULL, null=True, related_name="+")
    last_watched = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.bout)


class Remark(models.Model):
    """A line of the spectators' chat. One made on TV is also heard at the duel that was showing."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="+")
    bout = models.ForeignKey(Bout, models.SET_NULL, null=True, related_name="+")
    key = models.SlugField(max_length=32, unique=True, default=new_key, editable=False)
    author = models.CharField(max_length=40, db_index=True)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    text = models.TextField(blank=True)  # blank once removed, so that it still counts towards the rate
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key


class Applause(models.Model):
    bout = models.ForeignKey(Bout, models.CASCADE, related_name="+")
    side = models.PositiveSmallIntegerField()
    cheers = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bout", "side"], name="one_total_per_side")]

    def __str__(self) -> str:
        return str(self.cheers)


class Pundit(models.Model):
    """Somebody's bragging points. They outlast the exhibitions in which some were won."""

    person = models.OneToOneField(Person, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    points = models.IntegerField(default=0, db_index=True)
    settled = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.name


class Call(models.Model):
    bout = models.ForeignKey(Bout, models.CASCADE, related_name="+")
    pundit = models.ForeignKey(Pundit, models.CASCADE, related_name="calls")
    side = models.PositiveSmallIntegerField()
    points = models.SmallIntegerField(null=True)  # once the dice have decided it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bout", "pundit"], name="one_call_per_duel")]

    def __str__(self) -> str:
        return str(self.side)
