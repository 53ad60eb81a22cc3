"""Pages for paper: the agents' sheets, and the GM's run sheet."""

from dataclasses import dataclass
from typing import Any

from django.contrib.admin.views.decorators import staff_member_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules.bears import sheet
from rules.bears.stats import AGENT_VALUES, Stat
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns import photos, pictures
from vtt.campaigns.access import campaigns_of, mission_asked_for
from vtt.campaigns.models import Character, Encounter, Mission, Scene
from vtt.campaigns.models.cast import IS_PERSON
from vtt.campaigns.models.ordering import IN_ORDER

SHEETS_AT_ONCE = 100
PARTY_LINES = 20
ITEM_LINES = 5


@dataclass(frozen=True)
class StatLine:
    name: str
    value: int | None
    skill: str
    boxes: list[bool]  # one for each point; true if it is already lost


@staff_member_required
@never_cache
@require_safe
def sheets(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(campaigns_of(request), pk=pk)
    agents = campaign.cast.filter(kind=None).select_related("seat").prefetch_related("items")
    page = Paginator(agents.order_by("-at_table", "pk"), SHEETS_AT_ONCE).get_page(request.GET.get("page"))
    printed = [_sheet(row) for row in page]
    # Blank sheets fill the last page, or make one for a table that rolls up its agents on paper.
    printed += [_blank_sheet()] * (len(printed) % 2 if printed else 2)
    return render(
        request, "campaigns/print/sheets.html", {"campaign": campaign, "page": page, "sheets": printed}
    )


@staff_member_required
@never_cache
@require_safe
def run_sheet(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(campaigns_of(request), pk=pk)
    mission = mission_asked_for(request, campaign)
    agents = campaign.cast.filter(kind=None).order_by("-at_table", "pk").prefetch_related("items")
    planned = Encounter.bears.through.objects.filter(encounter__campaign=campaign).values("character")
    people = campaign.cast.filter(IS_PERSON).order_by(*IN_ORDER)
    others = campaign.cast.exclude(kind=None).exclude(IS_PERSON).exclude(extra=True).exclude(pk__in=planned)
    context = {
        "campaign": campaign,
        "mission": mission,
        "party": _cast(agents),
        "scenes": [_contents(mission, scene) for scene in mission.scenes.filter(archived=False)],
        "spare": _contents(mission, None),
        "people": _cast(people.select_related("kind").prefetch_related("items"), None),
        "bears": _cast(others.select_related("kind").prefetch_related("items")),
    }
    return render(request, "campaigns/print/run_sheet.html", context)


@staff_member_required
@never_cache
@require_safe
def picture(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    handout = get_object_or_404(get_object_or_404(campaigns_of(request), pk=pk).handouts, key=key)
    if not handout.picture or pictures.size(handout.picture) is None:
        raise Http404
    return HttpResponse(pictures.read(handout.picture), content_type="image/webp")


def _sheet(row: Character) -> dict[str, Any]:
    """Only what a player may read."""
    agent = row.as_rules()
    return {
        "name": row.name,
        "player": row.seat.name if row.seat else "",
        "picture": photos.face(row, row.campaign.room.key),
        "story": row.story,
        "stats": _stat_lines(agent),
        "items": agent.items,
        "spare_lines": range(max(1, ITEM_LINES - len(agent.items))),
    }


def _blank_sheet() -> dict[str, Any]:
    stats = [StatLine(_(stat.term), None, "", [False] * max(AGENT_VALUES)) for stat in Stat]
    return {"stats": stats, "items": (), "spare_lines": range(ITEM_LINES)}


def _stat_lines(one: sheet.Character) -> list[StatLine]:
    return [
        StatLine(_(stat.term), full, one.skills.get(stat, ""), [n >= one.stats[stat] for n in range(full)])
        for stat, full in one.full.items()
    ]


def _cast(rows: Any, most: int | None = PARTY_LINES) -> dict[str, Any]:
    lines = [
        _fighter(row.as_rules(), row.get_side_display() if row.is_person else row.kind or "", row.notes)
        for row in rows[:most]
    ]
    return {"fighters": lines, "more": rows.count() - len(lines)}


def _fighter(one: sheet.Character, kind: object, notes: str) -> dict[str, Any]:
    return {"who": one, "kind": kind, "stats": _stat_lines(one), "notes": notes}


def _contents(mission: Mission, scene: Scene | None) -> dict[str, Any]:
    """What is in a scene or, with None, in no scene."""
    return {
        "scene": scene,
        "tests": scene.tests.all() if scene else (),
        "encounters": [_encounter(one) for one in mission.encounters.filter(scene=scene)],
        "loot": mission.campaign.stock.filter(scene=scene),
        "handouts": mission.handouts.filter(scene=scene),
        "counters": [(one, range(one.size)) for one in mission.counters.filter(scene=scene)],
    }


def _encounter(encounter: Encounter) -> dict[str, Any]:
    notes = dict(encounter.bears.values_list("key", "notes"))
    late = {id for row in encounter.foes.all() if row.late for id in row.ids}
    try:
        foes = [
            _fighter(bear, kind, notes.get(bear.id, "")) | {"late": bear.id in late}
            for bear, kind in encounter.line_up()
        ]
    except Refusal as refusal:
        return {"encounter": encounter, "fault": explain(refusal)}
    return {"encounter": encounter, "fighters": foes}
