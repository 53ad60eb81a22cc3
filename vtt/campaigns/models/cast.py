"""Agents, bears and what they carry. `as_rules` turns a row into the value that `rules` works with."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from rules import limits
from rules.bears import gear, kinds, sheet
from rules.bears.stats import Points, Stat
from vtt.campaigns.models.campaign import Campaign, Seat, prose_field
from vtt.campaigns.models.ordering import IN_ORDER, next_position, swap
from vtt.rooms.models import new_key

AGENT_PORTRAITS = {
    "agents/1": _("Fur hat"),
    "agents/2": _("Dark glasses"),
    "agents/3": _("Babushka"),
    "agents/4": _("Boffin"),
    "agents/5": _("Ballerina"),
    "agents/6": _("Colonel"),
    "agents/7": _("Eye patch"),
    "agents/8": _("Wrestler"),
    "agents/9": _("Barman"),
    "agents/10": _("Conductor"),
    "agents/11": _("Cosmonaut"),
    "agents/12": _("Mechanic"),
    "agents/13": _("Nurse"),
    "agents/14": _("Fisherman"),
    "agents/15": _("Detective"),
    "agents/16": _("Cook"),
}
STANDARD_KINDS = {
    "basic": _("Basic bear"),
    "advanced": _("Advanced bear"),
    "ninja": _("Ninja bear"),
    "kingpin": _("Kingpin"),
}
FOE_PORTRAITS = {
    "bears/minion": _("Cub"),
    "bears/mafioso": _("Mafioso"),
    **{f"bears/{name}": label for name, label in STANDARD_KINDS.items()},
}
SIDES = {
    sheet.Side.NEITHER.value: _("Neither: a bystander"),
    sheet.Side.AGENTS.value: _("With the agents"),
    sheet.Side.BEARS.value: _("Against the agents"),
}
IS_PERSON = models.Q(kind__campaign=None, kind__name=kinds.PERSON.name)


def stat_field(label: Any) -> models.PositiveSmallIntegerField[int | None, int | None]:
    return models.PositiveSmallIntegerField(
        label, null=True, blank=True, validators=[MaxValueValidator(limits.STAT_POINTS)]
    )


def photo_field() -> models.CharField[str, str]:
    """The name of an upload in `pictures`, which is shown in place of the drawn `picture`."""
    return models.CharField(max_length=80, blank=True, editable=False)


class Stats(models.Model):
    power = stat_field(_("Power"))
    speed = stat_field(_("Speed"))
    charm = stat_field(_("Charm"))
    dbk = stat_field(_("DBK"))

    class Meta:
        abstract = True

    @property
    def given_stats(self) -> Points:
        return {stat: value for stat in Stat if (value := getattr(self, stat)) is not None}


class Kind(Stats):
    """A kind of foe. The game's own, and that of people, have no campaign. `rules` has their numbers."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, null=True, related_name="kinds", verbose_name=_("campaign")
    )
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=limits.NAME_LENGTH)
    holds_items = models.BooleanField(_("has thumbs"), default=True, help_text=_("Can hold and use items."))
    boosts = models.BooleanField(
        _("boosts others"), default=False, help_text=_("As a kingpin does, with DBK.")
    )
    starts_hidden = models.BooleanField(_("starts hidden"), default=False, help_text=_("As a ninja does."))
    portrait = models.CharField(_("portrait"), max_length=20, choices=FOE_PORTRAITS, default="bears/minion")
    photo = photo_field()

    class Meta:
        ordering = ["pk"]
        verbose_name = _("kind of foe")
        verbose_name_plural = _("kinds of foe")

    def __str__(self) -> str:
        return str(self.label)

    @property
    def label(self) -> StrOrPromise:
        if self.is_person:
            return _("Person")
        return STANDARD_KINDS.get(self.name, self.name) if self.is_standard else self.name

    @property
    def is_standard(self) -> bool:
        return self.campaign_id is None

    @property
    def is_person(self) -> bool:
        return self.is_standard and self.name == kinds.PERSON.name

    @property
    def picture(self) -> str:
        return f"bears/{self.name}" if self.is_standard else self.portrait

    @classmethod
    def usable_in(cls, campaign: Campaign) -> models.QuerySet[Kind]:
        standard = models.Q(campaign=None, name__in=STANDARD_KINDS)
        return cls.objects.filter(standard | models.Q(campaign=campaign))

    @classmethod
    def of_people(cls) -> Kind:
        return cls.objects.get(campaign=None, name=kinds.PERSON.name)

    def as_rules(self) -> kinds.Kind:
        if self.is_standard:
            return kinds.PERSON if self.is_person else kinds.KINDS[self.name]
        return kinds.Kind(
            self.name,
            self.given_stats,
            self.holds_items,
            boosts=self.boosts,
            starts_hidden=self.starts_hidden,
        )


class Character(Stats):
    """An agent or, with a kind, a bear or a person. The stats are those of the unhurt character."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="cast", verbose_name=_("campaign"))
    key = models.CharField(max_length=12, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    kind = models.ForeignKey(Kind, models.RESTRICT, null=True, related_name="bears", verbose_name=_("kind"))
    power_skill = models.CharField(_("Power skill"), max_length=limits.NAME_LENGTH, blank=True)
    speed_skill = models.CharField(_("Speed skill"), max_length=limits.NAME_LENGTH, blank=True)
    charm_skill = models.CharField(_("Charm skill"), max_length=limits.NAME_LENGTH, blank=True)
    dbk_skill = models.CharField(_("DBK skill"), max_length=limits.NAME_LENGTH, blank=True)
    portrait = models.CharField(_("portrait"), max_length=20, choices=AGENT_PORTRAITS, default="agents/1")
    photo = photo_field()
    photo_by = models.CharField(
        max_length=40, blank=True, editable=False
    )  # a player's viewer id, for erasing
    story = prose_field(_("story"), _("Players read this when they choose an agent."))
    notes = prose_field(_("secret notes"), _("Only GMs see these."))
    position = models.PositiveIntegerField(default=0, editable=False)  # of a person, in the GM's lists
    claimable = models.BooleanField(_("players can claim"), default=True)
    side = models.CharField(_("side"), max_length=8, choices=SIDES, blank=True)  # of a bear, empty is its own
    false_name = models.CharField(
        _("disguised as"),
        max_length=limits.NAME_LENGTH,
        blank=True,
        help_text=_("Until the unmasking, players get only this name and the false face."),
    )
    false_portrait = models.CharField(
        _("false face"), max_length=20, choices=AGENT_PORTRAITS | FOE_PORTRAITS, default="agents/9"
    )

    # Play changes these, and no form shows them.
    seat = models.OneToOneField(Seat, models.SET_NULL, null=True, editable=False, related_name="agent")
    at_table = models.BooleanField(_("at the table"), default=False, editable=False)
    hidden = models.BooleanField(default=False, editable=False)
    extra = models.BooleanField(default=False, editable=False)  # made for one fight, and not kept after it
    part = models.CharField(max_length=40, blank=True, editable=False)  # of an extra: see `Foes.parts`
    unmasked = models.BooleanField(default=False, editable=False)
    wounds = models.JSONField(default=dict, editable=False)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["campaign", "at_table"])]

    def __str__(self) -> str:
        return self.name

    @property
    def picture(self) -> str:
        return self.kind.picture if self.kind and not self.is_person else self.portrait

    @property
    def is_person(self) -> bool:
        return bool(self.kind and self.kind.is_person)

    @property
    def is_disguised(self) -> bool:
        return bool(self.kind_id and self.false_name) and not self.unmasked

    @property
    def public_name(self) -> str:
        return self.false_name if self.is_disguised else self.name

    @property
    def shown_photo(self) -> str:
        return self.photo or (self.kind.photo if self.kind else "")

    @property
    def skills(self) -> dict[Stat, str]:
        return {stat: skill for stat in Stat if (skill := getattr(self, f"{stat}_skill"))}

    def as_rules(self) -> sheet.Character:
        kind = self.kind.as_rules() if self.kind else None
        full = sheet.full_stats(kind, self.given_stats)
        stats = {stat: max(0, value - self.wounds.get(stat, 0)) for stat, value in full.items()}
        items = tuple(item.as_rules() for item in self.items.all())
        # Somebody with no stats can't fight, whatever side they were given.
        side = self.side if any(full.values()) else sheet.Side.NEITHER
        return sheet.Character(
            self.key,
            self.public_name,
            full,
            stats,
            kind,
            self.skills,
            items,
            self.hidden,
            allegiance=sheet.Side(side) if kind and side else None,
            part=self.part,
            disguised=self.is_disguised,
            true_name=self.name if self.is_disguised else "",
        )

    @classmethod
    def enlist(
        cls, campaign: Campaign, made: sheet.Character, kind: Kind | None = None, **more: Any
    ) -> Character:
        """Store a character that the rules made. A bear keeps only the stats that differ from its kind's."""
        usual = made.kind.stats if made.kind else {}
        row = Character.objects.create(
            campaign=campaign,
            key=made.id,
            name=made.name,
            kind=kind,
            hidden=made.hidden,
            part=made.part,
            **{stat.value: value for stat, value in made.full.items() if usual.get(stat) != value},
            **{f"{stat}_skill": skill for stat, skill in made.skills.items()},
            **more,
        )
        if kind:
            row.add_items(made.items)
        else:
            row.add_items(made.items[:1])
            row.add_items(made.items[1:], picked=True)
        return row

    def add_items(self, items: Iterable[gear.Item], picked: bool = False) -> None:
        for item in items:  # not `bulk_create`: undo depends on `post_save`
            Item.objects.create(owner=self, name=item.name, fancy=item.fancy, use=item.use, picked=picked)


class Agents(models.Manager["Agent"]):
    def get_queryset(self) -> models.QuerySet[Agent]:
        return super().get_queryset().filter(kind=None)


class Agent(Character):
    objects = Agents()  # type: ignore[misc]

    class Meta:
        proxy = True
        verbose_name = _("agent")
        verbose_name_plural = _("agents")


class Bears(models.Manager["Bear"]):
    def get_queryset(self) -> models.QuerySet[Bear]:
        return super().get_queryset().exclude(kind=None).exclude(IS_PERSON)


class Bear(Character):
    objects = Bears()  # type: ignore[misc]

    class Meta:
        proxy = True
        verbose_name = _("bear")
        verbose_name_plural = _("bears")


class Npcs(models.Manager["Npc"]):
    def get_queryset(self) -> models.QuerySet[Npc]:
        return super().get_queryset().filter(IS_PERSON)


class Npc(Character):
    """A person in the story: a name, a face and a secret, with or without stats."""

    objects = Npcs()  # type: ignore[misc]

    class Meta:
        proxy = True
        ordering = IN_ORDER
        verbose_name = pgettext_lazy("in the story", "person")
        verbose_name_plural = pgettext_lazy("in the story", "people")

    def save(self, **kwargs: Any) -> None:
        if self._state.adding:
            self.kind, self.side = Kind.of_people(), self.side or sheet.Side.NEITHER.value
            self.position = next_position(Npc.objects.filter(campaign=self.campaign_id))
        super().save(**kwargs)

    def move(self, earlier: bool) -> None:
        swap(self, Npc.objects.filter(campaign=self.campaign_id), earlier)


USES = {
    gear.Use.CLOSE.value: _("Hitting things"),
    gear.Use.RANGED.value: _("Shooting or throwing"),
    gear.Use.POWER.value: _("Feats of Power"),
    gear.Use.SPEED.value: _("Feats of Speed"),
    gear.Use.CHARM.value: _("Charm"),
    gear.Use.DBK.value: _("DBK"),
}


class Gear(models.Model):
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=limits.NAME_LENGTH)
    fancy = models.BooleanField(_("fancy"), default=False, help_text=_("+2 instead of +1."))
    use = models.CharField(
        _("good for"),
        max_length=8,
        choices=USES,
        blank=True,
        help_text=_("Decides which buttons come first. Left empty, it is guessed from the name."),
    )

    class Meta:
        abstract = True
        ordering = ["pk"]
        verbose_name = _("item")
        verbose_name_plural = _("items")

    def __str__(self) -> str:
        return self.name

    def as_rules(self) -> gear.Item:
        if self.use:
            return gear.Item(self.name, self.fancy, gear.Use(self.use))
        return gear.item_called(self.name, self.fancy)


class Item(Gear):
    owner = models.ForeignKey(Character, models.CASCADE, related_name="items")
    picked = models.BooleanField(
        _("a starting pick"), default=False, help_text=_("The pistol and anything found later are not.")
    )
