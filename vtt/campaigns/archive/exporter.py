"""From a campaign's rows to its archive. Seats, links, the log and a fight in progress are left out."""

import time
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from django.db.models import F, Model

from rules.bears.effects import Effect, Story
from rules.bears.sheet import Readiness
from vtt.campaigns import models, pictures
from vtt.campaigns.archive import format, sections
from vtt.campaigns.archive.files import read_source
from vtt.campaigns.archive.sources import DOCUMENT, PICTURES, SECTIONS, Source
from vtt.campaigns.effect_words import Names
from vtt.campaigns.models import Campaign
from vtt.campaigns.models.ordering import IN_ORDER
from vtt.campaigns.stored_game import StoredGame
from vtt.core.zips import Pipe
from vtt.rooms.reads import read_only


def pack(campaign: Campaign) -> Iterator[bytes]:
    """Refuses at once, before the first byte, a campaign that could not be imported again."""
    with read_only():
        document = describe(Campaign.objects.get(pk=campaign.pk))
        others = {f"{SECTIONS}{name}/": one.pack(campaign) for name, one in sections.registered.items()}
    text = document.model_dump_json(indent=1).encode()
    stored = {name: pictures.size(name) for name in document.picture_names()}
    sizes = {PICTURES + name: size for name, size in stored.items() if size is not None}
    sizes |= {folder + name: size for folder, files in others.items() for name, size in files.sizes.items()}
    read_source(Source({DOCUMENT: len(text), **sizes}, lambda name: iter([text])))
    return _zipped(_files(document, text, others))


def _files(
    document: format.Document, text: bytes, others: dict[str, Source]
) -> Iterator[tuple[str, Iterable[bytes]]]:
    yield DOCUMENT, [text]
    for name in sorted(document.picture_names()):
        yield PICTURES + name, [pictures.read(name)]
    for folder, files in others.items():
        for name in files.sizes:
            yield folder + name, files.pieces(name)


def _zipped(files: Iterator[tuple[str, Iterable[bytes]]]) -> Iterator[bytes]:
    pipe = Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        for name, pieces in files:
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w") as member:
                for piece in pieces:
                    member.write(piece)
                    yield pipe.drain()
    yield pipe.drain()


AnyPart = TypeVar("AnyPart", bound=format.Part)


def describe(campaign: models.Campaign, afresh: bool = False) -> format.Document:
    """`afresh` leaves out what has come of the effects, and puts disguises on again."""
    game = StoredGame.load(Campaign.with_binned.select_related("play").get(pk=campaign.pk)).game
    story, now = (Story(), {}) if afresh else (game.story, {one.id: one.now for one in game.cast})
    fired = story.fired - {one.id for one in story.due}
    names = Names(campaign.pk)
    missions = list(campaign.missions.all())
    places = {row.pk: place for place, row in enumerate(missions, 1)}
    own_kinds = list(campaign.kinds.all())
    kind_ids = {kind.pk: kind.name for kind in models.Kind.objects.filter(campaign=None)}
    kind_ids |= {kind.pk: f"kind-{number}" for number, kind in enumerate(own_kinds, 1)}
    cast = list(campaign.cast.select_related("kind").prefetch_related("items"))
    agents = [row for row in cast if not row.kind]
    people = sorted((row for row in cast if row.is_person), key=lambda row: row.position)
    bears = [row for row in cast if row.kind and not row.is_person]
    ids = _ids(campaign, agent=agents, bear=bears, person=people)
    by_owner: dict[Model | None, list[format.Effect]] = defaultdict(list)
    for row in campaign.effects.select_related("scene", "test", "encounter", "counter"):
        if not names.is_broken(row):  # or it would do nothing, and couldn't be read back
            named = {name: format.renamed(getattr(row, name), ids) for name in ("target", "foe")}
            by_owner[row.owner].append(_part(format.Effect, row, fired=row.key in fired, **named))

    def character(shape: type[AnyPart], row: models.Character, **given: Any) -> AnyPart:
        readiness = now.get(row.key, Readiness())
        return _part(
            shape,
            row,
            id=ids[row.key],
            stats=row.given_stats,
            items=[_part(format.Item, item) for item in row.items.all()],
            modifiers=[_part(format.Modifier, one) for one in readiness.modifiers],
            marks=list(readiness.labels),
            **({"unmasked": row.unmasked and not afresh} if row.kind else {}),
            **given,
        )

    def waiting(effect: Effect) -> format.Consequence:
        item = (
            {"fancy": effect.item.fancy, "use": effect.item.use}
            if effect.item
            else {"fancy": False, "use": ""}
        )
        return _part(format.Consequence, effect, target=format.renamed(effect.target, ids), **item)

    def known(shape: type[AnyPart], row: Any, **given: Any) -> AnyPart:
        effects = {"effects": by_owner[row]} if "effects" in shape.model_fields else {}
        mission = {"mission": places[row.mission_id]} if "mission" in shape.model_fields else {}
        return _part(shape, row, id=ids[row.key], **effects, **mission, **given)

    def encounter(row: models.Encounter) -> format.Encounter:
        foes = [
            _part(
                format.Foes, one, id=ids[one.path].partition("/")[2], kind=kind_ids[one.kind_id], seed=one.key
            )
            for one in row.foes.all()
        ]
        bears = sorted(row.bears.all(), key=lambda one: (one.is_person, one.position))  # as an import will
        skipped = row.key in story.skipped
        return known(format.Encounter, row, bears=[ids[one.key] for one in bears], foes=foes, skipped=skipped)

    def contents(scene: models.Scene | None) -> dict[str, Any]:
        handouts = campaign.handouts.filter(scene=scene)
        return {
            "encounters": [encounter(row) for row in campaign.encounters.filter(scene=scene)],
            # Seats are left out, so one that was for chosen players is shown to nobody.
            "handouts": [known(format.Handout, row, shown=row.shown and not row.readers) for row in handouts],
            "counters": [
                known(format.Counter, row, count=min(row.size, story.counts.get(row.key, 0)))
                for row in campaign.counters.filter(scene=scene)
            ],
        }

    def scene(row: models.Scene) -> format.Scene:
        return known(
            format.Scene,
            row,
            current=row.pk == campaign.play.scene_id,
            tests=[
                known(format.Test, one, during=ids[one.during.key] if one.during else "")
                for one in row.tests.all()
            ],
            loot=[_part(format.Stock, item) for item in row.loot.all()],
            **contents(row),
        )

    return _part(
        format.Document,
        campaign,
        format=format.FORMAT,
        version=format.VERSION,
        **_missions(campaign, missions),
        kinds=[_part(format.Kind, kind, id=kind_ids[kind.pk], stats=kind.given_stats) for kind in own_kinds],
        agents=[character(format.Agent, row) for row in agents],
        bears=[character(format.Bear, row, kind=kind_ids[row.kind_id or 0]) for row in bears],
        people=[character(format.Person, row, side=row.as_rules().side) for row in people],
        armoury=[_part(format.Stock, item) for item in campaign.stock.filter(scene=None)]
        + [format.Stock(name=item.name, fancy=item.fancy, use=item.use) for item in game.lying],
        facts=sorted(story.facts),
        waiting=[waiting(one) for one in story.waiting if one.target in names.by_key],
        scenes=[scene(row) for row in campaign.scenes.all()],
        effects=by_owner[None],
        **contents(None),
    )


def _missions(campaign: models.Campaign, rows: list[models.Mission]) -> dict[str, Any]:
    """One that is only a briefing is written as version 1 had it, for the programs that read that."""
    if [(row.title, row.notes, row.adventure) for row in rows] == [(campaign.name, "", "")]:
        return {"briefing": rows[0].briefing, "missions": []}
    parts = [_part(format.Mission, row, current=row.pk == campaign.play.mission_id) for row in rows]
    return {"briefing": "", "missions": parts}


def _ids(campaign: models.Campaign, **cast: Iterable[models.Character]) -> dict[str, str]:
    """By key, and a row of foes by its path."""
    # Databases differ on where those in no scene go.
    by_scene: list[Any] = [F("scene__position").asc(nulls_first=True), "scene_id", *IN_ORDER]
    groups: dict[str, Iterable[Any]] = {
        **cast,
        "scene": campaign.scenes.all(),
        "test": models.PlannedTest.objects.filter(scene__campaign=campaign).order_by(*by_scene),
        "encounter": campaign.encounters.order_by(*by_scene),
        "handout": campaign.handouts.order_by(*by_scene),
        "counter": campaign.counters.order_by(*by_scene),
    }
    ids = {row.key: f"{noun}-{number}" for noun, rows in groups.items() for number, row in enumerate(rows, 1)}
    for encounter in campaign.encounters.prefetch_related("foes"):
        ids |= {row.path: f"{ids[encounter.key]}/row-{n}" for n, row in enumerate(encounter.foes.all(), 1)}
    return ids


def _part(shape: type[AnyPart], row: object, **given: Any) -> AnyPart:
    """Whatever isn't given is the row's attribute of the same name."""
    return shape(**{name: getattr(row, name) for name in shape.model_fields.keys() - given.keys()}, **given)
