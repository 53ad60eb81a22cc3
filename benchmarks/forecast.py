"""Times the forecast of four agents against four bears, and the same fights played through plain `act`."""

from argparse import Namespace
from contextlib import ExitStack
from statistics import mean, median

from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.report import Line, Report
from benchmarks.harness.stats import processor_seconds
from rules.bears.actions import Start
from rules.bears.forecast.fights import MOST_ROUNDS
from rules.bears.forecast.playing import forecast
from rules.bears.forecast.questions import Question
from rules.bears.game import Game
from rules.bears.kinds import KINDS
from rules.bears.recruits import random_agent
from rules.bears.referee import act
from rules.bears.sheet import new_bear
from rules.bears.tactics import next_actor, next_move
from rules.dice.sources import SeededDice

PLAIN_PLAYS = 50


def measure(options: Namespace, stack: ExitStack) -> Report:
    dice = SeededDice(1)
    agents = [random_agent(f"agent-{n}", "", dice) for n in range(4)]
    bears = [new_bear(name, name, kind, items=kind.kit) for name, kind in KINDS.items()]
    game = Game((*agents, *bears))

    figures = forecast(Question(game))
    quick = median(processor_seconds(forecast, Question(game)) for _ in range(options.repeats))
    plain = mean(processor_seconds(_play, game, dice) for _ in range(PLAIN_PLAYS)) * figures.plays
    lines = [
        Line("win", f"{figures.win:.1%}", f"±{100 * figures.margin:.2f} points at 95%"),
        Line("forecast", f"{quick:.2f} s", f"{figures.plays} plays, median of {options.repeats}"),
        Line("plain act", f"{plain:.2f} s", f"scaled up from {PLAIN_PLAYS}"),
        Line("plain act / forecast", f"{plain / quick:.0f}"),
    ]
    return Report(
        "Four agents against one bear of each kind, in processor time",
        {"plays": figures.plays, "seconds": {"forecast": quick, "plain": plain}},
        lines,
        full_size=True,
    )


def _play(game: Game, dice: SeededDice) -> None:
    game, _ = act(game, Start(), dice)
    while game.encounter and game.encounter.round <= MOST_ROUNDS and (actor := next_actor(game)):
        game, _ = act(game, next_move(game, actor.id), dice)


BENCHMARK = Benchmark("forecast", __doc__, measure, {"repeats": Size(5, 1, "forecasts timed")})
main = BENCHMARK.main
