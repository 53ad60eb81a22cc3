"""What a campaign's page shows: one mission, and one page of its scenes."""

from typing import Any
from urllib.parse import urlsplit

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, QueryDict
from django.urls import reverse

from vtt.campaigns import effect_words
from vtt.campaigns.admin import extensions
from vtt.campaigns.admin.concurrent_edits import row_number
from vtt.campaigns.models import Campaign, Character, Effect, Mission, PlannedTest, Scene
from vtt.campaigns.models.cast import IS_PERSON
from vtt.campaigns.models.ordering import IN_ORDER
from vtt.core.responses import is_htmx

SCENES_A_PAGE = 10


def sort_of(row: Any) -> str:
    """Its model's name in the admin."""
    if isinstance(row, Character):
        return "npc" if row.is_person else "bear" if row.kind_id else "agent"
    return str(row._meta.model_name)


def anchor(row: Any) -> str:
    """The id of its element on the page."""
    return f"{sort_of(row)}-{row.pk}"


def editor_url(campaign_id: int, row: Any) -> str:
    # A request that is redirected here doesn't learn the part after the "#".
    return f"{reverse('admin:campaigns_campaign_change', args=[campaign_id])}?at={anchor(row)}#{anchor(row)}"


def scene_of(row: Any) -> Scene | None:
    row = row.owner if isinstance(row, Effect) else row
    return row if isinstance(row, Scene) else getattr(row, "scene", None)


def mission_of(row: Any) -> Mission | None:
    """None for what the whole campaign shares."""
    row = scene_of(row) or (row.owner if isinstance(row, Effect) else row)
    return row if isinstance(row, Mission) else getattr(row, "mission", None)


def contents(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    """The number of queries doesn't grow with the campaign, and other pages' scenes are only listed."""
    # A change to something that is in no mission leaves the GM on the page that they had.
    had = QueryDict(urlsplit(request.headers.get("HX-Current-URL", "")).query if is_htmx(request) else "")
    asked = request.GET if "mission" in request.GET else had
    row = _row_at(campaign, request.GET.get("at", ""))
    missions = list(campaign.missions.all())
    by_number = {mission.pk: mission for mission in missions}
    listed = by_number.get(row_number(asked.get("mission")))
    mission = mission_of(row) or listed or by_number[campaign.play.mission_id]

    every_scene: list[Any] = [*mission.scenes.values_list("pk", "title", "archived", named=True)]
    in_play = [one for one in every_scene if not one.archived]
    numbers = {one.pk: number for number, one in enumerate(in_play)}
    page_number: Any = asked.get("page") if mission == listed else 1
    if (scene := scene_of(row)) and scene.pk in numbers:
        page_number = numbers[scene.pk] // SCENES_A_PAGE + 1
    page = Paginator(in_play, SCENES_A_PAGE).get_page(page_number)
    shown = [one.pk for one in page]

    fights = ("foes__kind", "bears")
    parts = ("tests__during", "loot", "handouts", "counters", *(f"encounters__{part}" for part in fights))
    scenes = campaign.scenes.filter(pk__in=shown).prefetch_related(*parts, *extensions.scene_prefetches)
    cast = campaign.cast.filter(extra=False).select_related("kind", "seat").prefetch_related("items")
    return {
        "at": anchor(row) if row else "",
        "missions": missions,
        "mission": mission,
        "page": page,
        "outline": in_play,
        "scenes": scenes,
        "archived_scenes": [one for one in every_scene if one.archived],
        "encounters": mission.encounters.filter(scene=None).prefetch_related(*fights),
        "handouts": mission.handouts.filter(scene=None),
        "counters": mission.counters.filter(scene=None),
        "effects": effect_words.by_owner(campaign, _set_off_in(mission, shown)),
        "agents": cast.filter(kind=None),
        "bears": cast.exclude(kind=None).exclude(IS_PERSON),
        "people": cast.filter(IS_PERSON).order_by(*IN_ORDER),
        "armoury": campaign.stock.filter(scene=None),
        "scene_sections": extensions.scene_sections,
    }


def _row_at(campaign: Campaign, at: str) -> Any:
    sort, _dash, number = at.partition("-")
    rows: dict[str, Any] = {
        "mission": campaign.missions,
        "scene": campaign.scenes,
        "plannedtest": PlannedTest.objects.filter(scene__campaign=campaign),
        "encounter": campaign.encounters,
        "stock": campaign.stock,
        "handout": campaign.handouts,
        "counter": campaign.counters,
        "effect": campaign.effects,
        "npc": campaign.cast,
    }
    return rows[sort].filter(pk=row_number(number)).first() if sort in rows else None


def _set_off_in(mission: Mission, scenes: list[int]) -> Q:
    """The effects of these scenes and their parts, and of whatever is in no scene."""
    wanted = Q(scene__in=scenes) | Q(test__scene__in=scenes)
    wanted |= Q(scene=None, test=None, encounter=None, counter=None)
    for owner in ("encounter", "counter"):
        wanted |= Q(**{f"{owner}__scene__in": scenes})
        wanted |= Q(**{f"{owner}__scene": None, f"{owner}__mission": mission})
    return wanted
