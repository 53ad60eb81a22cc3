from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from vtt.accounts.links import shareable
from vtt.dojo.tournaments.models import Tournament
from vtt.rooms.views import room_page


@require_safe
def tournament(request: HttpRequest, key: str) -> HttpResponse:
    found = get_object_or_404(Tournament.objects.select_related("room"), room__key=key)
    link = shareable(found.get_absolute_url(), request)
    return room_page(request, key, "dojo/tournaments/page.html", {"tournament": found, "link": link})
