"""The recap, as a page and as a file, and an agent's service record. Everybody gets the same, GMs too."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.campaigns.adventures import ADVENTURES
from vtt.core.responses import dead_end
from vtt.rooms.log_export import inlined
from vtt.rooms.reads import read_only
from vtt.table.access import seated
from vtt.table.plot import load_plot
from vtt.table.recap.log import Chapter, chapters_of
from vtt.table.recap.pictures import Addresses, Embedded, Linked, handouts_of, illustrate, was_shown
from vtt.table.recap.records import records_of
from vtt.table.recap.story import MOST_LISTED, story_of
from vtt.table.table import Table
from vtt.table.views.play import picture_response

STYLE_SHEETS = ("site/tokens.css", "site/site.css", "table/recap.css")


@never_cache
@require_safe
def recap(request: HttpRequest, key: str) -> HttpResponse:
    """`?mission=2` is the second that was played, and `?download` a file that needs no server."""
    is_file = "download" in request.GET
    with read_only():
        table, _viewer = seated(request, key)
        chapters = chapters_of(table.campaign)
        asked = request.GET.get("mission", str(len(chapters)))
        chapter = next((one for one in chapters if str(one.number) == asked), None)
        if chapter is None:
            advice = _("Open “The story so far” from the table's menu.")
            return dead_end(request, _("This party has played no such mission"), advice, 404)
        context = _report(table, chapters, chapter, Embedded() if is_file else Linked(key))
    if not is_file:
        return render(request, "table/recap/recap.html", context | {"room": table.room, "chapters": chapters})
    page = render_to_string("table/recap/file.html", context | {"style": inlined(STYLE_SHEETS)})
    name = f"{slugify(chapter.title, allow_unicode=True) or 'bearpit'}-recap.html"
    return HttpResponse(page, headers={"Content-Disposition": content_disposition_header(True, name)})


def _report(
    table: Table, chapters: list[Chapter], chapter: Chapter, addresses: Addresses
) -> dict[str, object]:
    campaign, story = table.campaign, story_of(table.room, chapter)
    party = [
        (record, addresses.face(record.agent, record.name))
        for record in records_of(campaign, chapters)
        if chapter.number in record.chapters
    ]
    illustrate(campaign, story.parts, addresses)
    handouts = handouts_of(campaign, chapter)[:MOST_LISTED]
    titles = {row.title for row in handouts}
    adventure = ADVENTURES.get(chapter.adventure)
    return {
        "name": campaign.name,
        "chapter": chapter,
        "poster": addresses.drawing(adventure.poster if adventure else "art/backdrops/office.svg"),
        "story": story,
        "party": party,
        "handouts": [(row, row.picture and addresses.upload(row.picture)) for row in handouts],
        "returned": [title for title in story.handout_titles if title not in titles][:MOST_LISTED],
        "is_over": not chapter.is_current or (adventure is not None and _is_at_the_end(table)),
    }


def _is_at_the_end(table: Table) -> bool:
    """Asked only of a shipped adventure. How much is left of a GM's own is their secret."""
    game, plot = table.game, load_plot(table.campaign, table.state)
    to_come = game.encounter or plot.script.next_scene(game) or plot.script.fights_to_come(game)
    return plot.story.scene is not None and not to_come


@require_safe
def picture(request: HttpRequest, key: str, name: str) -> HttpResponse:
    if not was_shown(seated(request, key)[0].campaign, name):
        raise Http404
    return picture_response(name)


@never_cache
@require_safe
def service_record(request: HttpRequest, key: str, who: str) -> HttpResponse:
    with read_only():
        campaign = seated(request, key)[0].campaign
        chapters = chapters_of(campaign)
        record = next((one for one in records_of(campaign, chapters) if one.agent.key == who), None)
    if record is None:
        raise Http404
    served = [one for one in chapters if one.number in record.chapters]
    return render(request, "table/recap/record_drawer.html", {"key": key, "record": record, "served": served})
