"""A recap's pictures: which it may show, and their addresses on its page or inside a saved file."""

from base64 import b64encode
from collections.abc import Sequence
from itertools import pairwise

from django.conf import settings
from django.db.models import Q
from django.templatetags.static import static
from django.urls import reverse

from vtt.campaigns import photos, pictures
from vtt.campaigns.models import Campaign, Character, Handout
from vtt.figures.addresses import face_url
from vtt.figures.drawing import draw
from vtt.figures.wardrobe import look_of
from vtt.table.handouts import edition_of
from vtt.table.recap.log import MISSION_BEGUN, Chapter, chapters_of, standing
from vtt.table.recap.story import SCENE_OPENED, Part

MOST_EMBEDDED = 12_000_000  # bytes of uploads in one file, so that it can still be sent by email


class Linked:
    def __init__(self, room_key: str) -> None:
        self._room_key = room_key

    def drawing(self, path: str) -> str:
        return static(path)

    def upload(self, name: str) -> str:
        return reverse("recap-picture", args=[self._room_key, name])

    def face(self, agent: Character, name: str) -> str:
        if agent.photo and agent.at_table:
            return photos.address(self._room_key, agent.photo)
        return face_url(agent.picture, name)


class Embedded:
    def __init__(self) -> None:
        self._room_left = MOST_EMBEDDED

    def drawing(self, path: str) -> str:
        return _data_url("image/svg+xml", (settings.ASSETS / "static" / path).read_bytes())

    def upload(self, name: str) -> str:
        """Empty if it has gone missing, or doesn't fit."""
        size = pictures.size(name)
        if size is None or size > self._room_left:
            return ""
        self._room_left -= size
        return _data_url("image/webp", pictures.read(name))

    def face(self, agent: Character, name: str) -> str:
        photo = self.upload(agent.photo) if agent.photo and agent.at_table else ""
        return photo or _data_url("image/svg+xml", draw(look_of(agent.picture, name), "face").encode())


Addresses = Linked | Embedded


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def illustrate(campaign: Campaign, parts: Sequence[Part], addresses: Addresses) -> None:
    """An entry with no key gets only a backdrop, since its title may now be another scene's."""
    wanted = Q(key__in=[part.key for part in parts]) | Q(title__in=[part.title for part in parts])
    scenes = list(campaign.scenes.filter(wanted).only("campaign", "key", "title", "picture", "backdrop"))
    for part in parts:
        found = [one for one in scenes if (one.key == part.key if part.key else one.title == part.title)]
        if part.key and found and found[0].picture:
            part.picture = addresses.upload(found[0].picture)
        if part.title and not part.picture:
            backdrop = found[0].backdrop if len(found) == 1 else ""
            part.picture = addresses.drawing(f"art/backdrops/{backdrop or 'plain'}.svg")
    for before, part in reversed(list(pairwise(parts))):
        if part.picture == before.picture:  # the story stays in one place
            part.picture = ""


def handouts_of(campaign: Campaign, chapter: Chapter) -> list[Handout]:
    """Those that everybody has, or had when the mission ended, unless rewritten since."""
    if chapter.is_current:
        return [row for row in campaign.handouts.filter(shown=True) if not row.readers]
    rows = campaign.handouts.filter(key__in=chapter.handouts)
    return [row for row in rows if edition_of(row) == chapter.handouts[row.key]]


def was_shown(campaign: Campaign, name: str) -> bool:
    """Whether some recap may show this upload."""
    keys = list(campaign.scenes.filter(picture=name).values_list("key", flat=True))
    if keys:
        named = Q(args__scene__in=keys) | Q(args__scene_left__scene__in=keys)
        logged = standing(campaign.room).filter(named, code__in=(SCENE_OPENED, MISSION_BEGUN))
        if (campaign.play.scene and campaign.play.scene.key in keys) or logged.exists():
            return True
    own = set(campaign.handouts.filter(picture=name).values_list("key", flat=True))
    chapters = (one for one in chapters_of(campaign) if one.is_current or own & one.handouts.keys())
    return any(row.picture == name for chapter in chapters for row in handouts_of(campaign, chapter))
