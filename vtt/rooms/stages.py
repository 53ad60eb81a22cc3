"""What a game gives to a room: who may come in, and what their pages show."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from functools import reduce
from operator import or_
from typing import Any, ClassVar, TypeVar

from django.template.loader import render_to_string

from vtt.accounts.visitors import Visitor
from vtt.rooms.models import Room
from vtt.rooms.viewers import Audience, Crowd, Viewer

Panels = dict[str, str]  # the id of an element of the page, and the HTML inside it


class Stage(ABC):
    """A room's game as it stands now. One is loaded for each write and each round of frames."""

    # Shows things that change without a write to this room, so every heartbeat draws it afresh.
    restless: ClassVar[bool] = False
    theme: ClassVar[str] = "bears"  # a class in tokens.css

    def __init__(self, room: Room) -> None:
        self.room = room

    @property
    def title(self) -> str:
        """What a saved copy of its log is headed with."""
        return "Bearpit"

    def expect(self, visitors: Collection[Visitor]) -> None:  # noqa: B027
        """Load in one go whatever `viewer` would otherwise look up for each of these."""

    @abstractmethod
    def viewer(self, visitor: Visitor) -> Viewer | None:
        """What this visitor is here, or None if they may not even watch. Asked again for every frame."""

    @abstractmethod
    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        """What everyone in one audience sees alike."""

    @abstractmethod
    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        """One viewer's controls."""

    def may_speak(self, viewer: Viewer) -> bool:
        return bool(viewer.id)

    @classmethod  # noqa: B027
    def watched(cls, room: Room) -> None:
        """Called outside any transaction when a process gets its first page here, and at each heartbeat."""

    def render(self, template: str, **context: object) -> str:
        return render_to_string(template, {"room": self.room, **context})


AnyStage = TypeVar("AnyStage", bound=Stage)
StageClass = TypeVar("StageClass", bound=type[Stage])
_stages: dict[str, type[Stage]] = {}


def stage(kind: str) -> Callable[[StageClass], StageClass]:
    """Register the stage for rooms of one kind."""

    def register(stage_class: StageClass) -> StageClass:
        _stages[kind] = stage_class
        return stage_class

    return register


def stage_class_of(room: Room) -> type[Stage]:
    return _stages[room.kind]


def load_stage(room: Room) -> Stage:
    return stage_class_of(room)(room)


SharedPanels = Callable[[AnyStage, Audience, Crowd], Panels]
OwnPanels = Callable[[AnyStage, Viewer, Crowd], Panels]
_more_shared: list[tuple[type[Stage], SharedPanels[Any]]] = []
_more_own: list[tuple[type[Stage], OwnPanels[Any]]] = []


def adds_shared_panels(
    stage_class: type[AnyStage],
) -> Callable[[SharedPanels[AnyStage]], SharedPanels[AnyStage]]:
    """Lets a higher app put panels of its own on a lower app's pages."""

    def register(draw: SharedPanels[AnyStage]) -> SharedPanels[AnyStage]:
        _more_shared.append((stage_class, draw))
        return draw

    return register


def adds_own_panels(stage_class: type[AnyStage]) -> Callable[[OwnPanels[AnyStage]], OwnPanels[AnyStage]]:
    def register(draw: OwnPanels[AnyStage]) -> OwnPanels[AnyStage]:
        _more_own.append((stage_class, draw))
        return draw

    return register


def all_shared_panels(stage: Stage, audience: Audience, crowd: Crowd) -> Panels:
    added = (draw(stage, audience, crowd) for owner, draw in _more_shared if isinstance(stage, owner))
    return reduce(or_, added, stage.shared_panels(audience, crowd))


def all_own_panels(stage: Stage, viewer: Viewer, crowd: Crowd) -> Panels:
    added = (draw(stage, viewer, crowd) for owner, draw in _more_own if isinstance(stage, owner))
    return reduce(or_, added, stage.own_panels(viewer, crowd))
