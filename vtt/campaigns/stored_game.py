"""Between a campaign's rows and the referee's `Game`."""

import collections
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Q
from django.db.models.functions import Coalesce
from pydantic import TypeAdapter

from rules.bears import effects, gear, sheet
from rules.bears.game import Attempt, Blow, Call, Encounter, Game, Objective, Result, Script, Share
from rules.bears.referee import settle
from vtt.campaigns.cast_edits import logging_the_cast
from vtt.campaigns.models import Campaign, Character, Counter, Effect, Item, PlannedTest, Play
from vtt.rooms.room_types import room_type_of
from vtt.rooms.writes import Write, writing


@dataclass(frozen=True)
class Progress:
    """The part of a game that is on nobody's sheet. `Play.state` holds it."""

    encounter: Encounter | None = None
    encounters: int = 0
    pending: Blow | Share | None = None
    calls: tuple[Call, ...] = ()
    queued: tuple[Share, ...] = ()
    lying: tuple[gear.Item, ...] = ()
    result: Result | None = None
    attempt: Attempt | None = None
    story: effects.Story = field(default_factory=effects.Story)
    readiness: dict[str, sheet.Readiness] = field(default_factory=dict)


_PROGRESS = TypeAdapter(Progress)
_IN_THE_GAME = [name for name in Progress.__match_args__ if name != "readiness"]


@dataclass(frozen=True)
class Role:
    """What a character's row holds besides the rules' sheet. For one in disguise, only the disguise."""

    pk: int
    seat_id: int | None
    picture: str
    kind: str | None
    photo: str

    @classmethod
    def of(cls, row: Character) -> Self:
        if row.is_disguised:
            return cls(row.pk, None, row.false_portrait, None, "")
        return cls(row.pk, row.seat_id, row.picture, row.kind.name if row.kind else None, row.shown_photo)


@dataclass(frozen=True)
class PlayState:
    """The columns of a `Play`, in their order."""

    campaign_id: int
    state: dict[str, Any]
    last_roll: dict[str, Any] | None
    mission_id: int
    scene_id: int | None
    used: list[str]
    bears_running: str
    steps: int
    undos: int
    open_undos: int

    @classmethod
    def of(cls, play: Play) -> Self:
        return cls(*(getattr(play, name) for name in cls.__match_args__))

    def as_row(self) -> Play:
        return Play.from_db(DEFAULT_DB_ALIAS, list(vars(self)), list(vars(self).values()))


class StoredGame:
    """A campaign's game as the database has it. Save only while the campaign's room is locked."""

    def __init__(self, play: Play, game: Game, roles: Mapping[str, Role]) -> None:
        self.play, self.game, self.roles = play, game, roles

    @classmethod
    def load(cls, campaign: Campaign) -> Self:
        present = Character.objects.filter(campaign=campaign, at_table=True)
        rows = list(present.select_related("kind").prefetch_related("items"))
        progress = _PROGRESS.validate_python(campaign.play.state)
        cast = (
            replace(row.as_rules(), now=progress.readiness.get(row.key, sheet.Readiness())) for row in rows
        )
        game = Game(
            tuple(cast), campaign.house_rules, **{name: getattr(progress, name) for name in _IN_THE_GAME}
        )
        stored = cls(campaign.play, game, {row.key: Role.of(row) for row in rows})
        stored.game = stored.with_script(game)
        return stored

    def with_script(self, game: Game, also: Collection[str] = ()) -> Game:
        """With the triggers that could be set off now. `also` names a test or fight about to begin."""
        keys = {*also, *planned_keys(game)}
        return replace(game, script=load_script(self.play, keys))

    def save(self, game: Game) -> None:
        """Writes only the rows that differ."""
        before = {character.id: character for character in self.game.cast}
        roles = {one.id: self._save_character(one, before.pop(one.id, None)) for one in game.cast}
        for gone in before:
            _update(self.roles[gone], at_table=False)
        readiness = {character.id: character.now for character in game.cast}
        progress = Progress(**{name: getattr(game, name) for name in _IN_THE_GAME}, readiness=readiness)
        self.play.state = _PROGRESS.dump_python(progress, mode="json", exclude_defaults=True)
        self.play.save()
        self.game, self.roles = game, roles

    def _save_character(self, character: sheet.Character, before: sheet.Character | None) -> Role:
        is_new = before is None
        if before is None:  # effects may have changed them since they came on
            row = self._row(character.id)
            role, before = Role.of(row), row.as_rules()
        else:
            role = self.roles[character.id]
        if before.disguised and not character.disguised:
            _update(role, unmasked=True)
            role = Role.of(self._row(character.id))
        if before.side is not character.side:
            _update(role, side=character.allegiance.value if character.allegiance else "")
        if is_new or (before.stats, before.hidden) != (character.stats, character.hidden):
            wounds = {stat.value: points for stat, points in character.wounds.items() if points}
            _update(role, at_table=True, hidden=character.hidden, wounds=wounds)
        if before.items != character.items:
            _save_items(Character.objects.get(pk=role.pk), character)
        return role

    def _row(self, key: str) -> Character:
        return Character.objects.select_related("kind").get(campaign=self.play.campaign_id, key=key)


def planned_keys(game: Game) -> set[str]:
    """Of the planned fight and tests that are under way."""
    return {one.planned for one in (*game.calls, game.encounter) if one and one.planned}


def load_script(play: Play, keys: Collection[str]) -> Script:
    """What belongs to the open scene or to none, and to the tests and encounters that have these keys."""

    campaign_id, scene_id = play.campaign_id, play.scene_id

    def at_hand(path: str) -> Q:
        here = Q(**{f"{path}__scene": scene_id}) if scene_id else Q(pk__in=())
        anywhere = (
            Q(**{f"{path}__scene": None, f"{path}__mission": play.mission_id}) if path != "test" else here
        )
        return here | anywhere | Q(**{f"{path}__key__in": keys})

    of_a_fight = Q(encounter__isnull=False) & at_hand("encounter")
    of_a_test = Q(test__isnull=False) & (
        at_hand("test") | Q(test__during__isnull=False) & at_hand("test__during")
    )
    of_the_scene = Q(test=None, encounter=None, counter=None) & (Q(scene=None) | Q(scene=scene_id))
    rows = Effect.objects.filter(
        of_a_fight | of_a_test | of_the_scene | Q(counter__mission=play.mission_id), campaign=campaign_id
    )
    tests = PlannedTest.objects.filter(at_hand("during"), during__campaign=campaign_id).select_related(
        "during"
    )
    owner_key = Coalesce("test__key", "encounter__key", "counter__key", "scene__key")
    return Script(
        tuple(row.as_rules(row.owner_key) for row in rows.annotate(owner_key=owner_key)),
        tuple(
            effects.Counter(row.key, row.title, row.size, row.secret, row.scene_id in (None, scene_id))
            for row in Counter.objects.filter(mission=play.mission_id)
        ),
        tuple(Objective(row.as_call(row.key), row.during.key, row.condition) for row in tests if row.during),
    )


def _update(role: Role, **columns: object) -> None:
    """By `save`, whose signals undo depends on. `QuerySet.update` sends none."""
    row = Character.from_db(DEFAULT_DB_ALIAS, ["id"], [role.pk])
    vars(row).update(columns)
    row.save(update_fields=list(columns))


def _save_items(row: Character, character: sheet.Character) -> None:
    unsaved = collections.Counter(character.items)
    for stored in Item.objects.filter(owner=row):
        if unsaved[stored.as_rules()]:
            unsaved[stored.as_rules()] -= 1
        else:
            stored.delete()
    row.add_items(unsaved.elements())


@contextmanager
def editing(campaign: Campaign) -> Iterator[Write]:
    """Change a campaign's rows from outside the game. The game then catches up, and so do its open pages."""
    with writing(campaign.room.key) as write:
        with logging_the_cast(campaign):
            yield write
        stored = StoredGame.load(Campaign.objects.select_related("play").get(pk=campaign.pk))
        game, events = settle(stored.game)
        # Overruling goes back to the game before the roll, which would undo this edit.
        stored.play.last_roll = None
        stored.save(game)
        write.record(events)
        room_type_of(write.room).after_edit(write)
