"""Plays actions at one campaign's table, and saves what they change."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils.functional import cached_property

from rules.bears import actions
from rules.bears.effects import Effect, What
from rules.bears.game import Game
from rules.bears.overruling import CLOSES_ROLL, KEEPS_ROLL_OPEN, amended, overrule
from rules.bears.referee import act
from rules.bears.sheet import Character, Side
from rules.bears.splits import is_foregone, plain_answer
from rules.bears.tactics import next_actor, next_move
from rules.bears.triggers import due_effect, must_wait, next_steps
from rules.events import Event
from rules.wording.narrator import staged
from vtt.campaigns.models import Campaign, Foes, Scene, Seat
from vtt.campaigns.models import Character as CharacterRow
from vtt.campaigns.stored_game import PlayState, StoredGame
from vtt.maps.board import Board
from vtt.maps.models import Map
from vtt.maps.placement import place_the_cast
from vtt.maps.room_types import figures_of, maps
from vtt.maps.secrets import DECIDING, hide_the_unseen
from vtt.rooms.models import Room, new_key
from vtt.rooms.viewers import Viewer
from vtt.rooms.writes import Write
from vtt.table import prepared
from vtt.table.overruled import record_overruling
from vtt.table.state import LastRoll, LastStep, Player, Setup, TableState, turn_id_of


class Table:
    def __init__(self, room: Room, state: TableState | None = None) -> None:
        """Given the `state` of the kept snapshot, a move reads no rows. Rows are read on demand."""
        self.room = room
        self.last_step: LastStep | None = None  # set by an action that can be undone
        self.has_left_the_game = False  # an effect has changed rows that the rules' `Game` doesn't hold
        # Which of a row of foes each bear about to enter is, for the map to give it the place kept for it.
        self.stand_ins: dict[str, tuple[Foes, int]] = {}
        if state:
            self.setup, self.stored = state.setup, StoredGame(state.play.as_row(), state.game, state.roles)

    @cached_property
    def campaign(self) -> Campaign:
        campaign = Campaign.objects.select_related("play__mission", "auto_gm").get(room=self.room)
        campaign.room = self.room
        if "stored" in vars(self):
            campaign.play = self.stored.play
        return campaign

    @cached_property
    def seats(self) -> list[Seat]:
        return list(self.campaign.seats.defer("notes", "sealed"))

    def may_show_out(self, viewer: Viewer) -> list[Seat]:
        """Where there is no GM, whoever has sat longest may remove any of the others."""
        is_senior = bool(self.seats) and self.seats[0].viewer_id == viewer.id
        return self.seats[1:] if is_senior and not self.campaign.gms.exists() else []

    @cached_property
    def setup(self) -> Setup:
        players = tuple(Player(seat.pk, seat.viewer_id, seat.name, seat.answers) for seat in self.seats)
        campaign = self.campaign
        return Setup(
            players,
            campaign.bears_answer,
            campaign.bears_play,
            campaign.searches_wait,
            self.room.key,
            hasattr(campaign, "auto_gm"),
        )

    @cached_property
    def stored(self) -> StoredGame:
        return StoredGame.load(self.campaign)

    @cached_property
    def map(self) -> Map | None:
        scene_id = self.stored.play.scene_id
        return next(iter(maps().filter(scene=scene_id)), None) if scene_id else None

    @property
    def game(self) -> Game:
        return self.stored.game

    @property
    def state(self) -> TableState:
        return TableState(self.setup, self.game, self.stored.roles, PlayState.of(self.stored.play))

    @property
    def has_read_the_map(self) -> bool:
        return "map" in vars(self)

    def seat_of(self, viewer: Viewer) -> Seat | None:
        return next((seat for seat in self.seats if seat.viewer_id == viewer.id), None)

    def board(self) -> Board | None:
        return Board(self.map, lambda: figures_of(self.stored), live=True) if self.map else None

    def set_out_tokens(self) -> None:
        if board := self.board():
            place_the_cast(board, self.stand_ins)

    def reveal_those_in_sight(self, write: Write) -> None:
        if (board := self.board()) and (found := board.no_longer_unseen()):
            self.play(write, *map(actions.Reveal, sorted(found)))

    def play(self, write: Write, *played: actions.Action) -> None:
        """Play these actions, and then whatever has been left to the referee."""
        game = self._steps(write, self.game, list(played))
        if self.setup.refereed and game.story.due and any(isinstance(one, actions.Try) for one in played):
            self._save(write, game)  # the referee tells what comes of a test before its effects are played
        else:
            self._carry_on(write, game)

    def open_scene(self, write: Write, scene: Scene | None) -> None:
        """None goes back to the briefing."""
        play = self.campaign.play
        if play.scene_id == (scene and scene.pk):
            return
        if not self.game.encounter and not self.game.pending:
            self.clear_away(write, prepared.left_behind(self.game, scene))
        prepared.put_in_the_armoury(self.campaign, self.game.lying)
        left = prepared.as_logged(play.scene)  # a campaign may begin in a scene, with no entry for it
        play.scene, play.mission_id = scene, scene.mission_id if scene else play.mission_id
        vars(self).pop("map", None)
        if scene:
            write.record([Event("table.scene_opened", {**prepared.as_logged(scene), "scene_left": left})])
        opening = actions.OpenScene(scene.key if scene else "")
        self.stored.save(self._step(write, self.stored.with_script(self.game), opening))
        self.set_out_tokens()
        self.reveal_those_in_sight(write)
        self.play(write)

    def clear_away(self, write: Write, bears: Iterable[Character], quietly: bool = False) -> None:
        """Between fights. Nobody needs telling of those that were out, or only stood by."""
        for bear in bears:
            game, events = act(self.game, actions.Leave(bear.id), write.dice)
            write.record([] if quietly or bear.out or bear.side is Side.NEITHER else events)
            self._remember(None)
            self.stored.save(game)

    def overrule(self, write: Write, last: LastRoll, no_claim: bool, modifier: int) -> None:
        before = replace(last.before, script=self.game.script)
        game, events = overrule(before, self.game, last.roll, last.face, no_claim, modifier)
        if events[0].code == "bears.voided":
            self._remember(None)
        else:
            self._remember(
                replace(last, id=new_key(), before=amended(last.before, last.roll, no_claim, modifier))
            )
        ruling, *told = events
        if not ruling.args.get("stands"):  # or the stage would act out the same result twice
            told = [staged(event, last.before, game, last.roll) for event in told]
        record_overruling(write, ruling, told)
        self._carry_on(write, game)

    def _steps(self, write: Write, game: Game, steps: list[actions.Action]) -> Game:
        if any(isinstance(one, DECIDING) for one in steps) and (board := self.board()):
            game, steps = hide_the_unseen(board, write.room, game, steps, self.stand_ins)
        for action in steps:
            game = self._step(write, game, action)
        return game

    def _step(self, write: Write, game: Game, action: actions.Action) -> Game:
        after, events = act(game, action, write.dice)
        write.record(staged(event, game, after, action) for event in events)
        if lost := prepared.items_lost_in(events):
            prepared.put_in_the_armoury(self.campaign, lost)
        if isinstance(action, actions.Roll):
            face = next(event.args["face"] for event in events if "face" in event.args)
            self._remember(LastRoll.of(game, action, face))
        elif not isinstance(action, KEEPS_ROLL_OPEN):
            self._remember(None)
        return after

    def _carry_on(self, write: Write, game: Game) -> None:
        while True:
            if answer := self._unasked_answer(game):
                # Not a step of its own: the GM can still overrule the attack that it answers.
                after, (answered, *following) = act(game, answer, write.dice)
                answered = replace(answered, args={**answered.args, "unasked": True})
                write.record(staged(event, game, after) for event in (answered, *following))
                game = after
            elif effect := due_effect(game):
                game = self._play_effect(write, game, effect)
            elif not game.pending and (actor := self._plays_itself(game)):
                game = self._step(write, game, next_move(game, actor.id))
            else:
                break
        self._save(write, game)

    def _play_effect(self, write: Write, game: Game, effect: Effect) -> Game:
        is_beyond_the_game = effect.what in CLOSES_ROLL and not must_wait(game, effect)
        steps = next_steps(game, lambda target: prepared.waiting_in_the_wings(self.campaign, game, target))
        steps = [
            actions.Enter(self.cast_for(one.character)) if isinstance(one, actions.Enter) else one
            for one in steps
        ]
        game = self._steps(write, game, steps)
        if not is_beyond_the_game:
            return game
        self.has_left_the_game = True
        self._remember(None)
        if effect.what is What.HANDOUT:
            for handout in self.campaign.handouts.filter(key=effect.target):
                prepared.show_handout(write, handout)
        elif effect.what is What.UNMASK:  # or one who flees straight afterwards would be masked again
            self._save(write, game, look_around=False)
        elif effect.what is What.SCENE:
            for scene in self.campaign.scenes.filter(key=effect.target, archived=False):
                self._save(write, game, look_around=False)
                self.open_scene(write, scene)
                game = self.game
        return game

    def cast_for(self, foe: Character) -> Character:
        """One of a row of foes gets a row of its own, and an id that is new for this fight."""
        if not foe.part:
            return foe
        encounter, key, number = foe.part.split("/")
        rows = Foes.objects.filter(encounter__campaign=self.campaign, encounter__key=encounter)
        foes, foe = rows.select_related("kind").get(key=key), replace(foe, id=new_key())
        self.stand_ins[foe.id] = (foes, int(number) - 1)
        CharacterRow.enlist(self.campaign, foe, foes.kind, extra=True)
        return foe

    def _save(self, write: Write, game: Game, look_around: bool = True) -> None:
        newcomers = [one for one in game.cast if self.game.find(one.id) is None]
        self.stored.save(game)
        if newcomers:
            self.set_out_tokens()
        if look_around and any(one.kind is None for one in newcomers):
            self.reveal_those_in_sight(write)

    def _plays_itself(self, game: Game) -> Character | None:
        """Whoever is left to the referee, and may move now."""
        if game.encounter is None:
            return None
        always = self.setup.bears_play and game.encounter.side is Side.BEARS
        if always or self.stored.play.bears_running == turn_id_of(game):
            return next_actor(game)
        # With no agent to wait for, allies and bears who couldn't hurt each other would play for ever.
        if self.setup.bears_play and any(one.kind is None for one in game.standing(Side.AGENTS)):
            return next((one for one in game.yet_to_act() if one.kind), None)
        return None

    def _unasked_answer(self, game: Game) -> actions.Dodge | actions.Spread | None:
        if game.pending is None:
            return None
        answers = self._answers_of(game[game.pending.who])
        if answers == Seat.Answers.ASK and not is_foregone(game, game.pending):
            return None
        return plain_answer(game, game.pending, answers == Seat.Answers.SKILLED)

    def _answers_of(self, character: Character) -> str:
        if character.kind:
            return Seat.Answers.SKILLED if self.setup.bears_answer else Seat.Answers.ASK
        player = self.state.player_of(character)
        unseated = Seat.Answers.SKILLED if self.setup.refereed else Seat.Answers.ASK
        return player.answers if player else unseated

    def _remember(self, last: LastRoll | None) -> None:
        self.stored.play.last_roll = last and last.as_json()
