"""The two rooms that show a map: its own, where the GM prepares it, and the table."""

from abc import abstractmethod
from collections.abc import Callable, Collection
from functools import cached_property

from django import forms
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from rules.refusal import Refusal
from vtt.accounts.visitors import Visitor
from vtt.campaigns.access import campaigns_of
from vtt.campaigns.models import Campaign, Play
from vtt.campaigns.stored_game import StoredGame
from vtt.maps.board import LARGE_FIELDS, Board, Figure
from vtt.maps.models import Map, Token
from vtt.maps.panels import board_panels
from vtt.rooms.actions import Fields, action
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.room_types import Panels, RoomType, register
from vtt.rooms.viewers import Audience, Crowd, Viewer, viewer_id
from vtt.rooms.writes import Write, writing

SEATED = (Audience.GM, Audience.PLAYERS)


def maps() -> QuerySet[Map]:
    return Map.objects.defer(*LARGE_FIELDS).select_related("room")


def own_map(request: HttpRequest, key: str) -> Map:
    return get_object_or_404(maps(), room__key=key, scene__campaign__in=campaigns_of(request))


def figures_of(stored: StoredGame) -> list[Figure]:
    game = stored.game
    to_act = {game.pending.who} if game.pending else {one.id for one in game.yet_to_act()}
    return [Figure(stored.rows[one.id], one, one.id in to_act) for one in game.cast]


class BoardRoom(RoomType):
    @property
    @abstractmethod
    def campaign(self) -> Campaign: ...

    @property
    @abstractmethod
    def board(self) -> Board | None: ...

    def may_move(self, viewer: Viewer, token: Token) -> bool:
        return viewer.audience is Audience.GM


@register("map")
class MapDesk(BoardRoom):
    restless = True  # the table's game moves tokens too

    @property
    def title(self) -> str:
        return self.campaign.name

    @cached_property
    def campaign(self) -> Campaign:
        campaigns = Campaign.objects.filter(scenes__map__room=self.room)
        return campaigns.select_related("room").get()

    @cached_property
    def board(self) -> Board:
        map = maps().get(room=self.room)
        return Board(
            map, lambda: figures_of(StoredGame(self.campaign)), self.campaign.play.scene_id == map.scene_id
        )

    @cached_property
    def _gms(self) -> set[int]:
        gms = Campaign.objects.filter(scenes__map__room=self.room, gms__is_active=True)
        return set(gms.values_list("gms", flat=True))

    def viewer(self, visitor: Visitor) -> Viewer | None:
        if visitor.person_id in self._gms or (visitor.is_host and self._gms):
            return Viewer(Audience.GM, viewer_id(visitor.person_id), "GM")
        return None

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        return board_panels(self, self.board, audience)

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        return {}

    def may_speak(self, viewer: Viewer) -> bool:
        return False


class MapForm(forms.Form):
    map = forms.CharField()  # the map that the page was showing


Handler = Callable[[BoardRoom, Board, Viewer, Fields], None]


def map_action(
    name: str, audiences: Collection[Audience], form: type[MapForm]
) -> Callable[[Handler], Handler]:
    """Register an action for both rooms. Either way it runs under the table's lock, and both are redrawn."""

    def register(handler: Handler) -> Handler:
        @action(BoardRoom, name, audiences, form)  # type: ignore[type-abstract]
        def handle(room_type: BoardRoom, write: Write, fields: Fields) -> None:
            with writing(room_type.campaign.room.key) as table_write:
                board = room_type.board
                if board is None and not fields["map"]:
                    raise Refusal("no_map", "No map is open at this table.")
                if board is None or fields["map"] not in ("", board.map.key):
                    raise Refusal("too_late", "The table has gone on to another map, so nothing was done.")
                with board.changing(table_write):
                    handler(room_type, board, write.by, fields)
                Play.objects.filter(campaign=room_type.campaign).update(map_changes=F("map_changes") + 1)
                # Only the map has changed, unless the log says that the party came upon a hidden bear.
                table_write.routine = not table_write.entries
                notify_room_changed(board.map.key)

        return handler

    return register
