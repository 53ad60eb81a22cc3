"""The dice tray, and searching the log. Entries are stored as codes, so they are worded to be searched."""

import unicodedata
from dataclasses import dataclass, replace

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules.wording.lines import tell
from vtt.core.responses import plain_text
from vtt.rooms.log import PAGE, LogCursor, LogReader
from vtt.rooms.models import Entry, Room
from vtt.rooms.reads import read_only
from vtt.table.access import seated
from vtt.table.talk.voices import characters_for, load_speakers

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
        "characters": characters_for(table, viewer).order_by("-at_table", "pk").defer("story", "notes"),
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


STRETCH = 2000  # entries looked at in one request


@dataclass(frozen=True)
class Found:
    entries: list[str]  # as HTML, newest first
    rest: LogCursor | None  # where to go on from, if the start of the log wasn't reached


def search(room: Room, until: LogCursor, reader: str, query: str, wanted: int = PAGE) -> Found:
    """Entries that hold every word of the query, in the stretch of the log that ends at `until`."""
    words = _folded(query).split()
    reading = LogReader(room)
    found: list[str] = []
    rest = until
    for entry in reversed(reading.last(STRETCH, until, reader)):
        if isinstance(entry, Entry):
            rest = replace(rest, number=rest.number - 1)
        else:
            rest = replace(rest, own=entry.number - 1)
        worded = _folded(str(tell(entry.code, entry.args)))
        if all(word in worded for word in words):
            found.append(reading.html(entry))
            if len(found) == wanted:
                break
    return Found(found, rest if rest != until and (rest.number or rest.own) else None)


def _folded(text: str) -> str:
    # Most Russians type a plain letter for yo.
    plain = unicodedata.normalize("NFKC", text).casefold()
    return plain.replace("\N{CYRILLIC SMALL LETTER IO}", "\N{CYRILLIC SMALL LETTER IE}")
