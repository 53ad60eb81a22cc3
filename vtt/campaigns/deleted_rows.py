"""A row and all that its deletion takes with it, as JSON, and putting them back under the same ids.

Things may be deleted and brought back in any order. So a row that can't come back yet, such as a token whose
map is in the bin too, is handed to the item that it waits for.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.contrib.admin.utils import NestedObjects
from django.core import serializers
from django.db import DEFAULT_DB_ALIAS, IntegrityError, models, transaction

from rules.refusal import Refusal
from vtt.campaigns import pictures
from vtt.campaigns.models import BinItem
from vtt.rooms.models import Room

Row = dict[str, Any]  # in the form of Django's serializers
Link = list[Any]  # a foreign key that the deletion emptied: the model, the row's id, the field and its value


def collect(root: models.Model) -> dict[str, Any]:
    """What deleting `root` is about to take away. Each row comes after those that it depends on."""
    collector: Any = NestedObjects(DEFAULT_DB_ALIAS)
    collector.collect([root])
    parents = {
        model: {key.related_model for key in model._meta.concrete_fields if key.is_relation} - {model}
        for model in collector.data
    }
    groups = (collector.data.get(model, ()) for model in TopologicalSorter(parents).static_order())
    rows = [row for group in groups for row in sorted(group, key=lambda one: one.pk)]
    # A map's room goes with the map, though the key points the other way.
    rooms = [room for row in rows if isinstance(room := getattr(row, "room", None), Room)]
    own_rooms = [room for room in rooms if room.kind == "map"]
    links = [
        [row._meta.label_lower, row.pk, field.name, getattr(row, field.attname)]
        for (field, _emptied), groups in collector.field_updates.items()
        for group in groups
        for row in group
    ]
    return {"rows": [_serialised(row) for row in (*own_rooms, *rows)], "links": links}


def _serialised(row: models.Model) -> Row:
    # Without its many-to-many fields, whose tables' rows are collected like any others.
    columns = [field.name for field in row._meta.concrete_fields]
    (plain,) = serializers.serialize("python", [row], fields=columns)
    as_json: Row = json.loads(json.dumps(plain, default=str))
    return as_json


class Restorer:
    """`bring_back` is called with another item that this one can't do without, and `displace` with a row
    that has taken its place.
    """

    def __init__(
        self, item: BinItem, bring_back: Callable[[BinItem], object], displace: Callable[[Any], object]
    ) -> None:
        self.item, self._bring_back, self._displace = item, bring_back, displace

    def restore(self) -> None:
        for row in self.item.contents["rows"]:
            self._restore_row(row)
        for link in self.item.contents["links"]:
            self._restore_link(link)

    def _restore_row(self, row: Row) -> None:
        (stored,) = serializers.deserialize("python", [row], ignorenonexistent=True)
        instance = stored.object
        item_model = apps.get_model(self.item.model)._meta.concrete_model
        is_root = type(instance) is item_model and instance.pk == self.item.row_id
        keys = [field for field in instance._meta.concrete_fields if isinstance(field, models.ForeignKey)]
        if not all(self._resolve_foreign_key(instance, key, row, is_root) for key in keys):
            return
        try:
            with transaction.atomic():
                instance.save_base(raw=True, force_insert=True)
        except IntegrityError:  # such as a choice of voice that has been made afresh
            if is_root:
                raise

    def _resolve_foreign_key(self, instance: models.Model, key: Any, row: Row, is_root: bool) -> bool:
        """Make one foreign key valid. False if the row can't come back now."""
        value, on_delete = getattr(instance, key.attname), key.remote_field.on_delete
        if value is None:
            return True
        if key.related_model._base_manager.filter(pk=value).exists():
            rival = key.unique and type(instance)._base_manager.filter(**{key.attname: value}).first()
            if rival and key.null:
                setattr(instance, key.attname, None)
            elif rival:
                self._displace(rival)
            return True
        holder, _parent = self._find(key.related_model._meta.label_lower, value)
        if on_delete is models.SET_NULL:
            setattr(instance, key.attname, None)
            _hand_over(holder, "links", [row["model"], row["pk"], key.name, value])
            return True
        if holder and (is_root or on_delete is models.RESTRICT):
            self._bring_back(holder)
            return True
        if is_root:
            raise Refusal(
                "parent_gone",
                "“%(name)s” can't come back, because something that it belongs to is deleted for good.",
                name=self.item.name,
            )
        _hand_over(holder, "rows", row)
        return False

    def _restore_link(self, link: Link) -> None:
        label, pk, field, value = link
        holder, row = self._find(label, pk)
        if holder:
            row["fields"][field] = row["fields"][field] or value
            holder.save(update_fields=["contents"])
            return
        with suppress(IntegrityError), transaction.atomic():  # a seat may have another agent by now
            apps.get_model(label)._base_manager.filter(pk=pk, **{field: None}).update(**{field: value})

    def _find(self, label: str, pk: int) -> tuple[BinItem | None, Row]:
        """The other item in the campaign's bin that holds this row, and the row."""
        for other in BinItem.objects.filter(campaign=self.item.campaign_id).exclude(pk=self.item.pk):
            for row in other.contents.get("rows", ()):
                if (row["model"], row["pk"]) == (label, pk):
                    return other, row
        return None, {}


def _hand_over(holder: BinItem | None, part: str, value: Row | Link) -> None:
    if holder:
        holder.contents[part].append(value)
        holder.pictures = pictures_in(holder.contents)
        holder.save(update_fields=["contents", "pictures"])


def pictures_in(contents: dict[str, Any]) -> str:
    names = {row["fields"].get(column) for row in contents["rows"] for column in pictures.COLUMNS}
    return " ".join(sorted(filter(None, names)))
