"""From a campaign's rows to its archive. Seats, links, the log and a fight in progress are left out."""

import time
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from django.db.models import Model

from vtt.campaigns import models, pictures
from vtt.campaigns.archive import format, sections
from vtt.campaigns.archive.files import read_source
from vtt.campaigns.archive.sources import DOCUMENT, PICTURES, SECTIONS, Source
from vtt.campaigns.models import Campaign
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


def describe(campaign: models.Campaign) -> format.Document:
    own_kinds = list(campaign.kinds.all())
    kind_ids = {kind.pk: kind.name for kind in models.Kind.objects.filter(campaign=None)}
    kind_ids |= {kind.pk: f"kind-{number}" for number, kind in enumerate(own_kinds, 1)}
    cast = list(campaign.cast.prefetch_related("items"))
    bear_ids = {
        row.pk: f"bear-{number}" for number, row in enumerate((row for row in cast if row.kind_id), 1)
    }

    def encounter(row: models.Encounter) -> format.Encounter:
        foes = [_part(format.Foes, one, kind=kind_ids[one.kind_id], seed=one.key) for one in row.foes.all()]
        return _part(format.Encounter, row, bears=[bear_ids[bear.pk] for bear in row.bears.all()], foes=foes)

    def scene(row: models.Scene) -> format.Scene:
        return _part(
            format.Scene,
            row,
            current=row.pk == campaign.play.scene_id,
            tests=[_part(format.Test, test) for test in row.tests.all()],
            encounters=[encounter(one) for one in row.encounters.all()],
            loot=[_part(format.Stock, item) for item in row.loot.all()],
            handouts=[_part(format.Handout, handout) for handout in row.handouts.all()],
        )

    return _part(
        format.Document,
        campaign,
        format=format.FORMAT,
        version=format.VERSION,
        kinds=[_part(format.Kind, kind, id=kind_ids[kind.pk], stats=kind.given_stats) for kind in own_kinds],
        agents=[_character(format.Agent, row) for row in cast if not row.kind_id],
        bears=[
            _character(format.Bear, row, id=bear_ids[row.pk], kind=kind_ids[row.kind_id])
            for row in cast
            if row.kind_id
        ],
        armoury=[_part(format.Stock, item) for item in campaign.stock.filter(scene=None)],
        scenes=[scene(row) for row in campaign.scenes.all()],
        encounters=[encounter(row) for row in campaign.encounters.filter(scene=None)],
        handouts=[_part(format.Handout, row) for row in campaign.handouts.filter(scene=None)],
    )


def _character(shape: type[AnyPart], row: models.Character, **given: Any) -> AnyPart:
    items = [_part(format.Item, item) for item in row.items.all()]
    return _part(shape, row, stats=row.given_stats, items=items, **given)


def _part(shape: type[AnyPart], row: Model, **given: Any) -> AnyPart:
    """Whatever isn't given is the row's attribute of the same name."""
    return shape(**{name: getattr(row, name) for name in shape.model_fields.keys() - given.keys()}, **given)
