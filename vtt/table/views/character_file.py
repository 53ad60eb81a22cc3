"""The drawer in which a character's face, name and skills are changed, and their uploaded pictures."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns import photos, pictures
from vtt.campaigns.access import campaigns_of
from vtt.campaigns.models import Campaign, Character
from vtt.campaigns.models.cast import AGENT_PORTRAITS
from vtt.core.rate_limits import Rate, TooFast
from vtt.core.responses import plain_text
from vtt.core.zips import MB
from vtt.rooms.actions import ACTIONS, acted, cleaned
from vtt.rooms.reads import read_only
from vtt.rooms.viewers import Audience, Viewer
from vtt.rooms.writes import writing
from vtt.table.access import seated
from vtt.table.character_file import UPLOADED, FileForm
from vtt.table.recruits import FREE
from vtt.table.room_type import TableRoom
from vtt.table.views.play import picture_response

# The drawer crops in the browser, and sends far less than this.
MOST_MB, MOST_MEGAPIXELS = 4, 16
UPLOADS = Rate(
    "PICTURES_PER_MINUTE",
    60,
    gettext_noop("The limit is %(most)s pictures a minute. Try again in %(wait)s s."),
)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def drawer(request: HttpRequest, key: str, who: str) -> HttpResponse:
    """A POST is answered as an action is. It isn't one, because a picture is re-encoded outside the lock."""
    with read_only():
        row, viewer = _theirs_to_change(request, key, who)
    if request.method != "POST":
        context = {
            "room_key": key,
            "row": row,
            "form": FileForm(row),
            "portraits": AGENT_PORTRAITS.items(),
            "uploaded": UPLOADED,
            "takes_uploads": row.campaign.gms.exists(),
        }
        return render(request, "table/character_file.html", context)
    try:
        ACTIONS.spend(viewer.id)
        cleaned(FileForm(row, request.POST))
        _save(request, key, who, _keep_photo(request, row.campaign, viewer))
    except TooFast as refusal:
        return refusal.mark(plain_text(explain(refusal), 429))
    except Refusal as refusal:
        return plain_text(explain(refusal), 409)
    return HttpResponse(status=204)


def _theirs_to_change(request: HttpRequest, key: str, who: str) -> tuple[Character, Viewer]:
    """To a player, somebody else and somebody who doesn't exist are refused alike."""
    table, viewer = seated(request, key)
    cast = table.campaign.cast.select_related("kind")
    if viewer.audience is Audience.GM:
        return get_object_or_404(cast, key=who), viewer
    seat = table.seat_of(viewer)
    if row := seat and cast.filter(seat=seat, key=who).first():
        return row, viewer
    raise PermissionDenied


def _keep_photo(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> str:
    files = request.FILES.getlist("photo")
    if not files:
        return ""
    if not campaign.gms.exists():
        raise Refusal("no_uploads", "A game with no GM takes no uploads. Choose a drawn face.")
    if viewer.audience is not Audience.GM:
        UPLOADS.spend(viewer.id)
    data = files[0].read()
    if len(data) > MOST_MB * MB:
        raise Refusal("too_big", "A picture can be %(most)s MB at most.", most=MOST_MB)
    return pictures.keep(photos.reencode(data, MOST_MEGAPIXELS))


def _save(request: HttpRequest, key: str, who: str, new_photo: str) -> None:
    try:
        with writing(key) as write:
            row, write.by = _theirs_to_change(request, key, who)  # the seat may have gone meanwhile
            form = FileForm(row, request.POST)
            cleaned(form)
            form.save(write, new_photo)
            acted.send(TableRoom, write=write)
    finally:
        if new_photo:
            pictures.delete_unused([new_photo])


@require_safe
def photo(request: HttpRequest, key: str, name: str) -> HttpResponse:
    """To anyone who doesn't prepare the campaign, nobody unseen or in disguise has a picture."""
    if campaign := campaigns_of(request).filter(room__key=key).first():
        is_a_kinds = campaign.kinds.filter(photo=name).exists()
        return _photo(name) if is_a_kinds else _photo_of(campaign.cast.all(), name)
    table, viewer = seated(request, key)
    in_sight = Q(at_table=True, hidden=False) & (Q(false_name="") | Q(unmasked=True) | Q(kind=None))
    if seat := table.seat_of(viewer):
        in_sight |= Q(seat=seat) | FREE  # a player chooses their next agent from the free ones
    return _photo_of(table.campaign.cast.filter(in_sight), name)


@require_safe
def recruits_photo(request: HttpRequest, token: str, name: str) -> HttpResponse:
    """For the join page, whose visitor has no seat yet."""
    return _photo_of(get_object_or_404(Campaign, invitation=token).cast.filter(FREE), name)


def _photo_of(cast: QuerySet[Character], name: str) -> HttpResponse:
    if not photos.showing(cast, name).exists():
        raise Http404
    return _photo(name)


def _photo(name: str) -> HttpResponse:
    try:
        return picture_response(name)
    except FileNotFoundError as error:  # it has just been replaced
        raise Http404 from error
