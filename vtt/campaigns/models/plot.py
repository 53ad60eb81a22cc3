"""What a GM plans: scenes, with their tests, encounters, loot, handouts and counters."""

from __future__ import annotations

import zlib
from collections.abc import Collection
from dataclasses import replace
from operator import attrgetter
from typing import Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.bears import effects, sheet
from rules.bears.game import Call
from rules.bears.gear import item_called
from rules.bears.recruits import bear_name
from rules.bears.stats import Stat
from rules.bears.triggers import PlannedFight
from rules.dice.sources import SeededDice
from vtt.campaigns.backdrops import BACKDROPS, PLAIN, backdrop_url
from vtt.campaigns.models.campaign import Campaign, Mission, Play, prose_field
from vtt.campaigns.models.cast import Character, Gear, Kind
from vtt.campaigns.models.ordering import IN_ORDER, next_position, renumber, swap
from vtt.rooms.models import new_key

STATS = {
    Stat.POWER.value: _("Power"),
    Stat.SPEED.value: _("Speed"),
    Stat.CHARM.value: _("Charm"),
    Stat.DBK.value: _("DBK"),
}


class Conditional(models.Model):
    """Something that can depend on a fact that an effect has remembered."""

    only_if = models.CharField(_("only if"), max_length=limits.NAME_LENGTH, blank=True)
    unless = models.CharField(_("unless"), max_length=limits.NAME_LENGTH, blank=True)

    class Meta:
        abstract = True

    @property
    def condition(self) -> effects.Condition:
        return effects.Condition(self.only_if, self.unless)


class Planned(models.Model):
    """Something with a place in a mission. A new one goes last, by default in the one being played."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="%(class)ss", verbose_name=_("campaign")
    )
    mission = models.ForeignKey(Mission, models.CASCADE, related_name="%(class)ss", verbose_name=_("mission"))
    key = models.CharField(max_length=12, default=new_key, editable=False)
    position = models.PositiveIntegerField(default=0, editable=False)
    title = models.CharField(_("title"), max_length=limits.NAME_LENGTH)

    class Meta:
        abstract = True
        ordering = IN_ORDER

    def __str__(self) -> str:
        return self.title

    def save(self, **kwargs: Any) -> None:
        if self._state.adding and not self.position:
            self.position = next_position(self._siblings())
        if "update_fields" not in kwargs or "scene" in (kwargs["update_fields"] or ()):
            self._follow_scene(kwargs)
        super().save(**kwargs)

    def _follow_scene(self, kwargs: dict[str, Any]) -> None:
        if scene := getattr(self, "scene", None):
            self.mission_id = scene.mission_id
        elif self.mission_id is None:
            self.mission_id = Play.objects.get(campaign=self.campaign_id).mission_id
        if kwargs.get("update_fields"):
            kwargs["update_fields"] = [*kwargs["update_fields"], "mission"]

    def move(self, earlier: bool) -> None:
        group = attrgetter("mission_id", "archived" if isinstance(self, Scene) else "scene_id")
        swap(self, self._siblings(), earlier, group)

    def put_after(self, other: Self | None) -> None:
        """With no other, it goes first."""
        rows = list(self._siblings().exclude(pk=self.pk))
        rows.insert(rows.index(other) + 1 if other else 0, self)
        renumber(rows)

    def _siblings(self) -> models.QuerySet[Self]:
        return type(self)._default_manager.filter(campaign=self.campaign_id)


class Scene(Planned, Conditional):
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


class PlannedTest(Conditional):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="tests", verbose_name=_("scene"))
    key = models.CharField(max_length=12, default=new_key, editable=False)
    position = models.PositiveIntegerField(default=0, editable=False)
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
    during = models.ForeignKey(
        "Encounter",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="objectives",
        verbose_name=_("an objective in"),
        help_text=_("During that fight, any agent can spend a turn on it."),
    )

    class Meta:
        ordering = IN_ORDER
        verbose_name = _("planned test")
        verbose_name_plural = _("planned tests")

    def __str__(self) -> str:
        return self.reason

    def save(self, **kwargs: Any) -> None:
        if self._state.adding and not self.position:
            self.position = next_position(PlannedTest.objects.filter(scene=self.scene_id))
        super().save(**kwargs)

    def move(self, earlier: bool) -> None:
        swap(self, self.scene.tests.all(), earlier)

    def as_call(self, id: str = "", who: Collection[str] = ()) -> Call:
        return Call(
            id, tuple(who), Stat(self.stat), self.reason, self.modifier, needs=self.needs, planned=self.key
        )


class Stock(Gear):
    """An item waiting for an owner: a scene's loot or, with no scene, part of the campaign's armoury."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stock", verbose_name=_("campaign"))
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="loot", verbose_name=_("scene"))
    key = models.CharField(max_length=12, default=new_key, editable=False)
    note = models.CharField(_("secret note"), max_length=limits.LINE_LENGTH, blank=True)
    pickable = models.BooleanField(_("new agents can pick it"), default=False)


class Encounter(Planned, Conditional):
    scene = models.ForeignKey(
        Scene,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="encounters",
        verbose_name=_("scene"),
        help_text=_("With none, it is at hand in every scene of its mission."),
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
    objective = models.CharField(
        _("objective"),
        max_length=limits.LINE_LENGTH,
        blank=True,
        help_text=_("Another way to win or lose, in words for the players. Effects make it so."),
    )
    objective_hidden = models.BooleanField(
        _("keep the objective back"),
        default=False,
        help_text=_("Players get neither these words nor its tests until you show them."),
    )

    class Meta(Planned.Meta):
        verbose_name = _("encounter")
        verbose_name_plural = _("encounters")

    def line_up(self) -> list[tuple[sheet.Character, Kind]]:
        """Everybody in it, unhurt, the late too. The same rows give the same names and ids."""
        lined_up = []
        for row in self.bears.all():
            if row.kind and (bear := row.as_rules()).full:
                side = bear.allegiance if bear.side is sheet.Side.AGENTS else None  # no bystanders
                lurks = side is None and row.kind.as_rules().starts_hidden
                lined_up.append((replace(bear, stats=bear.full, hidden=lurks, allegiance=side), row.kind))
        for foes in self.foes.all():
            bears = foes.bears({bear.name for bear, _ in lined_up})
            lined_up += [
                (replace(bear, part=part), foes.kind) for bear, part in zip(bears, foes.parts, strict=True)
            ]
        return lined_up

    def as_rules(self) -> PlannedFight:
        late = {id for foes in self.foes.all() if foes.late for id in foes.ids}
        bears = [bear for bear, _ in self.line_up()]
        return PlannedFight(
            self.key,
            tuple(bear for bear in bears if bear.id not in late),
            self.ambush,
            tuple(bear for bear in bears if bear.id in late),
            not self.objective_hidden,
        )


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
    late = models.BooleanField(
        _("late"), default=False, help_text=_("They come only when an effect says so.")
    )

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

    @property
    def path(self) -> str:
        """What an effect calls the whole row."""
        return f"{self.encounter.key}/{self.key}"

    @property
    def parts(self) -> list[str]:
        """What an effect calls each of them. Their ids at the table are new for every fight."""
        return [f"{self.path}/{number}" for number in range(1, self.count + 1)]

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
        help_text=_("With none, it is at hand in every scene of its mission."),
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
    readers = models.JSONField(default=list, editable=False)  # the keys of seats, if it is for those alone

    class Meta(Planned.Meta):
        verbose_name = _("handout")
        verbose_name_plural = _("handouts")


class Counter(Planned):
    """A chase, an alarm or a puzzle. How far it has got is in `Play.state`."""

    scene = models.ForeignKey(
        Scene,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="counters",
        verbose_name=_("scene"),
        help_text=_("With none, it is at hand in every scene of its mission."),
    )
    size = models.PositiveSmallIntegerField(
        pgettext_lazy("of a counter", "full at"),
        default=4,
        validators=[MinValueValidator(1), MaxValueValidator(limits.COUNTER_SIZE)],
    )
    secret = models.BooleanField(
        pgettext_lazy("of a counter", "secret"), default=False, help_text=_("Only GMs see it.")
    )

    class Meta(Planned.Meta):
        verbose_name = _("counter")
        verbose_name_plural = _("counters")
