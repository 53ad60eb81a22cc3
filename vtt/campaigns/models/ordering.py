"""The order that a GM gives to rows, which is kept in their `position` column."""

from collections.abc import Callable
from typing import Any

from django.db.models import Max, QuerySet

IN_ORDER = ["position", "pk"]


def next_position(rows: QuerySet[Any]) -> int:
    return int(rows.aggregate(last=Max("position", default=0))["last"]) + 1


def swap(row: Any, rows: QuerySet[Any], earlier: bool, group: Callable[[Any], object] = type) -> None:
    """Change places with the neighbour in the same group. At either end, nothing happens."""
    listed = list(rows)
    places = [place for place, one in enumerate(listed) if group(one) == group(row)]
    here = listed.index(row)
    neighbour = places.index(here) + (-1 if earlier else 1)
    if 0 <= neighbour < len(places):
        there = places[neighbour]
        listed[here], listed[there] = listed[there], listed[here]
        renumber(listed)


def renumber(rows: list[Any]) -> None:
    for position, row in enumerate(rows, 1):
        row.position = position
    type(rows[0])._base_manager.bulk_update(rows, ["position"])
