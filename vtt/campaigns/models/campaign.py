from __future__ import annotations

from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules import limits
from rules.bears.game import HouseRules
from vtt.accounts.models import new_token
from vtt.accounts.visitors import digest
from vtt.rooms.models import Room, new_key

TABLE = "table"  # the kind of a campaign's room
PINNED_LENGTH = 300


def prose_field(label: Any, help_text: Any = "") -> models.TextField[str, str]:
    """Markdown."""
    return models.TextField(label, max_length=limits.NOTES_LENGTH, blank=True, help_text=help_text)


class Campaigns(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet[Campaign]:
        return super().get_queryset().filter(binned=None)


class Campaign(models.Model):
    room = models.OneToOneField(Room, models.CASCADE, editable=False)
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=limits.NAME_LENGTH)
    gms = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="campaigns", verbose_name=_("GMs"))
    blurb = models.CharField(_("in one line"), max_length=limits.LINE_LENGTH, blank=True)
    notes = prose_field(_("secret notes"), _("Only GMs see these, in every mission."))
    pinned = models.CharField(
        _("pinned for the group"),
        max_length=PINNED_LENGTH,
        blank=True,
        help_text=_("Such as the next meeting, and a link to the voice call. Onlookers don't see it."),
    )
    party_size = models.PositiveSmallIntegerField(
        _("agents expected"),
        default=4,
        validators=[MinValueValidator(1), MaxValueValidator(limits.PARTY_SIZE)],
        help_text=_("The forecast assumes this many, until players join."),
    )
    table_rules = prose_field(_("other house rules"), _("Shown to everyone at the table."))
    equal_succeeds = models.BooleanField(
        _("an equal roll succeeds"),
        default=False,
        help_text=_("As written, a target of 4 needs a 1, 2 or 3. Many tables let the 4 succeed too."),
    )
    bonuses_stack = models.BooleanField(
        _("skill and item add up"),
        default=False,
        help_text=_("As written, only the better of the two counts."),
    )
    heckling = models.BooleanField(
        _("agents who are out can heckle"),
        default=True,
        help_text=_("Once a round, for a chance of +1 on a friend's next test."),
    )
    ruthless = models.BooleanField(
        _("bears are ruthless"),
        default=False,
        help_text=_("They gang up on the best target. Otherwise they go for whoever last hurt them."),
    )
    searches_wait = models.BooleanField(
        _("a search waits for the GM's yes"),
        default=True,
        help_text=_("Otherwise players can roll for any item, as often as they like."),
    )
    bears_answer = models.BooleanField(_("bears dodge and take wounds by themselves"), default=True)
    bears_play = models.BooleanField(_("bears take their turns by themselves"), default=False)
    archived = models.BooleanField(_("archived"), default=False, help_text=_("Kept, but out of the way."))
    invitation = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    onlookers = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    # The digest of the invitation that onlookers' TVs may show, so that renewing it takes it down.
    on_tv = models.CharField(max_length=32, blank=True, editable=False)
    made = models.DateTimeField(_("made"), auto_now_add=True)
    binned = models.DateTimeField(null=True, editable=False)  # see `bin`

    objects = Campaigns()
    with_binned = models.Manager["Campaign"]()

    class Meta:
        ordering = ["-made"]
        verbose_name = _("campaign")
        verbose_name_plural = _("campaigns")

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            super().save(**kwargs)
            return
        with transaction.atomic():
            self.room = Room.objects.create(kind=TABLE)
            super().save(**kwargs)
            Play.objects.create(campaign=self, mission=self.missions.create(title=self.name))

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.room.key])

    @property
    def shows_invitation(self) -> bool:
        return self.on_tv == digest(self.invitation)

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(self.equal_succeeds, self.bonuses_stack, self.heckling, self.ruthless)

    @property
    def maker_id(self) -> int | None:
        """The GM who made it or, if they have left, the one who has run it longest."""
        rows = Campaign.gms.through.objects.filter(campaign=self).order_by("pk")
        return rows.values_list("person", flat=True).first()


class Mission(models.Model):
    """One story of a campaign's, with its scenes. The cast, kinds and armoury are the campaign's."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="missions", verbose_name=_("campaign")
    )
    key = models.CharField(max_length=12, default=new_key, editable=False)
    title = models.CharField(_("title"), max_length=limits.NAME_LENGTH)
    briefing = prose_field(_("briefing"), _("Players read this when it begins, and when they join."))
    notes = prose_field(_("what is really going on"), _("Only GMs see this."))
    adventure = models.CharField(
        max_length=20, blank=True, editable=False
    )  # the shipped one that it is a copy of

    class Meta:
        ordering = ["pk"]
        verbose_name = _("mission")
        verbose_name_plural = _("missions")

    def __str__(self) -> str:
        return self.title


class Play(models.Model):
    """Where the game stands. Kept apart from the campaign, so that saving a form can't put it back."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    state = models.JSONField(default=dict)
    # The game before the latest roll, for as long as the GM may overrule that roll.
    last_roll = models.JSONField(null=True)
    # The one being played, which can be deleted only with its campaign.
    mission = models.ForeignKey(Mission, models.RESTRICT, related_name="+")
    scene = models.ForeignKey("Scene", models.SET_NULL, null=True, related_name="+")
    # The keys of the planned tests, encounters and loot that the GM has used.
    used = models.JSONField(default=list)
    # The encounter and round in which the GM left the bears' turn to the referee.
    bears_running = models.CharField(max_length=24, blank=True)
    # How many actions stand, how many were undone, and how many of those the players could tell.
    steps = models.PositiveIntegerField(default=0)
    undos = models.PositiveIntegerField(default=0)
    open_undos = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.campaign)


class Seats(models.Manager["Seat"]):
    def get_queryset(self) -> models.QuerySet[Seat]:
        return super().get_queryset().filter(campaign__binned=None)


class Seat(models.Model):
    """A player's place at one table. It belongs to whoever has its link; there is no account."""

    class Answers(models.TextChoices):
        ASK = "ask", _("Ask me")
        PLAIN = "plain", _("Do it for me")
        SKILLED = "skilled", _("Do it for me, claiming my Speed skill")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    key = models.CharField(max_length=12, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    answers = models.CharField(max_length=8, choices=Answers.choices, default=Answers.ASK)
    notes = models.TextField(max_length=limits.NOTES_LENGTH, blank=True)  # the player's own
    # The link that a GM issued, and what it must not show them. See `vtt.table.seat_links`.
    issued = models.CharField(max_length=32, unique=True, null=True, editable=False)  # noqa: DJ001
    sealed = models.JSONField(default=list, editable=False)

    objects = Seats()
    with_binned = models.Manager["Seat"]()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def viewer_id(self) -> str:
        return self.viewer_id_of(self.key)

    @staticmethod
    def viewer_id_of(key: str) -> str:
        return f"seat-{key}"

    @property
    def is_vacant(self) -> bool:
        """A GM has issued a link, and nobody has opened it yet."""
        return self.token == self.issued
