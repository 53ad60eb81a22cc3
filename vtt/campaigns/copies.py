"""Copies of a campaign and of its parts."""

from collections.abc import Callable
from itertools import chain, count
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from vtt.accounts.models import Person
from vtt.campaigns.archive import sections
from vtt.campaigns.archive.exporter import describe
from vtt.campaigns.archive.format import renamed
from vtt.campaigns.archive.importer import adopt
from vtt.campaigns.models import (
    Campaign,
    Character,
    Counter,
    Effect,
    Encounter,
    Foes,
    Mission,
    PlannedTest,
    Scene,
)
from vtt.campaigns.models.effects import OWNERS
from vtt.campaigns.models.plot import Planned
from vtt.rooms.reads import read_only

# A part's copy starts afresh: unhurt, unclaimed, unseen, masked and away from the table.
NOT_COPIED = {"id", "key", "position", "seat", "at_table", "wounds", "shown", "readers", "unmasked"}


def copy_campaign(campaign: Campaign, gm: Person) -> Campaign:
    """What exporting and importing would give, with the story afresh and the stored pictures shared."""
    changes = {"name": _name_for_copy(campaign.name, gm.campaigns, "name"), "archived": False}
    with read_only():
        document = describe(campaign, afresh=True).model_copy(update=changes)
        copiers = [_copiers(scene) for scene in campaign.scenes.all()]
        uploaders = dict(campaign.cast.exclude(photo_by="").values_list("photo", "photo_by"))
    with transaction.atomic():
        copy = adopt(document, gm)
        for photo, player in uploaders.items():  # so that erasing a player's picture reaches the copy
            copy.cast.filter(photo=photo).update(photo_by=player)
        for scene, its_copiers in zip(copy.scenes.all(), copiers, strict=True):
            for copy_to in its_copiers:
                copy_to(scene)
    return copy


def copy_part(row: Any) -> Any:
    """Any part of a campaign, with what is in it and the effects that those set off, in the same campaign."""
    if isinstance(row, Effect):
        return _copied(row, {})
    label = next(name for name in ("title", "reason", "name") if hasattr(row, name))
    beside = {"scene": row.scene} if isinstance(row, PlannedTest) else {"campaign": row.campaign}
    siblings = type(row)._default_manager.filter(**beside)
    made: dict[Any, Any] = {}
    copy = _copied(row, made, **{label: _name_for_copy(getattr(row, label), siblings, label)})
    _link(made)
    if isinstance(row, Planned):
        copy.put_after(row)
    return copy


def _copied(row: Any, made: dict[Any, Any], **changes: Any) -> Any:
    """`made` collects each copy, by its original."""
    columns = {
        field.name: getattr(row, field.name)
        for field in row._meta.concrete_fields
        if field.name not in NOT_COPIED
    }
    copy = made[row] = type(row)._default_manager.create(**columns | changes)
    if isinstance(row, Mission):
        spare = (parts.filter(scene=None) for parts in (row.encounters, row.handouts, row.counters))
        for part in chain(row.scenes.all(), *spare):
            _copied(part, made, mission=copy)
    elif isinstance(row, Scene):
        for parts in (row.tests, row.loot, row.encounters, row.handouts, row.counters):
            for own in parts.all():
                _copied(own, made, scene=copy)
        for copy_to in _copiers(row):
            copy_to(copy)
    elif isinstance(row, Encounter):
        copy.bears.set(row.bears.all())
        for foes in row.foes.all():
            _copied(foes, made, encounter=copy)
    elif isinstance(row, Character):
        for item in row.items.all():
            _copied(item, made, owner=copy)
    return copy


def _link(made: dict[Any, Any]) -> None:
    """Copy the effects. One that names something that was copied too, like an objective, names the copy."""
    keys = {row.key: copy.key for row, copy in made.items() if isinstance(row, Planned | PlannedTest)}
    keys |= {row.path: copy.path for row, copy in made.items() if isinstance(row, Foes)}
    for row, copy in made.items():
        if isinstance(row, PlannedTest) and row.during in made:
            copy.during = made[row.during]
            copy.save(update_fields=["during"])
        if isinstance(row, Scene | PlannedTest | Encounter | Counter):
            for effect in row.effects.all():
                named = {"target": effect.target, "foe": effect.foe}
                named = {name: renamed(key, keys) or key for name, key in named.items()}
                owner = {name: copy for name in OWNERS if getattr(effect, name) == row}
                _copied(effect, {}, **named, **owner)


def _copiers(scene: Scene) -> list[Callable[[Scene], None]]:
    return [section.copier(scene) for section in sections.registered.values()]


def _name_for_copy(name: str, siblings: Any, label: str) -> str:
    taken = set(siblings.values_list(label, flat=True))
    marks = (_("(copy)") if number == 1 else _("(copy %(n)s)") % {"n": number} for number in count(1))
    longest = siblings.model._meta.get_field(label).max_length
    names = (f"{name[: longest - len(mark) - 1]} {mark}" for mark in marks)
    return next(one for one in names if one not in taken)
