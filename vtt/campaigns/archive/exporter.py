"""From a campaign to its zip, a file at a time."""

import time
import zipfile
from collections.abc import Iterable, Iterator

from vtt.campaigns import pictures
from vtt.campaigns.archive import format, sections
from vtt.campaigns.archive.files import read_source
from vtt.campaigns.archive.serializer import describe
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
    stored = {one.picture: pictures.size(one.picture) for one in document.all_handouts() if one.picture}
    sizes = {PICTURES + name: size for name, size in stored.items() if size is not None}
    sizes |= {folder + name: size for folder, files in others.items() for name, size in files.sizes.items()}
    read_source(Source({DOCUMENT: len(text), **sizes}, lambda name: iter([text])))
    return _zipped(_files(document, text, others))


def _files(
    document: format.Document, text: bytes, others: dict[str, Source]
) -> Iterator[tuple[str, Iterable[bytes]]]:
    yield DOCUMENT, [text]
    for name in sorted({handout.picture for handout in document.all_handouts()} - {""}):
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
