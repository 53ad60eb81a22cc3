"""The adventures that ship: one folder each, laid out as an unpacked campaign archive."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.utils.translation import get_language

from vtt.accounts.models import Person
from vtt.campaigns import pictures
from vtt.campaigns.adventures.translations import in_english, translated
from vtt.campaigns.archive import format
from vtt.campaigns.archive.files import read_source, sections_in
from vtt.campaigns.archive.format import Document
from vtt.campaigns.archive.importer import adopt
from vtt.campaigns.archive.sections import Writer
from vtt.campaigns.archive.sources import PICTURES, opened
from vtt.campaigns.missions import add_mission
from vtt.campaigns.models import Campaign, Mission


@dataclass(frozen=True)
class Adventure:
    slug: str

    @property
    def folder(self) -> Path:
        return Path(__file__).parent / self.slug

    @property
    def poster(self) -> str:
        return f"art/scenes/{self.slug}.svg"

    @property
    def document(self) -> Document:
        """In the active language."""
        return _document(self.folder, get_language())


ADVENTURES = {slug: Adventure(slug) for slug in ("bar", "van", "sewers", "deal", "stronghold")}


def copy_adventure(
    slug: str, gm: Person | None, equal_succeeds: bool = False, with_maps: bool = True
) -> Campaign:
    document, stored, writers = _unpacked(slug, with_maps)
    return adopt(document.model_copy(update={"equal_succeeds": equal_succeeds}), gm, stored, writers)


def add_adventure(slug: str, campaign: Campaign, with_maps: bool = True) -> Mission:
    document, stored, writers = _unpacked(slug, with_maps)
    # The importer knows agents by name, and the campaign may have been begun in another language.
    known = {in_english(row.name): row.name for row in campaign.cast.filter(kind=None)}
    agents = [
        one.model_copy(update={"name": known.get(in_english(one.name), one.name)}) for one in document.agents
    ]
    return add_mission(campaign, document.model_copy(update={"agents": agents}), stored, writers)


@cache
def _document(folder: Path, language: str) -> Document:
    with opened(folder) as source:
        return read_source(translated(source, language))


def _unpacked(slug: str, with_maps: bool) -> tuple[Document, dict[str, str], list[Writer]]:
    """Like unpacking the folder, but quicker: the shipped pictures are re-encoded already."""
    adventure = ADVENTURES[slug]
    document = adventure.document
    stored = {
        name: pictures.keep((adventure.folder / PICTURES / name).read_bytes())
        for name in document.picture_names()
    }
    with opened(adventure.folder) as source:
        sections = sections_in(translated(source, get_language())) if with_maps else []
        writers = [section.unpack_shipped(files, document) for section, files in sections]
    mission = format.Mission(
        title=document.name, briefing=document.briefing, notes=document.notes, adventure=slug
    )
    return document.model_copy(update={"missions": [mission], "briefing": "", "notes": ""}), stored, writers
