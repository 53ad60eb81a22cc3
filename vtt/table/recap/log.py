"""The part of a table's log that a recap may be made of: what everybody was told, and still stands."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from vtt.campaigns.models import Campaign
from vtt.rooms.log import LogCursor, readable
from vtt.rooms.models import Entry, Room, Strike
from vtt.rooms.viewers import Audience
from vtt.table.prepared import as_logged

MISSION_BEGUN = "table.mission_begun"


def public(room: Room, after: int = 0) -> QuerySet[Entry]:
    return readable(room, LogCursor.latest(room, Audience.SPECTATORS), after)


def standing(room: Room, after: int = 0) -> QuerySet[Entry]:
    """Neither undone nor overruled."""
    return public(room, after).filter(Q(struck=None) | Q(struck=Strike.LIFTED))


@dataclass(frozen=True)
class Chapter:
    """The stretch of the log in which a mission was played. One that was started over has two."""

    number: int  # from 1
    title: str
    adventure: str
    after: int  # the public number of the entry before its first
    until: int
    is_current: bool
    last_scene: dict[str, str]
    handouts: dict[str, int]  # the editions that all had at its end, by key


def chapters_of(campaign: Campaign) -> list[Chapter]:
    begun = list(standing(campaign.room).filter(code=MISSION_BEGUN).values_list("open_number", "args"))
    first = {"mission": begun[0][1]["left"] if begun else campaign.play.mission.key, "title": campaign.name}
    missions = {key: rest for key, *rest in campaign.missions.values_list("key", "title", "adventure")}
    ends: list[tuple[int | None, dict[str, Any]]] = [*begun, (campaign.room.open_entries, {})]
    chapters = []
    for number, ((after, opening), (until, closing)) in enumerate(
        zip([(0, first), *begun], ends, strict=True), 1
    ):
        title, adventure = missions.get(opening["mission"], (opening["title"], ""))
        handouts = closing.get("handouts", {})
        scene = closing.get("scene_left", {}) if closing else as_logged(campaign.play.scene)
        chapters.append(
            Chapter(number, title, adventure, after or 0, until or 0, not closing, scene, handouts)
        )
    return chapters
