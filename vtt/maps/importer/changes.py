"""Giving a scene its map, changing the grid and taking it away. An open table shows each at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.refusal import Refusal
from vtt.campaigns import bin
from vtt.campaigns.models import Scene
from vtt.campaigns.stored_game import editing
from vtt.maps.importer import pictures
from vtt.maps.importer.drafts import Draft
from vtt.maps.importer.grids import scale_contents, scale_plan
from vtt.maps.models import Map
from vtt.rooms.models import new_key


def attach(scene: Scene, draft: Draft, keep_contents: bool = False) -> Map:
    """Any map that the scene has is replaced. What is on that one can be kept."""
    try:
        with editing(scene.campaign):
            if not Scene.objects.filter(pk=scene.pk).exists():
                raise Refusal("no_scene", "That scene has been deleted.")
            old = Map.objects.filter(scene=scene).first()
            if old and keep_contents:
                return _put_under(old, draft)
            if old:
                bin.put_in_part(old, scene.campaign)
            draft.map.scene = scene
            draft.map.save()
            return draft.map
    finally:
        pictures.release(draft.map.picture)


def regrid(
    map: Map, square: float, aspect: float, grid_x: float, grid_y: float, shows_grid: bool, backing: str = ""
) -> None:
    """Whatever is on the map stays where it is on the picture."""
    with _locked(map) as fresh:
        across, down = fresh.square / square, fresh.square_height / (square * aspect)
        fresh.square, fresh.aspect = square, aspect
        fresh.grid_x, fresh.grid_y = grid_x % square, grid_y % fresh.square_height
        fresh.shows_grid, fresh.backing = shows_grid, backing or fresh.backing
        if (across, down) != (1, 1):
            scale_plan(fresh, across, down)
            scale_contents(fresh, across, down)
        if not fresh.walls:  # snapping could move it through a wall
            fresh.start_x, fresh.start_y = fresh.snapped(fresh.start_x, fresh.start_y)
        _save(fresh)


def remove(map: Map) -> None:
    with _locked(map) as fresh:
        bin.put_in_part(fresh, map.scene.campaign)


@contextmanager
def _locked(map: Map) -> Iterator[Map]:
    with editing(map.scene.campaign):
        fresh = Map.objects.filter(pk=map.pk, picture=map.picture).first()
        if fresh is None:
            raise Refusal("map_gone", "That map has just been replaced or removed, so nothing was done.")
        yield fresh


def _put_under(map: Map, draft: Draft) -> Map:
    """A picture is taken to show the same ground as the last. A blank grid just has more or fewer squares."""
    new, columns, rows = draft.map, map.columns, map.rows
    if draft.grid_is_a_guess and abs(new.height / new.width * columns / map.aspect - rows) < 1:
        grown, new.aspect = new.width / map.width, map.aspect
        new.square, new.grid_x, new.grid_y = map.square * grown, map.grid_x * grown, map.grid_y * grown
    for name in ("picture", "backing", "width", "height", "square", "aspect", "grid_x", "grid_y"):
        setattr(map, name, getattr(new, name))
    across, down = (map.columns / columns, map.rows / rows) if new.picture else (1, 1)
    if not new.picture and (map.columns, map.rows) != (columns, rows):
        map.explored = b""  # it spans the map, and would be stretched over ground that nobody has seen
    scale_plan(map, across, down)
    scale_contents(map, across, down)
    if new.walls or new.doors or new.windows:
        # With no fog, or with sight that no wall stopped, the party would be shown every room of the new map.
        if map.fog == Map.Fog.OFF or (map.fog == Map.Fog.SIGHT and not (map.walls or map.doors)):
            map.fog, map.explored = Map.Fog.SIGHT, b""
        map.walls, map.doors, map.windows = new.walls, new.doors, new.windows
    _save(map)
    return map


def _save(map: Map) -> None:
    map.walls_stamp, map.explored_stamp = new_key(), new_key()
    map.save()
