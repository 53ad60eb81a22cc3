"""The two rooms that show a map: its own, where the GM prepares it, and the table."""

from abc import abstractmethod
from collections.abc import Callable, Collection

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.functional import cached_property

from rules.bears.game import Game
from rules.refusal import Refusal
from vtt.accounts.visitors import Visitor
from vtt.campaigns.access import campaigns_of
from vtt.campaigns.models import Campaign
from vtt.campaigns.stored_game import StoredGame
from vtt.maps.board import LARGE_FIELDS, Board, Figure
from vtt.maps.models import Map, Token
from vtt.maps.panels import board_panels
from vtt.maps.snapshot import BoardSnapshot, snapshot_of
from vtt.rooms.actions import Fields, action
from vtt.rooms.room_types import Panels, RoomType, register, room_type_of
from vtt.rooms.viewers import Audience, Crowd, Viewer, viewer_id
from vtt.rooms.writes import Write, writing

SEATED = (Audience.GM, Audience.PLAYERS)


def maps() -> QuerySet[Map]:
    return Map.objects.defer(*LARGE_FIELDS).select_related("room")


def own_map(request: HttpRequest, key: str) -> Map:
    return get_object_or_404(maps(), room__key=key, scene__campaign__in=campaigns_of(request))


def figures_of(stored: StoredGame) -> list[Figure]:
    cast = ((one, stored.roles[one.id]) for one in stored.game.cast)
    return [Figure(role.pk, role.picture, one, role.photo) for one, role in cast]


class BoardRoom(RoomType):
    @property
    @abstractmethod
    def board(self) -> Board | None: ...

    def may_move(self, viewer: Viewer, token: Token) -> bool:
        return viewer.audience is Audience.GM

    @abstractmethod
    def change_map(self, write: Write, change: Callable[[], list[str]], is_move: bool) -> None:
        """Run `change` under the table's lock, and `reveal` the bears whose ids it returns."""

    @abstractmethod
    def reveal(self, write: Write, ids: list[str]) -> None: ...


@register("map")
class MapDesk(BoardRoom):
    """All that it shows changes under the table's lock, so it has no snapshot of its own."""

    @property
    def title(self) -> str:
        return self._campaign.name

    @cached_property
    def board(self) -> Board:
        map = maps().get(room=self.room)
        return Board(map, lambda: figures_of(self._stored), self._campaign.play.scene_id == map.scene_id)

    @cached_property
    def extras(self) -> tuple[BoardSnapshot, Game]:
        return snapshot_of(self.board), self._stored.game

    def follows(self) -> list[str]:
        return [self._campaign.room.key]

    def viewer(self, visitor: Visitor) -> Viewer | None:
        if visitor.person_id in self._gms or (visitor.is_host and self._gms):
            return Viewer(Audience.GM, viewer_id(visitor.person_id), "GM")
        return None

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        return board_panels(*self.extras, audience)

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        return {}

    def may_speak(self, viewer: Viewer) -> bool:
        return False

    def change_map(self, write: Write, change: Callable[[], list[str]], is_move: bool) -> None:
        with writing(self._campaign.room.key) as table_write:
            if found := change():
                self.reveal(table_write, found)

    def reveal(self, write: Write, ids: list[str]) -> None:
        table = room_type_of(write.room)
        assert isinstance(table, BoardRoom)
        table.reveal(write, ids)

    @cached_property
    def _campaign(self) -> Campaign:
        return Campaign.objects.select_related("room").get(scenes__map__room=self.room)

    @cached_property
    def _stored(self) -> StoredGame:
        return StoredGame.load(self._campaign)

    @cached_property
    def _gms(self) -> set[int]:
        gms = Campaign.objects.filter(scenes__map__room=self.room, gms__is_active=True)
        return set(gms.values_list("gms", flat=True))


class MapForm(forms.Form):
    map = forms.CharField()  # the map that the page was showing


Handler = Callable[[BoardRoom, Board, Viewer, Fields], None]


def map_action(
    name: str, audiences: Collection[Audience], form: type[MapForm], is_move: bool = False
) -> Callable[[Handler], Handler]:
    """Register an action for both rooms. A move changes nothing but a token's place or a door."""

    def register(handler: Handler) -> Handler:
        @action(BoardRoom, name, audiences, form)  # type: ignore[type-abstract]
        def handle(room_type: BoardRoom, write: Write, fields: Fields) -> None:
            def change() -> list[str]:
                board = room_type.board
                if board is None and not fields["map"]:
                    raise Refusal("no_map", "No map is open at this table.")
                if board is None or fields["map"] not in ("", board.map.key):
                    raise Refusal("too_late", "The table has gone on to another map, so nothing was done.")
                with board.changing() as found:
                    handler(room_type, board, write.by, fields)
                return found

            room_type.change_map(write, change, is_move)

        return handler

    return register
