"""The order of scenes, and of the encounters and handouts within one."""

from typing import Any

from vtt.campaigns.models import Scene


def move(row: Any, earlier: bool) -> None:
    """Change places with the neighbour that the GM sees. At either end, nothing happens."""
    rows = _siblings(row)
    beside = "archived" if isinstance(row, Scene) else "scene_id"
    places = [place for place, one in enumerate(rows) if getattr(one, beside) == getattr(row, beside)]
    here = rows.index(row)
    neighbour = places.index(here) + (-1 if earlier else 1)
    if 0 <= neighbour < len(places):
        there = places[neighbour]
        rows[here], rows[there] = rows[there], rows[here]
        _renumber(rows)


def put_after(row: Any, other: Any) -> None:
    rows = [one for one in _siblings(row) if one != row]
    rows.insert(rows.index(other) + 1, row)
    _renumber(rows)


def _siblings(row: Any) -> list[Any]:
    return list(type(row).objects.filter(campaign=row.campaign_id))


def _renumber(rows: list[Any]) -> None:
    for position, row in enumerate(rows, 1):
        row.position = position
    type(rows[0]).objects.bulk_update(rows, ["position"])
