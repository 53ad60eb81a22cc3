from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.core.responses import plain_text
from vtt.rooms.log import PAGE, LogCursor
from vtt.rooms.reads import read_only
from vtt.table.talk.search import search
from vtt.table.talk.voices import characters_for, load_speakers
from vtt.table.views.access import seated

TRAY_DICE = (4, 6, 8, 10, 12, 20, 100)
QUERY_LENGTH = 200


class SearchForm(forms.Form):
    q = forms.CharField(max_length=QUERY_LENGTH, required=False)
    until = forms.CharField(required=False)
    found = forms.IntegerField(min_value=0, max_value=10**9, required=False)  # by earlier requests


@never_cache
@require_safe
def tray(request: HttpRequest, key: str) -> HttpResponse:
    table, viewer = seated(request, key)
    room = table.campaign.room
    context = {
        "room": room,
        "viewer": viewer,
        "is_gm": viewer.audience.sees_secrets,
        "dice": TRAY_DICE,
        "saved": room.saved_rolls.filter(owner=viewer.id),
        "characters": characters_for(table, viewer)
        .order_by("-at_table", "pk")
        .only("key", "name", "hidden", "at_table", "campaign"),
        "voice": load_speakers(room).get(viewer.id),
        "query_length": QUERY_LENGTH,
    }
    return render(request, "table/talk/tray.html", context)


@never_cache
@require_safe
def results(request: HttpRequest, key: str) -> HttpResponse:
    """One stretch of a search. The page asks for the next by itself, until it has a page of results."""
    form = SearchForm(request.GET)
    with read_only():
        table, viewer = seated(request, key)
        if not form.is_valid():
            return plain_text(form.errors.as_text(), 400)
        query, before = form.cleaned_data["q"], form.cleaned_data["found"] or 0
        if not query:
            return HttpResponse()
        room = table.campaign.room
        until = LogCursor.latest(room, viewer.audience, viewer.id)
        if asked := LogCursor.parse(form.cleaned_data["until"]):
            # Only how far back to look is the page's to say, never which numbering.
            until = LogCursor(until.with_secrets, min(until.number, asked.number), min(until.own, asked.own))
        wanted = PAGE - before % PAGE
        found = search(room, until, viewer.id, query, wanted)
    context = {
        "room": room,
        "query": query,
        "found": found,
        "total": before + len(found.entries),
        "full": len(found.entries) == wanted,
    }
    return render(request, "table/talk/results.html", context)
