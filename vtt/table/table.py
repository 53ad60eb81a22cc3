"""One campaign's table: who sits at it, what each may see, and how an action is played on it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from django.dispatch import receiver
from pydantic import TypeAdapter

from rules.bears import actions
from rules.bears.game import Game
from rules.bears.overruling import KEEPS_ROLL_OPEN, amended, overrule
from rules.bears.referee import act
from rules.bears.secrets import without_secrets
from rules.bears.sheet import Character, Side
from rules.bears.splits import plain_answer
from rules.bears.tactics import next_actor, next_move
from vtt.accounts.models import Person
from vtt.accounts.visitors import Visitor, digest
from vtt.campaigns.models import Campaign, Foes, Seat
from vtt.campaigns.stored_game import StoredGame, edited
from vtt.maps.board import Board, came_into_sight
from vtt.maps.models import Map
from vtt.maps.placement import place_the_cast
from vtt.maps.room_types import figures_of, maps
from vtt.maps.secrets import DECIDING, hide_the_unseen, no_longer_unseen
from vtt.rooms.memory import Memory
from vtt.rooms.models import Room, new_key
from vtt.rooms.viewers import NAMELESS, Audience, Viewer, viewer_id
from vtt.rooms.writes import Write
from vtt.table.undo.steps import allow_for_outside_change, step


@dataclass(frozen=True)
class LastRoll:
    id: str
    before: Game
    kind: str  # several kinds of roll have the same fields, so JSON alone can't tell them apart
    fields: dict[str, object]
    face: int

    @property
    def roll(self) -> actions.Roll:
        roll: actions.Roll = _ROLLS[self.kind].validate_python(self.fields)
        return roll


_LAST_ROLL = TypeAdapter(LastRoll)
_ROLLS = {kind.__name__: TypeAdapter(kind) for kind in actions.Roll.__args__}


class Table:
    def __init__(self, room: Room, memory: Memory | None = None) -> None:
        self.campaign = Campaign.objects.select_related("play").get(room=room)
        self.campaign.room = room
        self.memory = memory or Memory()
        # Which of a row of foes each bear about to enter is, for the map to give it the place kept for it.
        self.stand_ins: dict[str, tuple[Foes, int]] = {}

    @cached_property
    def seats(self) -> list[Seat]:
        return self.memory.kept("seats", lambda: list(self.campaign.seats.defer("notes", "sealed")))

    @cached_property
    def gms(self) -> dict[int, Person]:
        return {gm.pk: gm for gm in self.campaign.gms.filter(is_active=True)}

    @cached_property
    def stored(self) -> StoredGame:
        return StoredGame(self.campaign, self.memory)

    @property
    def game(self) -> Game:
        return self.stored.game

    def game_for(self, audience: Audience) -> Game:
        game = self.game
        return (
            game
            if audience.sees_secrets
            else self.memory.kept("open game", lambda: without_secrets(game), game)
        )

    def viewer(self, visitor: Visitor) -> Viewer | None:
        if visitor.person_id and (gm := self.gms.get(visitor.person_id)):
            return Viewer(Audience.GM, viewer_id(gm.pk), str(gm))
        for seat in self.seats:
            if visitor.room_pass == digest(seat.token):
                return Viewer(Audience.PLAYERS, seat.viewer_id, seat.name)
        return NAMELESS if visitor.room_pass == digest(self.campaign.onlookers) else None

    def seat_of(self, viewer: Viewer) -> Seat | None:
        return next((seat for seat in self.seats if seat.viewer_id == viewer.id), None)

    def player_of(self, character: Character) -> Seat | None:
        seat_id = self.stored.rows[character.id].seat_id
        return next((seat for seat in self.seats if seat.pk == seat_id), None)

    def agent_of(self, viewer: Viewer) -> Character | None:
        seat = self.seat_of(viewer)
        return next((one for one in self.game.cast if seat and self.player_of(one) == seat), None)

    @property
    def last_roll(self) -> LastRoll | None:
        stored = self.campaign.play.last_roll
        return _LAST_ROLL.validate_python(stored) if stored else None

    @cached_property
    def map(self) -> Map | None:
        play = self.campaign.play
        if not play.scene_id:
            return None
        as_of = (play.scene_id, play.map_changes)
        return self.memory.kept("map", lambda: maps().filter(scene=play.scene_id).first(), as_of)

    def board(self) -> Board | None:
        return Board(self.map, lambda: figures_of(self.stored), live=True) if self.map else None

    def set_out_tokens(self) -> None:
        if board := self.board():
            place_the_cast(board, self.stand_ins)

    @property
    def turn_id(self) -> str:
        return _turn_id(self.game)

    def prompt(self, moment: object, audience: Audience) -> str:
        """A button's prompt. Play after an undo reuses the names of moments, so the undos are counted in."""
        play = self.campaign.play
        undos = play.undos if audience.sees_secrets else play.open_undos
        return f"{moment}-{undos}" if undos else str(moment)

    def play(self, write: Write, *played: actions.Action) -> None:
        """Play these actions, and then whatever has been left to the referee."""
        game, steps = self.game, list(played)
        if any(isinstance(one, DECIDING) for one in steps) and (board := self.board()):
            game, steps = hide_the_unseen(board, write.room, game, steps, self.stand_ins)
        for action in steps:
            game = self._step(write, game, action)
        self._carry_on(write, game)

    def clear_away(self, write: Write, bears: Iterable[Character]) -> None:
        """Take bears off the table between fights. Nobody needs telling of those that were out."""
        for bear in bears:
            game, events = act(self.game, actions.Leave(bear.id), write.dice)
            write.record([] if bear.out else events)
            self._remember(None)
            self.stored.save(game)

    def overrule(self, write: Write, last: LastRoll, no_claim: bool, modifier: int) -> None:
        game, events = overrule(last.before, self.game, last.roll, last.face, no_claim, modifier)
        if events[0].code == "bears.voided":
            self._remember(None)
        else:
            self._remember(
                replace(last, id=new_key(), before=amended(last.before, last.roll, no_claim, modifier))
            )
        write.record(events)
        self._carry_on(write, game)

    def _step(self, write: Write, game: Game, action: actions.Action) -> Game:
        after, events = act(game, action, write.dice)
        write.record(events)
        if isinstance(action, actions.Roll):
            face = next(event.args["face"] for event in events if "face" in event.args)
            fields = _ROLLS[type(action).__name__].dump_python(action, mode="json")
            self._remember(LastRoll(new_key(), game, type(action).__name__, fields, face))
        elif not isinstance(action, KEEPS_ROLL_OPEN):
            self._remember(None)
        return after

    def _carry_on(self, write: Write, game: Game) -> None:
        while True:
            if game.pending and (answers := self._answers_of(game[game.pending.who])) != Seat.Answers.ASK:
                # Not a step of its own: the GM can still overrule the attack that it answers.
                answer = plain_answer(game, game.pending, answers == Seat.Answers.SKILLED)
                game, events = act(game, answer, write.dice)
                write.record(events)
            elif not game.pending and self._plays_itself(game) and (actor := next_actor(game)):
                game = self._step(write, game, next_move(game, actor.id))
            else:
                break
        newcomers = [one for one in game.cast if self.game.find(one.id) is None]
        self.stored.save(game)
        if newcomers:
            self.set_out_tokens()
        board = self.board() if any(one.side is Side.AGENTS for one in newcomers) else None
        if board and (found := no_longer_unseen(board)):
            self.play(write, *map(actions.Reveal, found))

    def _plays_itself(self, game: Game) -> bool:
        if game.encounter is None:
            return False
        always = self.campaign.bears_play and game.encounter.side is Side.BEARS
        return always or self.campaign.play.bears_running == _turn_id(game)

    def _answers_of(self, character: Character) -> str:
        if character.side is Side.BEARS:
            return Seat.Answers.SKILLED if self.campaign.bears_answer else Seat.Answers.ASK
        seat = self.player_of(character)
        return seat.answers if seat else Seat.Answers.ASK

    def _remember(self, last: LastRoll | None) -> None:
        self.campaign.play.last_roll = last and _LAST_ROLL.dump_python(
            last, mode="json", exclude_defaults=True
        )


def _turn_id(game: Game) -> str:
    """Names one side's turn in one round of one encounter."""
    return f"{game.encounters}.{game.encounter.round}.{game.encounter.side}" if game.encounter else ""


@receiver(edited)
def catch_up_with_an_edit(write: Write, **kwargs: object) -> None:
    table = Table(write.room)
    table.set_out_tokens()
    if table.game.pending or table.game.encounter:
        table.play(write)
    allow_for_outside_change(table.campaign, write)


@receiver(came_into_sight)
def reveal_what_the_party_came_upon(write: Write, ids: list[str], **kwargs: object) -> None:
    table = Table(write.room)
    with step(table.stored, write):
        table.play(write, *map(actions.Reveal, ids))
