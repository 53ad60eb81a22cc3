"""The kinds of room that the API opens, and what it shows of each."""

from typing import TypeVar

from vtt.api import dojo, table
from vtt.api.errors import not_found
from vtt.api.schemas import Choices
from vtt.dojo.hall import Hall
from vtt.dojo.mat import Mat
from vtt.rooms.models import Room
from vtt.rooms.stages import Stage, load_stage
from vtt.rooms.viewers import Audience, Viewer
from vtt.table.stage import TableStage

STAGES: dict[str, type[Stage]] = {"table": TableStage, "hall": Hall, "duel": Mat}

Wanted = TypeVar("Wanted", bound=Stage)


def room_called(key: str) -> Room:
    room = Room.objects.filter(key=key, kind__in=STAGES).first()
    if room is None:
        raise not_found()
    return room


def stage_called(key: str, wanted: type[Wanted]) -> Wanted:
    stage = load_stage(room_called(key))
    if not isinstance(stage, wanted):
        raise not_found()
    return stage


def state_of(stage: Stage, audience: Audience) -> dict[str, object]:
    """What the room's own routes answer, under the names that the socket gives it."""
    if isinstance(stage, TableStage):
        return {
            "campaign": table.campaign_of(stage.table, audience),
            "sheets": table.sheets_of(stage.table, audience),
        }
    if isinstance(stage, Mat):
        return {"duel": dojo.duel_of(stage.bout)}
    assert isinstance(stage, Hall)
    return {"hall": dojo.hall_of(stage)}


def choices_in(stage: Stage, viewer: Viewer, by: str | None = None) -> Choices:
    if isinstance(stage, TableStage):
        return table.table_choices(stage.table, viewer, by)
    if isinstance(stage, Mat):
        return dojo.duel_choices(stage, viewer)
    assert isinstance(stage, Hall)
    return dojo.hall_choices(stage, viewer)
