"""What a GM plans: scenes, with their tests, encounters, loot and handouts."""

from __future__ import annotations

import zlib
from collections.abc import Collection
from dataclasses import replace
from typing import Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.bears import sheet
from rules.bears.game import Call
from rules.bears.gear import item_called
from rules.bears.recruits import bear_name
from rules.bears.stats import Stat
from rules.dice.sources import SeededDice
from vtt.campaigns.backdrops import BACKDROPS, PLAIN, backdrop_url
from vtt.campaigns.models.campaign import Campaign, prose_field
from vtt.campaigns.models.cast import Character, Gear, Kind
from vtt.rooms.models import new_key

STATS = {
    Stat.POWER.value: _("Power"),
    Stat.SPEED.value: _("Speed"),
    Stat.CHARM.value: _("Charm"),
    Stat.DBK.value: _("DBK"),
}


class Planned(models.Model):
    """Something with a place in a campaign's order. A new one goes last."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="%(class)ss", verbose_name=_("campaign")
    )
    key = models.CharField(max_length=12, default=new_key, editable=False)
    position = models.PositiveIntegerField(default=0, editable=False)
    title = models.CharField(_("title"), max_length=limits.NAME_LENGTH)

    class Meta:
        abstract = True
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.title

    def save(self, **kwargs: Any) -> None:
        if self._state.adding and not self.position:
            self.position = (self._siblings().aggregate(last=models.Max("position"))["last"] or 0) + 1
        super().save(**kwargs)

    def move(self, earlier: bool) -> None:
        """Change places with the neighbour that the GM sees. At either end, nothing happens."""
        rows = list(self._siblings())
        beside = "archived" if isinstance(self, Scene) else "scene_id"
        places = [place for place, one in enumerate(rows) if getattr(one, beside) == getattr(self, beside)]
        here = rows.index(self)
        neighbour = places.index(here) + (-1 if earlier else 1)
        if 0 <= neighbour < len(places):
            there = places[neighbour]
            rows[here], rows[there] = rows[there], rows[here]
            self._renumber(rows)

    def put_after(self, other: Self) -> None:
        rows = list(self._siblings().exclude(pk=self.pk))
        rows.insert(rows.index(other) + 1, self)
        self._renumber(rows)

    def _siblings(self) -> models.QuerySet[Self]:
        return type(self)._default_manager.filter(campaign=self.campaign_id)

    def _renumber(self, rows: list[Self]) -> None:
        for position, row in enumerate(rows, 1):
            row.position = position
        type(self)._default_manager.bulk_update(rows, ["position"])


class Scene(Planned):
    read_aloud = prose_field(_("read aloud"), _("Players see this when you open the scene."))
    notes = prose_field(_("secret notes"), _("Only GMs see these."))
    backdrop = models.CharField(_("backdrop"), max_length=24, choices=BACKDROPS, blank=True, default=PLAIN)
    # The name that `pictures.keep` gave an upload, which is shown in place of the backdrop.
    picture = models.CharField(max_length=80, blank=True, editable=False)
    rest = models.BooleanField(
        _("the party rests here"),
        default=False,
        help_text=_("You restore every agent before the next fight, and the forecast counts on it."),
    )
    archived = models.BooleanField(
        _("archived"), default=False, help_text=_("Kept, but skipped at the table.")
    )

    class Meta(Planned.Meta):
        verbose_name = _("scene")
        verbose_name_plural = _("scenes")

    @property
    def picture_url(self) -> str:
        if self.picture:
            return reverse("scene-picture", args=[self.campaign.room.key, self.key, self.picture])
        return backdrop_url(self.backdrop)


class PlannedTest(models.Model):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="tests")
    key = models.CharField(max_length=12, default=new_key, editable=False)
    reason = models.CharField(_("what for"), max_length=limits.LINE_LENGTH, help_text=_("Players see this."))
    stat = models.CharField(_("stat"), max_length=8, choices=STATS)
    modifier = models.SmallIntegerField(
        _("modifier"),
        default=0,
        validators=[MinValueValidator(-limits.MODIFIER), MaxValueValidator(limits.MODIFIER)],
        help_text=_("Below 0 is harder."),
    )
    needs = models.CharField(
        _("needs an item"), max_length=limits.NAME_LENGTH, blank=True, help_text=_("Such as “a car”.")
    )
    success = prose_field(_("on success"))
    failure = prose_field(_("on failure"))

    class Meta:
        ordering = ["pk"]
        verbose_name = _("planned test")
        verbose_name_plural = _("planned tests")

    def __str__(self) -> str:
        return self.reason

    def as_call(self, id: str = "", who: Collection[str] = ()) -> Call:
        return Call(id, tuple(who), Stat(self.stat), self.reason, self.modifier, needs=self.needs)


class Stock(Gear):
    """An item waiting for an owner: a scene's loot or, with no scene, part of the campaign's armoury."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stock", verbose_name=_("campaign"))
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="loot")
    key = models.CharField(max_length=12, default=new_key, editable=False)
    note = models.CharField(_("secret note"), max_length=limits.LINE_LENGTH, blank=True)
    pickable = models.BooleanField(_("new agents can pick it"), default=False)


class Encounter(Planned):
    scene = models.ForeignKey(
        Scene,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="encounters",
        verbose_name=_("scene"),
        help_text=_("With none, it is at hand in every scene."),
    )
    ambush = models.BooleanField(
        _("ambush"), default=False, help_text=_("The bears go first in every round.")
    )
    bears = models.ManyToManyField(
        Character,
        blank=True,
        related_name="+",
        limit_choices_to={"kind__isnull": False},
        verbose_name=_("bears with sheets of their own"),
    )
    notes = prose_field(_("secret notes"), _("Only GMs see these."))

    class Meta(Planned.Meta):
        verbose_name = _("encounter")
        verbose_name_plural = _("encounters")

    def line_up(self) -> list[tuple[sheet.Character, Kind]]:
        """Every foe, unhurt, as it would take the field. The same rows give the same names and ids."""
        lined_up = []
        for row in self.bears.all():
            if row.kind:
                bear = row.as_rules()
                lined_up.append(
                    (replace(bear, stats=bear.full, hidden=row.kind.as_rules().starts_hidden), row.kind)
                )
        for foes in self.foes.all():
            lined_up += [(bear, foes.kind) for bear in foes.bears({bear.name for bear, _ in lined_up})]
        return lined_up


class Foes(models.Model):
    """One row of an encounter: so many of one kind."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="foes")
    key = models.CharField(max_length=12, default=new_key, editable=False)
    count = models.PositiveSmallIntegerField(
        _("how many"), default=1, validators=[MinValueValidator(1), MaxValueValidator(limits.CAST_SIZE)]
    )
    kind = models.ForeignKey(Kind, models.RESTRICT, related_name="+", verbose_name=_("kind"))
    names = models.CharField(
        _("names"), max_length=2000, blank=True, help_text=_("With commas between. Any missing are made up.")
    )
    weapon = models.CharField(_("each carries"), max_length=limits.NAME_LENGTH, blank=True)
    hidden = models.BooleanField(_("hidden"), default=False, help_text=_("Ninjas always are."))

    class Meta:
        ordering = ["pk"]
        verbose_name = _("row of foes")
        verbose_name_plural = _("foes")

    def __str__(self) -> str:
        return f"{self.count} × {self.kind}"

    @property
    def given_names(self) -> list[str]:
        return [name.strip() for name in self.names.split(",") if name.strip()]

    @property
    def ids(self) -> list[str]:
        return [f"{self.key}-{number}" for number in range(self.count)]

    def bears(self, taken: Collection[str] = ()) -> list[sheet.Character]:
        """Raises the rules' `Refusal` if the row is illegal."""
        kind = self.kind.as_rules()
        names = [name[: limits.NAME_LENGTH] for name in self.given_names[: self.count]]
        dice = SeededDice(zlib.crc32(self.key.encode()))
        while len(names) < self.count:
            names.append(bear_name({*taken, *names}, dice, gettext))
        items = [*kind.kit, *([item_called(self.weapon)] if self.weapon else [])]
        made = (sheet.new_bear(id, name, kind, items=items) for id, name in zip(self.ids, names, strict=True))
        return [replace(bear, hidden=bear.hidden or self.hidden) for bear in made]


class Handout(Planned):
    scene = models.ForeignKey(
        Scene,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="handouts",
        verbose_name=_("scene"),
        help_text=_("With none, it is at hand in every scene."),
    )
    text = prose_field(_("text"))
    # The name that `pictures.keep` gave it.
    picture = models.CharField(max_length=80, blank=True, editable=False)
    picture_description = models.CharField(
        _("the picture in words"),
        max_length=limits.LINE_LENGTH,
        blank=True,
        help_text=_("For those who can't see it."),
    )
    shown = models.BooleanField(_("shown to the players"), default=False, editable=False)

    class Meta(Planned.Meta):
        verbose_name = _("handout")
        verbose_name_plural = _("handouts")
