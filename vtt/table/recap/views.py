from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.table.access import seated


@never_cache
@require_safe
def recap(request: HttpRequest, key: str) -> HttpResponse:
    table, _ = seated(request, key)
    return render(request, "table/recap/recap.html", {"title": table.campaign.play.mission.title})
