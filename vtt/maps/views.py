"""The GM's page for a map, and its pictures, each cut down to what the asker may see."""

from django.core.exceptions import PermissionDenied
from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.accounts.visitors import visitor
from vtt.campaigns import photos, pictures
from vtt.campaigns.access import campaigns_of
from vtt.core.responses import plain_text
from vtt.maps import fog, limits, tiles
from vtt.maps.board import Board
from vtt.maps.models import Map
from vtt.maps.panels import LAYERS, pieces
from vtt.maps.placement import place_the_plans
from vtt.maps.room_types import BoardRoom, MapDesk, maps, own_map
from vtt.maps.sketch import Sketch
from vtt.rooms.actions import perform
from vtt.rooms.reads import read_only
from vtt.rooms.room_types import room_type_of
from vtt.rooms.views import room_page
from vtt.rooms.writes import writing

KEPT_SECONDS = 24 * 60 * 60


@require_safe
def desk(request: HttpRequest, key: str) -> HttpResponse:
    map = own_map(request, key)
    with writing(map.scene.campaign.room.key):
        place_the_plans(MapDesk(map.room).board)
    return room_page(request, key, "maps/desk.html", {"map": map, "layers": LAYERS})


@require_safe
def tile(request: HttpRequest, key: str, picture: str, level: int, x: int, y: int) -> HttpResponse:
    with read_only():
        board, is_gm = _board_for(request, key)
        pyramid = tiles.Pyramid(board.map.width, board.map.height)
        if picture != board.map.picture or not pyramid.has(level, x, y):
            raise Http404
        explored = None if is_gm or board.map.fog == Map.Fog.OFF else board.explored
    box = pyramid.box(level, x, y)
    version = explored.version_of(box) if explored else fog.ALL
    if version == fog.NONE:
        raise Http404
    with default_storage.open(tiles.path(picture, level, x, y)) as file:
        whole = file.read()
    if version == fog.ALL:
        return _picture(whole, "image/webp", keep=True)
    assert explored
    return _picture(tiles.fogged(whole, explored, box), "image/webp", keep=False)


@require_safe
def veil(request: HttpRequest, key: str) -> HttpResponse:
    with read_only():
        board, _is_gm = _board_for(request, key)
        return _picture(
            board.explored.veil, "image/png", keep=request.GET.get("v") == board.map.explored_stamp
        )


@require_safe
def sketch(request: HttpRequest, key: str) -> HttpResponse:
    with read_only():
        board, is_gm = _board_for(request, key)
        # A picture has its own walls, and the lines that stand for them stay the GM's.
        drawn = Sketch.blank() if board.map.picture else board.sketch
        explored = None if is_gm or board.map.fog == Map.Fog.OFF else board.explored
    return _picture(drawn.picture(explored), "image/png", keep=False)


@require_safe
def token_picture(request: HttpRequest, key: str, token: str, name: str) -> HttpResponse:
    with read_only():
        board, is_gm = _board_for(request, key)
        found = board.token(token)
        if not found or not (is_gm or board.shows([found])):
            raise Http404
        # A foe who is yet to come may have a bear's picture, or a kind's.
        if name != board.upload_of(found) and not (
            is_gm and name in pictures.used_by(board.map.scene.campaign)
        ):
            raise Http404
    return _picture(pictures.read(name), "image/webp", keep=True)


@never_cache
@require_safe
def token_drawer(request: HttpRequest, key: str, token: str) -> HttpResponse:
    map = own_map(request, key)
    room_type = MapDesk(map.room)
    piece = next((one for one in pieces(*room_type.extras, is_gm=True) if one.key == token), None)
    if piece is None:
        raise Http404
    context = {
        "map": map,
        "piece": piece,
        "token": room_type.board.token(token),
        "sizes": range(1, limits.TOKEN_SIZE + 1),
    }
    return render(request, "maps/token_drawer.html", context)


@require_POST
def upload_token_picture(request: HttpRequest, key: str, token: str) -> HttpResponse:
    """Answers as an action does. It isn't one, because a picture is re-encoded outside any transaction.

    The drawer's other fields come with the picture, and are saved with it or not at all.
    """
    map = own_map(request, key)
    try:
        if "picture" not in request.FILES:
            raise Refusal("no_file", "Choose a picture.")
        name = pictures.keep(pictures.reencode_token(request.FILES["picture"].read()))  # type: ignore[union-attr]
        with writing(key), writing(map.scene.campaign.room.key):
            if "size" in request.POST:
                asker = visitor(request.user, request.session, key)
                perform(key, asker, "dress-token", request.POST.dict() | {"token": token})
            for character in (one.character for one in map.tokens.filter(key=token) if one.character):
                photos.replace(character, name)
            map.tokens.filter(key=token, character=None).update(picture=name)
    except Refusal as refusal:
        return plain_text(explain(refusal), 409)
    return HttpResponse(status=204)


def _board_for(request: HttpRequest, key: str) -> tuple[Board, bool]:
    """The board, and whether the asker prepares it. Anyone else gets only the map that their table is on."""
    map = get_object_or_404(maps().select_related("scene__campaign__room"), room__key=key)
    if campaigns_of(request).filter(pk=map.scene.campaign_id).exists():
        return MapDesk(map.room).board, True
    table = room_type_of(map.scene.campaign.room)
    viewer = table.viewer(visitor(request.user, request.session, table.room.key))
    if viewer is None:
        raise PermissionDenied
    if not isinstance(table, BoardRoom) or not table.board or table.board.map.pk != map.pk:
        raise Http404
    return table.board, viewer.audience.sees_secrets


def _picture(data: bytes, content_type: str, keep: bool) -> HttpResponse:
    response = HttpResponse(data, content_type=content_type)
    patch_cache_control(response, private=True, max_age=KEPT_SECONDS if keep else 0)
    return response
