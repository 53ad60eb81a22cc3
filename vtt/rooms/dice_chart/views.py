from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.rooms.dice_chart.charts import charts
from vtt.rooms.dice_chart.tally import tally
from vtt.rooms.reads import read_only
from vtt.rooms.views import admitted


@require_safe
@never_cache
def dice_chart(request: HttpRequest, key: str) -> HttpResponse:
    """For the drawer, and for whoever may watch the room."""
    with read_only():
        room_type, _ = admitted(request, key)
        throws = tally(room_type.room)
    drawn = charts(throws)
    undrawn = throws.total() - sum(chart.throws for chart in drawn)
    return render(request, "rooms/dice_chart.html", {"charts": drawn, "undrawn": undrawn})
