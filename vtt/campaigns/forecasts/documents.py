"""The party and the encounters of a campaign's document, as the rules know them. Needs no database."""

from dataclasses import replace
from functools import partial

from rules.bears import kinds, sheet
from rules.bears.forecast.playing import Opposition
from vtt.campaigns import models
from vtt.campaigns.archive import format
from vtt.campaigns.archive.importer import columns_of
from vtt.campaigns.forecasts.questions import made_up_to, run_through


def party_of(document: format.Document, size: int) -> list[sheet.Character]:
    return made_up_to(size, [_character(f"agent-{n}", one, None) for n, one in enumerate(document.agents)])


def run_of(document: format.Document) -> list[Opposition]:
    scenes = ((scene.rest, scene.encounters) for scene in document.scenes if not scene.archived)
    return [opposition for _, opposition in run_through(scenes, partial(opposition_of, document))]


def opposition_of(document: format.Document, encounter: format.Encounter) -> Opposition:
    rows = {name: models.Kind(name=name) for name in kinds.KINDS}
    for kind in document.kinds:
        rows[kind.id] = models.Kind(campaign_id=0, **columns_of(kind, models.Kind))
    bears = [
        _character(bear.id, bear, rows[bear.kind].as_rules())
        for bear in document.bears
        if bear.id in encounter.bears
    ]
    for foes in encounter.foes:
        bears += models.Foes(kind=rows[foes.kind], **foes.model_dump(exclude={"kind", "seed"})).bears()
    return Opposition(tuple(bears), encounter.ambush)


def _character(id: str, part: format.Character, kind: kinds.Kind | None) -> sheet.Character:
    full = sheet.full_stats(kind, part.stats)
    items = tuple(models.Item(**item.model_dump()).as_rules() for item in part.items)
    character = sheet.Character(id, part.name, full, full, kind, part.skills, items)
    return replace(character, hidden=bool(kind and kind.starts_hidden))
