"""The questions that a forecast answers. The same question always gets the same figures."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count

from rules import limits
from rules.bears.actions import Start
from rules.bears.encounter import start
from rules.bears.forecast.conditions import Condition, Conditions, Overworked
from rules.bears.forecast.fights import Ending, Roll, fight, heal_between
from rules.bears.forecast.figures import Figures
from rules.bears.game import Blow, Game, HouseRules
from rules.bears.sheet import Character, Readiness, Side
from rules.dice.sources import FACES
from rules.refusal import Refusal

PLAYS = 2500  # enough for ±2 points at 95%, whatever the chance
MOST_WORK = 2_000_000  # in turns. A forecast that needs more stops early, with a wider margin.
SEED = 1917


@dataclass(frozen=True, slots=True)
class Opposition:
    """The bears' side of an encounter that is yet to start."""

    bears: tuple[Character, ...]
    ambush: bool = False
    after_rest: bool = False  # the GM has restored every agent


@dataclass(frozen=True, slots=True)
class Question:
    """The game as it stands, with or without bears in it, and the encounters still to come."""

    game: Game
    ahead: tuple[Opposition, ...] = ()

    @classmethod
    def about(cls, rules: HouseRules, party: Sequence[Character], *ahead: Opposition) -> "Question":
        return cls(Game(tuple(party), rules), ahead)

    @property
    def party(self) -> list[Character]:
        return self.game.side(Side.AGENTS)

    @property
    def switched(self) -> "Question":
        """The same, under the other reading of "under"."""
        rules = replace(self.game.rules, equal_succeeds=not self.game.rules.equal_succeeds)
        return replace(self, game=replace(self.game, rules=rules))

    def check(self) -> None:
        """Refuses, as the referee would, an encounter that couldn't start."""
        if not self.game.encounter and (self.game.standing(Side.BEARS) or not self.ahead):
            start(replace(self.game, pending=None), Start())
        for opposition in self.ahead:
            cast = (*self.party, *opposition.bears)
            start(Game(cast), Start())
            if len(cast) > limits.CAST_SIZE:
                raise Refusal(
                    "table_full", "A table holds %(most)s characters at most.", most=limits.CAST_SIZE
                )


def forecast(question: Question, plays: int = PLAYS, most_work: int = MOST_WORK, seed: int = SEED) -> Figures:
    question.check()
    return play_out(question, Conditions(question.game.rules, most_work), plays, quick_dice(seed))


def play_out(question: Question, known: Conditions, plays: int, roll: Roll) -> Figures:
    figures = Figures()
    with suppress(Overworked):
        run = Run(question, known)
        for _ in range(plays):
            run.play(roll, figures)
    if not figures.plays:
        raise Refusal("too_big", "This is too big to forecast. Try fewer characters, or fewer encounters.")
    return figures


def quick_dice(seed: int) -> Roll:
    source = random.Random(seed)
    return chain.from_iterable(source.choices(FACES, k=1024) for _ in count()).__next__


class Run:
    """A question's encounters, played one after another until the agents fail to win one."""

    def __init__(self, question: Question, known: Conditions) -> None:
        self.known = known
        self.game = game = question.game
        self.party = [known.of(one) for one in question.party]
        self.present = [known.of(one) for one in game.side(Side.BEARS)]
        self.restored = [known.of(replace(one, stats=one.full, now=Readiness())) for one in question.party]
        self.ahead = [([known.of(bear) for bear in one.bears], one) for one in question.ahead]
        self.fighters = len(self.party) + max(map(len, [self.present, *(bears for bears, _ in self.ahead)]))
        self.fighting_now = bool(game.encounter or game.standing(Side.BEARS))

    def play(self, roll: Roll, figures: Figures) -> list[Condition]:
        """Adds one play to the figures, and gives the party as it ends up."""
        agents = self.party.copy()
        won, length, fallen = 0, 0, set[int]()
        for ending, rounds in self._fights(agents, roll):
            # A turn takes longer in a crowd, where there are more to choose from.
            self.known.spend(rounds * self.fighters * (1 + self.fighters // 40))
            length += rounds
            fallen.update(place for place, one in enumerate(agents) if one.out)
            if ending is not Ending.WIN:
                break
            won += 1
        figures.lengths[ending, length] += 1
        figures.outs.update(fallen)
        figures.wins.update(range(won))
        return agents

    def _fights(self, agents: list[Condition], roll: Roll) -> Iterator[tuple[Ending, int]]:
        if self.fighting_now:
            yield self._finish(agents, roll)
        for place, (bears, opposition) in enumerate(self.ahead):
            if opposition.after_rest:
                agents[:] = self.restored
            elif place or self.fighting_now:
                heal_between(agents, roll)
            yield fight(agents, bears.copy(), roll, opposition.ambush)

    def _finish(self, agents: list[Condition], roll: Roll) -> tuple[Ending, int]:
        """The fight with the bears who are at the table, from wherever it has got to."""
        game, encounter = self.game, self.game.encounter
        sides = {Side.AGENTS: agents, Side.BEARS: self.present.copy()}
        if pending := game.pending:
            waited_for = game[pending.who]
            side, place = sides[waited_for.side], game.side(waited_for.side).index(waited_for)
            if isinstance(pending, Blow):
                side[place] = side[place].blows[pending.damage, roll()]
            else:
                side[place] = side[place].shares[pending.points, pending.healing]
        if encounter is None:
            return fight(agents, sides[Side.BEARS], roll)
        acted = [place for place, one in enumerate(game.side(encounter.side)) if one.id in encounter.acted]
        ambush, halfway = encounter.first is Side.BEARS, encounter.side is not encounter.first
        return fight(agents, sides[Side.BEARS], roll, ambush, halfway, acted)
