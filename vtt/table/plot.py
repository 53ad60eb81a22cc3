"""The part of a table's snapshot that the GM prepared: the open scene, and what is at hand in it."""

import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q
from django_stubs_ext import StrOrPromise

from rules.bears.game import Call, Game
from rules.wording.bears import stat_name
from vtt.campaigns.backdrops import BRIEFING, backdrop_url
from vtt.campaigns.models import Campaign, Encounter, Kind, Stock
from vtt.figures.addresses import face_url
from vtt.rooms.viewers import Audience
from vtt.table.state import TableState

OFFSTAGE_SHOWN = 100


@dataclass(frozen=True)
class Link:
    key: str
    title: str
    shown: bool = False  # of a handout


@dataclass(frozen=True)
class Story:
    """What the players may read."""

    briefing: str
    table_rules: str
    scene: Link | None
    read_aloud: str
    picture: str  # the address of the one to show now


@dataclass(frozen=True)
class Prop:
    """Something prepared, and how often it has been used."""

    key: str
    used: int
    prompt: str


@dataclass(frozen=True)
class Test(Prop):
    call: Call
    success: str
    failure: str

    @property
    def stat_name(self) -> str:
        return stat_name(self.call.stat)


@dataclass(frozen=True)
class Loot(Prop):
    name: str
    fancy: bool
    note: str


@dataclass(frozen=True)
class Fight(Prop):
    pk: int
    title: str
    notes: str
    ambush: bool
    is_the_scenes_own: bool
    foes: tuple[tuple[int, StrOrPromise], ...]  # how many of each kind, or 0 for a bear with a name
    ids: tuple[str, ...]
    version: int  # changes when its forecast would

    def was_met(self, game: Game) -> bool:
        """By its own button, or by an ordinary start with its bears already at the table."""
        return bool(self.used or (self.ids and game.encounters and all(map(game.find, self.ids))))


@dataclass(frozen=True)
class Script:
    """What only the GM reads."""

    campaign_notes: str
    scene_notes: str
    rest: bool
    scenes: tuple[Link, ...]
    next_scene: Link | None
    tests: tuple[Test, ...]
    fights: tuple[Fight, ...]
    loot: tuple[Loot, ...]
    armoury: tuple[Loot, ...]
    handouts: tuple[Link, ...]

    def fights_to_come(self, game: Game) -> list[Fight]:
        return [one for one in self.fights if one.is_the_scenes_own and one.ids and not one.was_met(game)]


@dataclass(frozen=True)
class Reserves:
    """Whom the GM can bring on."""

    kinds: tuple[tuple[int, StrOrPromise, str], ...]  # the row's number, its label and its picture
    offstage: tuple[tuple[str, str, StrOrPromise], ...]  # a character's key, name and kind


@dataclass(frozen=True)
class Plot:
    name: str
    story: Story
    shown_handouts: tuple[Link, ...]
    script: Script
    reserves: Reserves
    shown_invitation: str  # empty unless TVs show it; it changes when the invitation does


def load_plot(campaign: Campaign, state: TableState) -> Plot:
    scene = campaign.play.scene
    at_hand, here = Q(scene=None) | Q(scene=scene), (None, scene and scene.pk)
    handouts = campaign.handouts.filter(at_hand | Q(shown=True)).values_list("key", "title", "shown", "scene")
    scenes = campaign.scenes.filter(archived=False).values_list("key", "title", "position", "pk")
    later = (Link(*row[:2]) for row in scenes if scene is None or row[2:] > (scene.position, scene.pk))
    encounters = campaign.encounters.filter(at_hand).prefetch_related(
        "foes__kind", "bears__kind", "bears__items"
    )
    stock = campaign.stock.filter(at_hand)
    offstage = campaign.cast.filter(at_table=False).select_related("kind")[:OFFSTAGE_SHOWN]
    script = Script(
        campaign.notes,
        scene.notes if scene else "",
        bool(scene and scene.rest),
        tuple(Link(*row[:2]) for row in scenes),
        next(later, None),
        tuple(
            Test(*_uses(state, row.key), row.as_call(), row.success, row.failure)
            for row in (scene.tests.all() if scene else ())
        ),
        tuple(_fight(state, row) for row in encounters),
        _loot(state, (row for row in stock if row.scene_id)),
        _loot(state, (row for row in stock if not row.scene_id)),
        tuple(Link(*row[:3]) for row in handouts if row[3] in here),
    )
    return Plot(
        campaign.name,
        Story(
            campaign.briefing,
            campaign.table_rules,
            Link(scene.key, scene.title) if scene else None,
            scene.read_aloud if scene else "",
            scene.picture_url if scene else backdrop_url(BRIEFING),
        ),
        tuple(Link(*row[:3]) for row in handouts if row[2]),
        script,
        Reserves(
            tuple((kind.pk, kind.label, face_url(kind.picture)) for kind in Kind.usable_in(campaign)),
            tuple((row.key, row.name, row.kind.label if row.kind else "") for row in offstage),
        ),
        campaign.on_tv[:8] if campaign.shows_invitation else "",
    )


def _uses(state: TableState, key: str) -> tuple[str, int, str]:
    used = state.play.used.count(key)
    return key, used, state.prompt(used, Audience.GM)


def _loot(state: TableState, rows: Iterable[Stock]) -> tuple[Loot, ...]:
    return tuple(Loot(*_uses(state, row.key), row.name, row.fancy, row.note) for row in rows)


def _fight(state: TableState, row: Encounter) -> Fight:
    kinds = Counter(foes.kind for foes in row.foes.all() for _ in range(foes.count))
    foes = (
        *((0, bear.name) for bear in row.bears.all()),
        *((count, kind.label) for kind, count in kinds.items()),
    )
    bears = [bear for bear, _ in row.line_up()]
    sheets = [(bear.full, bear.skills, bear.items, bear.hidden) for bear in bears]
    return Fight(
        *_uses(state, row.key),
        row.pk,
        row.title,
        row.notes,
        row.ambush,
        bool(row.scene_id),
        foes,
        tuple(bear.id for bear in bears),
        zlib.crc32(repr((row.ambush, sheets)).encode()),
    )
