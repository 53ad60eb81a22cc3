"""The part of a table's snapshot that the rules are played on: the game, and who plays whom."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from django.utils.functional import cached_property
from pydantic import TypeAdapter

from rules.bears import actions
from rules.bears.effects import Effect
from rules.bears.game import Game, Script
from rules.bears.secrets import without_secrets
from rules.bears.sheet import Character
from rules.bears.stalemate import is_stalemate
from vtt.campaigns import photos
from vtt.campaigns.stored_game import PlayState, Role
from vtt.figures.addresses import body_url, face_url
from vtt.rooms.models import new_key
from vtt.rooms.viewers import Audience, Viewer

_ROLLS = {kind.__name__: TypeAdapter(kind) for kind in actions.Roll.__args__}


@dataclass(frozen=True)
class LastRoll:
    """The game before the latest roll, which the GM may still overrule."""

    id: str
    before: Game
    kind: str  # several kinds of roll have the same fields, so JSON alone can't tell them apart
    fields: dict[str, object]
    face: int

    @classmethod
    def of(cls, before: Game, roll: actions.Roll, face: int) -> Self:
        kind = type(roll).__name__
        before = replace(before, script=Script())  # which is read from its own rows
        return cls(new_key(), before, kind, _ROLLS[kind].dump_python(roll, mode="json"), face)

    @property
    def roll(self) -> actions.Roll:
        roll: actions.Roll = _ROLLS[self.kind].validate_python(self.fields)
        return roll

    def as_json(self) -> Any:
        return _LAST_ROLL.dump_python(self, mode="json", exclude_defaults=True)


_LAST_ROLL = TypeAdapter(LastRoll)


@dataclass(frozen=True)
class LastStep:
    """What the GM's undo button would take back."""

    key: str
    title: dict[str, Any]  # the code and arguments of an entry
    entry_count: int


@dataclass(frozen=True)
class Player:
    seat_pk: int
    viewer_id: str
    name: str
    answers: str  # one of `Seat.Answers`


@dataclass(frozen=True)
class Setup:
    """Who is seated, and what is left to the referee. No move changes it."""

    players: tuple[Player, ...]
    bears_answer: bool
    bears_play: bool
    searches_wait: bool
    room_key: str
    refereed: bool  # the referee is the GM


@dataclass(frozen=True)
class TableState:
    setup: Setup
    game: Game
    roles: Mapping[str, Role]
    play: PlayState

    def game_for(self, audience: Audience) -> Game:
        return self.game if audience.sees_secrets else self._open_game

    def is_stalemate(self, audience: Audience) -> bool:
        return self._stalemates[audience.sees_secrets]

    def player(self, viewer: Viewer) -> Player | None:
        return next((player for player in self.setup.players if player.viewer_id == viewer.id), None)

    def player_of(self, character: Character) -> Player | None:
        role = self.roles.get(character.id)
        return next(
            (player for player in self.setup.players if role and player.seat_pk == role.seat_id), None
        )

    def agent_of(self, viewer: Viewer) -> Character | None:
        player = self.player(viewer)
        return next(
            (one for one in self.game.cast if player and self.roles[one.id].seat_id == player.seat_pk), None
        )

    def picture_of(self, character: Character) -> str:
        """The address of their face, for a sheet, a button or a token."""
        role = self.roles[character.id]
        if role.photo:
            return photos.address(self.setup.room_key, role.photo)
        return face_url(role.picture, character.name)

    def body_of(self, character: Character) -> str:
        """The address of their puppet, for the stage."""
        return body_url(self.roles[character.id].picture, character.name)

    def has_photo(self, character: Character) -> bool:
        """Whether `picture_of` is an upload, and not a drawing."""
        return bool(self.roles[character.id].photo)

    @property
    def last_roll(self) -> LastRoll | None:
        return _LAST_ROLL.validate_python(self.play.last_roll) if self.play.last_roll else None

    @property
    def turn_id(self) -> str:
        return turn_id_of(self.game)

    def prompt(self, moment: object, audience: Audience) -> str:
        """A button's prompt. Play after an undo reuses the names of moments, so the undos are counted in."""
        undos = self.play.undos if audience.sees_secrets else self.play.open_undos
        return f"{moment}-{undos}" if undos else str(moment)

    @cached_property
    def _stalemates(self) -> tuple[bool, bool]:
        in_the_open = is_stalemate(self._open_game)
        return in_the_open, in_the_open if self._open_game.cast is self.game.cast else is_stalemate(self.game)

    @cached_property
    def _open_game(self) -> Game:
        return without_secrets(self.game)


def turn_id_of(game: Game) -> str:
    """Names one side's turn in one round of one encounter."""
    return f"{game.encounters}.{game.encounter.round}.{game.encounter.side}" if game.encounter else ""


def effect_id(effect: Effect) -> str:
    """Names a waiting effect, for the GM's button. Its place in the list may change meanwhile."""
    return f"{zlib.crc32(repr(effect).encode()):08x}"
