"""What opens over the table. A page fetches an open drawer again whenever the table changes."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules.bears.choices import finds, receivers
from rules.bears.consequences import needs_getting_up
from rules.bears.effects import When
from rules.bears.sheet import Side
from rules.bears.stats import ATTACK_STATS, Stat
from rules.wording.bears import signed, stat_name
from rules.wording.stock import stock_name
from vtt.campaigns.adventures import ADVENTURES
from vtt.campaigns.effect_words import Names
from vtt.campaigns.models import Effect
from vtt.rooms.reads import read_only
from vtt.rooms.viewers import Audience
from vtt.table.access import seated
from vtt.table.panels.controls import controls_of, things_to_try
from vtt.table.panels.sheets import sheet_of
from vtt.table.talk.voices import load_speakers

COMMON_MODIFIERS = (-1, 1, 2)
WORDED = ("what", "target", "amount", "lasts", "words")  # of an effect


@never_cache
@require_safe
def character(request: HttpRequest, key: str, who: str) -> HttpResponse:
    """All of one character's moves, for their player. The GM also gets whatever can be done to them."""
    with read_only():
        table, viewer = seated(request, key)
        state, is_gm = table.state, viewer.audience is Audience.GM
        game = state.game_for(viewer.audience)
        found = game.find(who) if is_gm else state.agent_of(viewer)
        if not is_gm and (found is None or found.id != who):
            raise PermissionDenied
        if found is None:
            raise Http404
        context: dict[str, object] = {
            "room": table.room,
            "who": found,
            "sheet": sheet_of(state, found),
            "controls": controls_of(state, game, found, viewer.audience, request.GET.get("target", "")),
            "receivers": receivers(game, found),
            "finds": finds(game, found),
            "opened": request.GET.get("open", ""),
        }
        if "try" in request.GET:
            context["things"] = things_to_try(state, game, found, request.GET.get("target", ""))
            return render(request, "table/try_drawer.html", context | {"chosen": request.GET["try"]})
        if not is_gm:
            return render(request, "table/moves_drawer.html", context)
        context |= {
            "encounter": game.encounter,
            "may_get_up": not game.encounter and needs_getting_up(found),
            "voice": load_speakers(table.room).get(viewer.id),
            "row": table.campaign.cast.get(key=who),
            "modifiers": [(amount, signed(amount)) for amount in COMMON_MODIFIERS],
            "other_stats": [(stat, stat_name(stat)) for stat in Stat if stat not in ATTACK_STATS],
        }
        return render(request, "table/character_drawer.html", context)


@never_cache
@require_safe
def files(request: HttpRequest, key: str) -> HttpResponse:
    """The whole sheet of everybody in sight."""
    with read_only():
        table, viewer = seated(request, key)
        state = table.state
    game = state.game_for(viewer.audience)
    sheets = [sheet_of(state, one) for side in Side for one in game.side(side)]
    return render(request, "table/files_drawer.html", {"sheets": sheets})


@never_cache
@require_safe
def last_roll(request: HttpRequest, key: str) -> HttpResponse:
    """The roll that the GM may still overrule."""
    with read_only():
        table, viewer = seated(request, key)
        if viewer.audience is not Audience.GM:
            raise PermissionDenied
        last = table.state.last_roll
    context: dict[str, object] = {"room": table.room, "last": last}
    if last:
        roller = last.before[last.roll.by]
        claimed = [] if roller.now.ruling.no_claim else last.roll.claim.names(roller)
        context |= {"name": roller.name, "claimed": " + ".join(map(stock_name, claimed))}
    return render(request, "table/overrule_drawer.html", context)


@never_cache
@require_safe
def effects(request: HttpRequest, key: str) -> HttpResponse:
    """What the GM has set to happen in this scene, and what is waiting, with true names."""
    with read_only():
        table, viewer = seated(request, key)
        if viewer.audience is not Audience.GM:
            raise PermissionDenied
        game, names = table.game, Names(table.campaign.pk)
        rows = table.campaign.effects.filter(key__in=[one.id for one in game.script.triggers])
        sentences = [(names.sentence(row), row.key in game.story.fired) for row in rows]
    waiting = [
        names.sentence(Effect(when=When.CUE, **{name: getattr(one, name) for name in WORDED})).then
        for one in game.story.waiting
    ]
    context = {"sentences": sentences, "waiting": waiting, "facts": sorted(game.story.facts)}
    return render(request, "table/situation/effects_drawer.html", context)


@never_cache
@require_safe
def missions(request: HttpRequest, key: str) -> HttpResponse:
    """What the party could play next."""
    table, viewer = seated(request, key)
    campaign, is_gm = table.campaign, viewer.audience is Audience.GM
    if not (is_gm or (viewer.id and table.setup.refereed)):
        raise PermissionDenied
    own = list(campaign.missions.all())
    unplayed = [one for slug, one in ADVENTURES.items() if all(mission.adventure != slug for mission in own)]
    context = {"room": table.room, "campaign": campaign, "missions": own, "adventures": unplayed}
    if is_gm:
        return render(request, "table/missions_drawer.html", context)
    # A GM's missions are the GM's to choose, and their titles are secret.
    context = {
        "room": table.room,
        "mission": campaign.play.mission,
        "adventures": unplayed,
        "has_gm": campaign.gms.exists(),
    }
    return render(request, "table/auto_gm/adventures_drawer.html", context)
