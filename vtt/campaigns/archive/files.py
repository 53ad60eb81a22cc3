"""Reading and importing an archive. Whatever is wrong with one is a `Refusal` that names place and cause."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from django.utils.translation import gettext as _

from rules.refusal import Refusal
from vtt.accounts.models import Person
from vtt.campaigns import pictures
from vtt.campaigns.archive import format, parser, sections
from vtt.campaigns.archive.importer import adopt
from vtt.campaigns.archive.sources import DOCUMENT, DOCUMENT_BYTES, PICTURES, SECTIONS, Source, opened
from vtt.campaigns.archive.validation import at, check
from vtt.campaigns.models import Campaign
from vtt.core import process_pool

LIGHT_BYTES = 2**18  # a smaller document isn't worth sending to the process pool


def read_document(path: Path | IO[bytes]) -> format.Document:
    """The legal document of a zip, a folder or a bare JSON file. Needs no database."""
    with opened(path) as source:
        return read_source(source)


def import_campaign(path_or_file: Path | IO[bytes], gm: Person) -> Campaign:
    with unpacked(path_or_file) as (document, stored, writers):
        return adopt(document, gm, stored, writers)


@contextmanager
def unpacked(
    path_or_file: Path | IO[bytes],
) -> Iterator[tuple[format.Document, dict[str, str], list[sections.Writer]]]:
    """What `adopt` and `add_mission` take. Slow if there are pictures: enter it outside any transaction."""
    with opened(path_or_file) as source, ExitStack() as stack:
        document = read_source(source)
        writers = [
            stack.enter_context(section.unpack(files, document)) for section, files in sections_in(source)
        ]
        yield document, _keep_pictures(document, source), writers


def read_source(source: Source) -> format.Document:
    if DOCUMENT in source.sizes:
        parser.check_opening(next(source.pieces(DOCUMENT), b""))
    data = source.read(DOCUMENT, DOCUMENT_BYTES)
    document = parser.parse(data) if len(data) <= LIGHT_BYTES else process_pool.run(parser.parse, data)
    check(document)
    source.check_total()
    for name, place in _pictures(document).items():
        with at(place):
            source.check(PICTURES + name)
    return document


def _pictures(document: format.Document) -> dict[str, str]:
    """Each picture's name, and where it is used."""
    places = {
        one.photo: _("The picture of “%(name)s”") % {"name": one.name} for one in document.with_photos()
    }
    places |= {one.picture: _("Scene “%(name)s”") % {"name": one.title} for one in document.scenes}
    places |= {one.picture: _("Handout “%(name)s”") % {"name": one.title} for one in document.all_handouts()}
    return {name: place for name, place in places.items() if name}


def _keep_pictures(document: format.Document, source: Source) -> dict[str, str]:
    """None is stored until all are re-encoded."""
    large = {one.picture for one in document.scenes} | {one.picture for one in document.all_handouts()}
    with TemporaryFile() as waiting:
        sizes = {}
        for name, place in _pictures(document).items():
            reencode = pictures.reencode if name in large else pictures.reencode_token
            with at(place):
                sizes[name] = waiting.write(reencode(source.read(PICTURES + name)))
        waiting.seek(0)
        return {name: pictures.keep(waiting.read(size)) for name, size in sizes.items()}


def sections_in(source: Source) -> list[tuple[sections.Section, Source]]:
    names = sorted({name.split("/")[0] for name in source.under(SECTIONS).sizes if "/" in name})
    for name in names:
        if name not in sections.registered:
            raise Refusal(
                "unknown_section",
                "That campaign has a section “%(name)s”, which this Bearpit can't read. "
                "Ask the host to upgrade it.",
                name=name[:40],
            )
    return [(sections.registered[name], source.under(f"{SECTIONS}{name}/")) for name in names]
