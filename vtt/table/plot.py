"""The part of a table's snapshot that the GM prepared: the open scene, and what is at hand in it."""

import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.db.models import Q
from django_stubs_ext import StrOrPromise

from rules.bears.effects import ALWAYS, Condition
from rules.bears.game import Call, Game
from rules.bears.stats import Stat
from rules.wording.bears import stat_name
from vtt.campaigns import photos
from vtt.campaigns.backdrops import BRIEFING, backdrop_url
from vtt.campaigns.models import Campaign, Encounter, Kind, Stock
from vtt.figures.addresses import face_url
from vtt.rooms.viewers import Audience
from vtt.table.handouts import Offered
from vtt.table.state import TableState

OFFSTAGE_SHOWN = 100


@dataclass(frozen=True)
class Link:
    key: str
    title: str


@dataclass(frozen=True)
class SceneLink:
    key: str
    title: str
    condition: Condition = ALWAYS


@dataclass(frozen=True)
class Story:
    """What the players may read."""

    mission: Link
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
    condition: Condition
    is_objective: bool

    @property
    def stat_name(self) -> str:
        return stat_name(self.call.stat)


@dataclass(frozen=True)
class Loot(Prop):
    name: str
    fancy: bool
    note: str
    stat: Stat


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
    condition: Condition
    objective: str

    def is_on(self, game: Game) -> bool:
        """Whether the story leads to it."""
        return self.condition.holds(game.story.facts) and self.key not in game.story.skipped

    def was_met(self, game: Game) -> bool:
        """By its own button, or by an ordinary start with its bears already at the table."""
        return bool(self.used or (self.ids and game.encounters and all(map(game.find, self.ids))))


@dataclass(frozen=True)
class Script:
    """What only the GM reads."""

    campaign_notes: str
    mission_notes: str
    scene_notes: str
    rest: bool
    scenes: tuple[SceneLink, ...]
    later_scenes: tuple[SceneLink, ...]
    tests: tuple[Test, ...]
    fights: tuple[Fight, ...]
    loot: tuple[Loot, ...]
    armoury: tuple[Loot, ...]
    handouts: tuple[Offered, ...]

    def fights_to_come(self, game: Game) -> list[Fight]:
        own = (one for one in self.fights if one.is_the_scenes_own and one.ids)
        return [one for one in own if one.is_on(game) and not one.was_met(game)]

    def tests_to_come(self, game: Game) -> list[Test]:
        """Tests lead up to a fight. Once it has been fought, only those that depend on a fact are left."""
        fought = not self.fights_to_come(game) and any(
            one.is_the_scenes_own and one.was_met(game) for one in self.fights
        )
        unused = (one for one in self.tests if not (one.used or one.is_objective))
        return [
            one
            for one in unused
            if one.condition.holds(game.story.facts) and (one.condition.only_if or not fought)
        ]

    def next_scene(self, game: Game) -> SceneLink | None:
        return next((one for one in self.later_scenes if one.condition.holds(game.story.facts)), None)


@dataclass(frozen=True)
class Reserves:
    """Whom the GM can bring on."""

    kinds: tuple[tuple[int, StrOrPromise, str], ...]  # the row's number, its label and its picture
    offstage: tuple[tuple[str, str, StrOrPromise], ...]  # an agent's or a bear's key, name and kind
    people: tuple[tuple[str, str, str, str], ...]  # offstage too: a key, a name, any false name, and a face


@dataclass(frozen=True)
class Plot:
    name: str
    story: Story
    shown_handouts: tuple[Offered, ...]
    script: Script
    reserves: Reserves
    shown_invitation: str  # empty unless TVs show it; it changes when the invitation does
    has_several_missions: bool
    pinned: str  # not for onlookers


def load_plot(campaign: Campaign, state: TableState) -> Plot:
    scene, mission = campaign.play.scene, campaign.play.mission
    fighting = Q(key=state.game.encounter.planned if state.game.encounter else "")
    at_hand, here = (
        Q(scene=None, mission=mission) | Q(scene=scene, mission=mission),
        (None, scene and scene.pk),
    )
    handouts = [
        (Offered.of(row, state.setup.players), row.scene_id in here)
        for row in campaign.handouts.filter(at_hand | Q(shown=True))
    ]
    rows = mission.scenes.filter(archived=False).values_list(
        "position", "pk", "key", "title", "only_if", "unless"
    )
    scenes = {row[:2]: SceneLink(*row[2:4], Condition(*row[4:])) for row in rows}
    encounters = campaign.encounters.filter(at_hand | fighting).prefetch_related(
        "foes__kind", "bears__kind", "bears__items"
    )
    stock = campaign.stock.filter(Q(scene=None) | Q(scene=scene))
    script = Script(
        campaign.notes,
        mission.notes,
        scene.notes if scene else "",
        bool(scene and scene.rest),
        tuple(scenes.values()),
        tuple(link for place, link in scenes.items() if scene is None or place > (scene.position, scene.pk)),
        tuple(
            Test(
                *_uses(state, row.key),
                row.as_call(),
                row.success,
                row.failure,
                row.condition,
                bool(row.during_id),
            )
            for row in (scene.tests.all() if scene else ())
        ),
        tuple(_fight(state, row) for row in encounters),
        _loot(state, (row for row in stock if row.scene_id)),
        _loot(state, (row for row in stock if not row.scene_id)),
        tuple(one for one, is_here in handouts if is_here or one.private),
    )
    return Plot(
        campaign.name,
        Story(
            Link(mission.key, mission.title),
            mission.briefing,
            campaign.table_rules,
            Link(scene.key, scene.title) if scene else None,
            scene.read_aloud if scene else "",
            scene.picture_url if scene else backdrop_url(BRIEFING),
        ),
        tuple(one for one, _ in handouts if one.shown),
        script,
        _reserves(campaign, state.setup.room_key),
        campaign.on_tv[:8] if campaign.shows_invitation else "",
        campaign.missions.exclude(pk=mission.pk).exists(),
        campaign.pinned,
    )


def _reserves(campaign: Campaign, room_key: str) -> Reserves:
    offstage = campaign.cast.filter(at_table=False).select_related("kind")
    rows = offstage.order_by("extra", "position", "pk")[:OFFSTAGE_SHOWN]  # extras come last
    return Reserves(
        tuple((kind.pk, kind.label, face_url(kind.picture)) for kind in Kind.usable_in(campaign)),
        tuple((row.key, row.name, row.kind.label if row.kind else "") for row in rows if not row.is_person),
        tuple(
            (row.key, row.name, row.false_name if row.is_disguised else "", photos.face(row, room_key))
            for row in rows
            if row.is_person
        ),
    )


def with_uses(plot: Plot, state: TableState) -> Plot:
    """After a move, which may have called for one of the scene's tests."""
    if all(one.used == state.play.used.count(one.key) for one in plot.script.tests):
        return plot
    uses = ((one, *_uses(state, one.key)) for one in plot.script.tests)
    tests = tuple(replace(one, used=used, prompt=prompt) for one, _key, used, prompt in uses)
    return replace(plot, script=replace(plot.script, tests=tests))


def _uses(state: TableState, key: str) -> tuple[str, int, str]:
    used = state.play.used.count(key)
    return key, used, state.prompt(used, Audience.GM)


def _loot(state: TableState, rows: Iterable[Stock]) -> tuple[Loot, ...]:
    return tuple(
        Loot(*_uses(state, row.key), row.name, row.fancy, row.note, row.as_rules().stat) for row in rows
    )


def _fight(state: TableState, row: Encounter) -> Fight:
    kinds = Counter(foes.kind for foes in row.foes.all() if not foes.late for _ in range(foes.count))
    foes = (
        *((0, bear.name) for bear in row.bears.all()),
        *((count, kind.label) for kind, count in kinds.items()),
    )
    bears = row.as_rules().foes
    sheets = [(bear.full, bear.skills, bear.items, bear.hidden) for bear in bears]
    return Fight(
        *_uses(state, row.key),
        row.pk,
        row.title,
        row.notes,
        row.ambush,
        row.scene_id is not None and row.scene_id == state.play.scene_id,
        foes,
        tuple(bear.id for bear in bears),
        zlib.crc32(repr((row.ambush, sheets)).encode()),
        row.condition,
        row.objective,
    )
