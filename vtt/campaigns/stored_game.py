"""Between a campaign's rows and the referee's `Game`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self

from django.db import DEFAULT_DB_ALIAS
from django_stubs_ext import StrOrPromise
from pydantic import TypeAdapter

from rules.bears import sheet
from rules.bears.game import Blow, Call, Encounter, Game, Share
from rules.bears.referee import settle
from vtt.campaigns.models import Campaign, Character, Item, Play
from vtt.rooms.room_types import room_type_of
from vtt.rooms.writes import Write, writing


@dataclass(frozen=True)
class Progress:
    """The part of a game that is on nobody's sheet. `Play.state` holds it."""

    encounter: Encounter | None = None
    encounters: int = 0
    pending: Blow | Share | None = None
    calls: tuple[Call, ...] = ()
    readiness: dict[str, sheet.Readiness] = field(default_factory=dict)


_PROGRESS = TypeAdapter(Progress)


@dataclass(frozen=True)
class Role:
    """What a character's row holds besides the rules' sheet."""

    pk: int
    seat_id: int | None
    picture: str
    kind: str | None
    kind_label: StrOrPromise
    photo: str

    @classmethod
    def of(cls, row: Character) -> Self:
        kind, label = (row.kind.name, row.kind.label) if row.kind else (None, "")
        return cls(row.pk, row.seat_id, row.picture, kind, label, row.shown_photo)


@dataclass(frozen=True)
class PlayState:
    """The columns of a `Play`, in their order."""

    campaign_id: int
    state: dict[str, Any]
    last_roll: dict[str, Any] | None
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
        game = Game(
            tuple(
                replace(row.as_rules(), now=progress.readiness.get(row.key, sheet.Readiness()))
                for row in rows
            ),
            campaign.house_rules,
            progress.encounter,
            progress.encounters,
            progress.pending,
            progress.calls,
        )
        return cls(campaign.play, game, {row.key: Role.of(row) for row in rows})

    def save(self, game: Game) -> None:
        """Writes only the rows that differ."""
        before = {character.id: character for character in self.game.cast}
        roles = {one.id: self._save_character(one, before.pop(one.id, None)) for one in game.cast}
        for gone in before:
            _update(self.roles[gone], at_table=False)
        readiness = {character.id: character.now for character in game.cast}
        progress = Progress(game.encounter, game.encounters, game.pending, game.calls, readiness)
        self.play.state = _PROGRESS.dump_python(progress, mode="json", exclude_defaults=True)
        self.play.save()
        self.game, self.roles = game, roles

    def _save_character(self, character: sheet.Character, before: sheet.Character | None) -> Role:
        role = self.roles.get(character.id) or Role.of(
            Character.objects.select_related("kind").get(campaign=self.play.campaign_id, key=character.id)
        )
        if before is None or (before.stats, before.hidden) != (character.stats, character.hidden):
            wounds = {stat.value: points for stat, points in character.wounds.items() if points}
            _update(role, at_table=True, hidden=character.hidden, wounds=wounds)
        if before is not None and before.items != character.items:
            _save_items(Character.objects.get(pk=role.pk), character)
        return role


def _update(role: Role, **columns: object) -> None:
    """By `save`, whose signals undo depends on. `QuerySet.update` sends none."""
    row = Character.from_db(DEFAULT_DB_ALIAS, ["id"], [role.pk])
    vars(row).update(columns)
    row.save(update_fields=list(columns))


def _save_items(row: Character, character: sheet.Character) -> None:
    unsaved = Counter(character.items)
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
        yield write
        stored = StoredGame.load(Campaign.objects.select_related("play").get(pk=campaign.pk))
        game, events = settle(stored.game)
        # Overruling goes back to the game before the roll, which would undo this edit.
        stored.play.last_roll = None
        stored.save(game)
        write.record(events)
        room_type_of(write.room).after_edit(write)
