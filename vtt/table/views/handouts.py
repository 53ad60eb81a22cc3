from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.campaigns import pictures
from vtt.campaigns.access import campaigns_of
from vtt.campaigns.models import Handout
from vtt.table.views.access import seated

PICTURE_SECONDS = 24 * 60 * 60


@never_cache
@require_safe
def drawer(request: HttpRequest, key: str, handout: str) -> HttpResponse:
    return render(
        request, "table/handout.html", {"room_key": key, "handout": _readable(request, key, handout)}
    )


@require_safe
def picture(request: HttpRequest, key: str, handout: str, name: str) -> HttpResponse:
    if _readable(request, key, handout).picture != name:
        raise Http404
    response = HttpResponse(pictures.read(name), content_type="image/webp")
    patch_cache_control(response, private=True, max_age=PICTURE_SECONDS)
    return response


def _readable(request: HttpRequest, key: str, handout: str) -> Handout:
    """To anyone who doesn't prepare the campaign, a handout that hasn't been shown doesn't exist."""
    handouts = Handout.objects.filter(campaign__room__key=key)
    if not campaigns_of(request).filter(room__key=key).exists():
        seated(request, key)
        handouts = handouts.filter(shown=True)
    return get_object_or_404(handouts, key=handout)
