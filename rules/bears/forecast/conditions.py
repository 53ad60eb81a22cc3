"""What the referee and the tactics say of one character, asked once and remembered.

`act` is too slow to play thousands of fights. But a character passes through few conditions, and what a
die does in each can be learnt by playing it through `act` against a sparring partner.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from rules.bears import tactics
from rules.bears.actions import Action, Attack, Boost, End, Heal, Restore, Reveal, Watch
from rules.bears.game import Blow, Encounter, Game, HouseRules, Share
from rules.bears.kinds import BASIC, NINJA
from rules.bears.referee import act
from rules.bears.rolls import Odds
from rules.bears.sheet import Character, Readiness, Side, new_bear
from rules.bears.stats import Stat
from rules.dice.sources import ListedDice

Key = TypeVar("Key")
Value = TypeVar("Value")

ME = "me"
BEAR = new_bear("bear", "", BASIC)
LURKER = new_bear("lurker", "", NINJA)
PATIENT = Character("patient", "", {Stat.POWER: 9}, {Stat.POWER: 1})
NO_TARGET = (-1.0, -1.0)
NO_NEED = (False, 0)
# Work is counted in turns of a fight, as there is no clock here. These are what learning costs in turns.
WORK_OF_A_CONDITION = 500
WORK_OF_AN_ITEM = 100


class Remembered(dict[Key, Value]):
    def __init__(self, find: Callable[[Key], Value]) -> None:
        self._find = find

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self._find(key)
        return value


class Overworked(Exception):
    pass


class Conditions:
    """Every condition met so far under one set of house rules, and the work done."""

    def __init__(self, rules: HouseRules, most_work: float = float("inf")) -> None:
        self.rules = rules
        self.work = 0
        self._most_work = most_work
        self._known: dict[Hashable, Condition] = {}

    def of(self, character: Character) -> Condition:
        """Characters share a condition if they differ only in what no roll depends on."""
        kind, now = character.kind, character.now
        key = (
            *(tuple(character.full.items()), tuple(character.stats.items()), character.items),
            *(kind and (kind.boosts, kind.holds_items), frozenset(character.skills), character.side),
            *(character.hidden, character.disguised),
            *(now.edge, now.ruling, now.heckled, now.modifiers, now.fled),
        )
        if (found := self._known.get(key)) is None:
            self.spend(WORK_OF_A_CONDITION + WORK_OF_AN_ITEM * len(character.items))
            now = Readiness(now.edge, now.ruling, heckled=now.heckled, modifiers=now.modifiers, fled=now.fled)
            found = self._known[key] = Condition(self, replace(character, id=ME, now=now))
        return found

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self._most_work:
            raise Overworked


class Condition:
    """One character at one moment. Each table gives, for a face of the die, what follows."""

    def __init__(self, known: Conditions, character: Character) -> None:
        self._known, self._rules = known, known.rules
        self.character = character
        self.out, self.active, self.left = character.out, character.active, character.left
        self.sits_out = character.out and character.kind is None  # a player with nothing to do
        self.order = tactics.turn_order(character)
        self.need = tactics.need(character) if character.hurt and not character.masked else NO_NEED
        self.priority = NO_TARGET
        if character.active and not character.hidden:
            harm, ease = tactics.priority(known.rules, character)
            self.priority = (float(harm), float(ease))
        self.attacks = Remembered(self._attack)
        self.watches = Remembered(self._watch)
        self.heals = Remembered(self._heal)
        self.boosts = Remembered(self._boost)
        self.gains = Remembered(self._gain)
        self.blows = Remembered(self._blow)
        self.shares = Remembered(self._share)

    @cached_property
    def plan(self) -> tactics.Plan:
        return tactics.plan_of(self._rules, self.character)

    @cached_property
    def cure(self) -> Odds | None:
        return None if self.out else tactics.best_test(self._rules, self.character, *Stat)

    @cached_property
    def revealed(self) -> Condition:
        return self._me(self._play(self._ring(), Reveal(ME))) if self.character.hidden else self

    @cached_property
    def at_ease(self) -> Condition:
        return self._me(self._play(self._ring(), End()))

    @cached_property
    def restored(self) -> Condition:
        return self._me(self._play(self._ring(), Restore(ME))) if self.character.hurt else self

    def _attack(self, face: int) -> tuple[Condition, int]:
        """The attacker, and the damage of the blow, if any."""
        assert self.plan.attack
        foe = BEAR if self.character.side is Side.AGENTS else PATIENT
        game = self._play(self._ring(), Attack(ME, self.plan.attack.claim, foe.id), face)
        return self._me(game), game.pending.damage if isinstance(game.pending, Blow) else 0

    def _watch(self, face: int) -> tuple[Condition, bool]:
        """The watcher, and whether hidden bears are found."""
        assert self.plan.watch
        game = self._play(self._ring(LURKER), Watch(ME, self.plan.watch.claim), face)
        return self._me(game), not game[LURKER.id].hidden

    def _heal(self, face: int) -> tuple[Condition, int]:
        """The healer, and the points restored, if any."""
        assert self.cure
        afterwards = replace(self._ring(), encounter=None).readied(ME, may_heal=True)
        game = self._play(afterwards, Heal(ME, self.cure.claim, PATIENT.id), face)
        return self._me(game), game.pending.points if isinstance(game.pending, Share) else 0

    def _boost(self, lackey_and_face: tuple[Condition, int]) -> tuple[Condition, Condition]:
        """The kingpin, and the lackey."""
        assert self.plan.boost
        lackey, face = lackey_and_face
        ring = self._ring(replace(lackey.character, id="lackey"))
        game = self._play(ring, Boost(ME, self.plan.boost.claim, "lackey"), face)
        return self._me(game), self._known.of(game["lackey"])

    def _gain(self, lackey: Condition) -> float:
        """What boosting the lackey is worth over attacking."""
        assert self.plan.boost
        if not lackey.active:
            return 0
        self._known.spend(WORK_OF_A_CONDITION)
        return float(
            tactics.boost_gain(self._rules, self.plan.boost, lackey.character) - self.plan.boost_above
        )

    def _blow(self, damage_and_face: tuple[int, int]) -> Condition:
        """The target, after the dodge and any wounds."""
        damage, face = damage_and_face
        return self._answered(Blow(ME, BEAR.id, damage), face)

    def _share(self, points_and_healing: tuple[int, bool]) -> Condition:
        return self._answered(Share(ME, *points_and_healing))

    def _answered(self, pending: Blow | Share, *faces: int) -> Condition:
        game = replace(self._ring(), pending=pending)
        while game.pending:
            game = self._play(game, tactics.answer(game, game.pending), *faces)
        return self._me(game)

    def _ring(self, *others: Character) -> Game:
        """The character's turn, in an encounter that nothing they do or suffer will end."""
        side = self.character.side
        return Game((self.character, BEAR, PATIENT, *others), self._rules, Encounter(side, side))

    def _play(self, game: Game, action: Action, *faces: int) -> Game:
        return act(game, action, ListedDice(faces))[0]

    def _me(self, game: Game) -> Condition:
        return self._known.of(game[ME])
