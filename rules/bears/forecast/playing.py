"""Plays a question's fights many times over. The same question always gets the same figures."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count

from rules.bears.actions import Start
from rules.bears.forecast.conditions import Conditions, Overworked
from rules.bears.forecast.fights import Ending, Fight, Tally, Team, heal_between
from rules.bears.forecast.figures import Figures
from rules.bears.forecast.handover import Handover
from rules.bears.forecast.questions import Opposition, Question
from rules.bears.forecast.refereeing import begun, led_up_to, steps_from
from rules.bears.game import Game, Result
from rules.bears.referee import act
from rules.bears.sheet import Side
from rules.dice.sources import FACES, Dice, ListedDice
from rules.refusal import Refusal

PLAYS = 2500  # enough for ±2 points at 95%, whatever the chance
MOST_WORK = 2_000_000  # in turns. A forecast that needs more stops early, with a wider margin.
WORK_OF_A_STEP = 4  # of the referee's, for each character at the table
SEED = 1917


class QuickDice:
    def __init__(self, seed: int) -> None:
        self._source = source = random.Random(seed)
        self._faces = chain.from_iterable(source.choices(FACES, k=1024) for _ in count())

    def roll(self, sides: int = 6) -> int:
        return next(self._faces) if sides == len(FACES) else self._source.randint(1, sides)


def forecast(question: Question, plays: int = PLAYS, most_work: int = MOST_WORK, seed: int = SEED) -> Figures:
    question.check()
    return play_out(question, Conditions(question.game.rules, most_work), plays, QuickDice(seed))


def play_out(question: Question, known: Conditions, plays: int, dice: Dice) -> Figures:
    figures = Figures(fights=question.fighting_now + len(question.ahead), agents=len(question.party))
    with suppress(Overworked):
        run = Run(question, known)
        for _ in range(plays):
            run.play(dice, figures)
    if not figures.plays:
        raise Refusal("too_big", "This is too big to forecast. Try fewer characters, or fewer encounters.")
    return figures


class Run:
    """A question's encounters, played one after another until the agents fail to win one.

    `game` is as the referee last saw it, and `fight` has what has changed since.
    """

    game: Game
    fight: Fight

    def __init__(self, question: Question, known: Conditions) -> None:
        self.question, self.known, self.handover = question, known, Handover(known)
        self.places = {one.id: place for place, one in enumerate(question.party)}
        self.later = question.ahead if question.fighting_now else question.ahead[1:]
        self.line_ups = self._line_ups() if _is_plain(question) else []
        self.opening: tuple[Game, Fight, Tally] | None = None
        with suppress(Refusal):  # if it takes no dice, it is the same in every play
            tally = self._open(ListedDice(()))
            self.opening = self.game, self.fight, tally

    def play(self, dice: Dice, figures: Figures) -> None:
        """Adds one play to the figures."""
        tallies, fallen = [], set[str]()
        for ending, tally in self._fights(dice):
            agents = self.fight.agents
            # A turn takes longer in a crowd, where there are more to choose from.
            fighters = len(agents.ids) + len(self.fight.bears.ids)
            self.known.spend(tally.rounds * fighters * (1 + fighters // 40))
            tallies.append(tally)
            fallen.update(id for id, one in zip(agents.ids, agents.conditions, strict=True) if one.sits_out)
            if ending is not Ending.WIN:
                break
        figures.lengths[ending, sum(one.rounds for one in tallies)] += 1
        figures.outs.update(self.places[id] for id in fallen if id in self.places)
        figures.wins.update(range(len(tallies) - (ending is not Ending.WIN)))
        figures.rounds_out += sum(one.rounds_out for one in tallies)
        figures.rounds_on_one += sum(one.rounds_on_one for one in tallies)

    def _fights(self, dice: Dice) -> Iterator[tuple[Ending, Tally]]:
        if self.opening:
            self.game, self.fight, tally = self.opening[0], self.opening[1].copy(), replace(self.opening[2])
        else:
            tally = self._open(dice)
        yield self._fought(dice, tally), tally
        for place, opposition in enumerate(self.later):
            if self.line_ups:
                tally = self._begin_plainly(opposition, self.line_ups[place], dice)
            else:
                if self.game.encounter or self.game.story.due:
                    self._hand_back(self._played_out(self._whole_game(), dice))
                self._recover(opposition, dice)
                tally = self._begin(self._whole_game(), opposition, dice)
            yield self._fought(dice, tally), tally

    def _open(self, dice: Dice) -> Tally:
        game = self.question.game
        if game.encounter:
            return self._counted_from(game, dice)
        if self.question.fighting_now:
            return self._counted_from(act(self._played_out(game, dice), Start(), dice)[0], dice)
        self._hand_back(game)
        first = self.question.ahead[0]
        if first.after_rest:
            self._recover(first, dice)
        return self._begin(self._whole_game(), first, dice)

    def _recover(self, opposition: Opposition, dice: Dice) -> None:
        agents = self.fight.agents.conditions
        if opposition.after_rest:
            agents[:] = [one.restored for one in agents]
        else:
            heal_between(agents, dice.roll)

    def _begin(self, game: Game, opposition: Opposition, dice: Dice) -> Tally:
        self.known.spend(WORK_OF_A_STEP * len(game.cast) * (1 + len(opposition.before)))
        game = self._played_out(led_up_to(game, opposition), dice)
        return self._counted_from(begun(game, opposition, dice), dice)

    def _line_ups(self) -> list[Team]:
        return [self.handover.to_fight(Game(one.bears)).bears for one in self.later]

    def _begin_plainly(self, opposition: Opposition, bears: Team, dice: Dice) -> Tally:
        """With no effects anywhere the referee is never needed, so `game` is left behind."""
        agents, tally = self.fight.agents, Tally()
        agents.conditions, agents.acted = [one.at_ease for one in agents.conditions], []
        self._recover(opposition, dice)
        self.fight = Fight(agents, bears.copy(), self.fight.drunk, opposition.ambush)
        self.fight.count(tally)
        return tally

    def _fought(self, dice: Dice, tally: Tally) -> Ending:
        while self.game.encounter:
            if ending := self.fight.play(dice.roll, tally):
                return ending
            self._referee(self._whole_game(), dice, tally)
        lost = self.game.result is Result.LOST if self.game.result else not self.game.standing(Side.AGENTS)
        return Ending.LOSE if lost else Ending.WIN

    def _counted_from(self, game: Game, dice: Dice) -> Tally:
        tally = Tally()
        if game.encounter:
            _count(game, tally)
            self._referee(game, dice, tally)
        else:
            self._hand_back(game)
        return tally

    def _referee(self, game: Game, dice: Dice, tally: Tally) -> None:
        """Until there are turns to take, or the fight is over."""
        assert game.encounter
        round = game.encounter.round
        for after in steps_from(game, self.question.wings, dice, self.handover.spread):
            self.known.spend(WORK_OF_A_STEP * len(after.cast))
            if after.encounter is None:
                break
            for _ in range(round, after.encounter.round):
                _count(after, tally)
            round = after.encounter.round
        self._hand_back(after)

    def _played_out(self, game: Game, dice: Dice) -> Game:
        *_, last = steps_from(game, self.question.wings, dice, self.handover.spread)
        return last

    def _whole_game(self) -> Game:
        return self.handover.to_game(self.game, self.fight)

    def _hand_back(self, game: Game) -> None:
        self.game, self.fight = game, self.handover.to_fight(game)


def _is_plain(question: Question) -> bool:
    """Whether its fights have only turns in them, and the same agents."""
    game, story = question.game, question.game.story
    if question.fighting_now or game.script.triggers or story.due or story.waiting or story.skipped:
        return False
    if any(one.now.skips for one in game.cast):
        return False
    return not any(
        one.before or one.script.triggers or len(one.foes) < len(one.bears) for one in question.ahead
    )


def _count(game: Game, tally: Tally) -> None:
    tally.count(sum(one.out and not one.kind for one in game.cast), len(game.standing(Side.BEARS)))
