"""The adventures that ship: one folder each, laid out as an unpacked campaign archive."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from django.utils.translation import gettext_noop

from vtt.accounts.models import Person
from vtt.campaigns import pictures
from vtt.campaigns.archive import format
from vtt.campaigns.archive.files import read_document, sections_in
from vtt.campaigns.archive.format import Document
from vtt.campaigns.archive.importer import adopt
from vtt.campaigns.archive.sections import Writer
from vtt.campaigns.archive.sources import PICTURES, opened
from vtt.campaigns.missions import add_mission
from vtt.campaigns.models import Campaign, Mission

# The stories are in English, but their names and blurbs are translated. Listed for xgettext to find.
POSTER_WORDS = (
    gettext_noop("The bar fight"),
    gettext_noop("Three bears are wrecking the Wet Sturgeon. One of them is wearing a veil."),
    gettext_noop("The armoured van"),
    gettext_noop("A kingpin is on the road, nine days sober and weak as a kitten. A very large kitten."),
    gettext_noop("Something in the sewers"),
    gettext_noop("Bears are pouring out of the drains, in nightcaps, furious. Somebody must be to blame."),
    gettext_noop("The deal"),
    gettext_noop("The bears and the Mafia sign at midnight. Both sides are delighted, which can't be right."),
    gettext_noop("The silent stronghold"),
    gettext_noop("Nobody has ever seen the ninja bears' fortress. Nobody has seen the ninja bears, either."),
)


@dataclass(frozen=True)
class Adventure:
    slug: str

    @property
    def folder(self) -> Path:
        return Path(__file__).parent / self.slug

    @property
    def poster(self) -> str:
        return f"art/scenes/{self.slug}.svg"

    @cached_property
    def document(self) -> Document:
        return read_document(self.folder)


ADVENTURES = {slug: Adventure(slug) for slug in ("bar", "van", "sewers", "deal", "stronghold")}


def copy_adventure(
    slug: str, gm: Person | None, equal_succeeds: bool = False, with_maps: bool = True
) -> Campaign:
    document, stored, writers = _unpacked(slug, with_maps)
    return adopt(document.model_copy(update={"equal_succeeds": equal_succeeds}), gm, stored, writers)


def add_adventure(slug: str, campaign: Campaign, with_maps: bool = True) -> Mission:
    return add_mission(campaign, *_unpacked(slug, with_maps))


def _unpacked(slug: str, with_maps: bool) -> tuple[Document, dict[str, str], list[Writer]]:
    """Like unpacking the folder, but quicker: the shipped pictures are re-encoded already."""
    adventure = ADVENTURES[slug]
    document = adventure.document
    stored = {
        name: pictures.keep((adventure.folder / PICTURES / name).read_bytes())
        for name in document.picture_names()
    }
    with opened(adventure.folder) as source:
        sections = sections_in(source) if with_maps else []
        writers = [section.unpack_shipped(files, document) for section, files in sections]
    mission = format.Mission(
        title=document.name, briefing=document.briefing, notes=document.notes, adventure=slug
    )
    return document.model_copy(update={"missions": [mission], "briefing": "", "notes": ""}), stored, writers
