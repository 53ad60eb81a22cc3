from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import comb

import pytest

from rules.bears.forecast.figures import margin_of
from rules.bears.forecast.playing import PLAYS, forecast
from rules.bears.forecast.proposals import AIMS, Difficulty, difficulty_of, propose
from rules.bears.forecast.questions import Opposition, Question
from rules.bears.forecast.shortening import shorten
from rules.bears.game import HouseRules
from rules.bears.kinds import KINDS
from rules.bears.sheet import new_bear
from tests.rules.bears.bar import BOSS, IVAN, MASHA, MISHA, OLGA, agent, bear, fight, hurt, out, refused

RULES = HouseRules()
# One point of Power and a sabre: she hits on a 1, and never dodges.
LAST_LEGS = hurt(OLGA, power=1, speed=0, charm=0, dbk=0)
# He too hits on a 1, until he has been hit once.
CUB = bear("Cub", power=2, speed=0)


def about(party, *bears, ambush=False):
    return Question.about(RULES, party, Opposition(bears, ambush))


@pytest.mark.parametrize(("ambush", "win"), [(False, Fraction(6, 11)), (True, Fraction(5, 11))])
def test_whoever_rolls_a_one_first_wins(ambush, win):
    figures = forecast(about([LAST_LEGS], CUB, ambush=ambush), plays=20_000)
    assert figures.win == pytest.approx(win, abs=figures.margin)
    assert figures.goes_out(0) == figures.lose == pytest.approx(1 - figures.win)
    # 36/11 rounds to the first hit, and if it is hers, six more to the second.
    assert figures.rounds == pytest.approx(Fraction(36, 11) + 6 * win, abs=0.1)


@pytest.mark.parametrize("equal", [False, True])
def test_a_duel_solved_exactly(equal):
    """Worked from the rule book alone: all that either has is Power, so that nobody dodges."""

    @cache
    def win(hers, his):
        if hers <= 0 or his <= 0:
            return Fraction(his <= 0)
        her_hits, his_hits = range(1, hers + 1 + equal), range(1, his + equal)
        she_misses, he_misses = Fraction(6 - len(her_hits), 6), Fraction(6 - len(his_hits), 6)
        she_hits = sum(after_her_turn(hers, his - face) for face in her_hits) / 6
        he_hits = sum((win(hers - face, his) for face in his_hits), Fraction(0)) / 6
        return (she_hits + she_misses * he_hits) / (1 - she_misses * he_misses)

    def after_her_turn(hers, his):
        if his <= 0:
            return Fraction(1)
        faces = [face if face < his + equal else 0 for face in range(1, 7)]
        return sum(win(hers - face, his) for face in faces) / 6

    lev = hurt(agent("Lev", "sabre"), speed=0, charm=0, dbk=0)
    question = about([replace(lev, items=lev.items[1:])], bear("Brute", speed=0))
    figures = forecast(question.switched if equal else question, plays=20_000)
    assert 0.3 < win(4, 5) < 0.9
    assert figures.win == pytest.approx(win(4, 5), abs=figures.margin)


def test_a_fight_under_way_is_taken_from_where_it_stands():
    bar = fight(LAST_LEGS, CUB)
    bar.passes("Olga")
    figures = forecast(Question(bar.game), plays=20_000)
    assert figures.win == pytest.approx(Fraction(5, 11), abs=figures.margin)
    bar.attack("Cub", "Olga", 1)
    assert forecast(Question(bar.game)).lose == 1


def test_when_nobody_can_hit_it_is_a_stall():
    figures = forecast(about([replace(LAST_LEGS, items=(), skills={})], hurt(CUB, power=1)))
    assert (figures.stall, figures.rounds) == (1, 1)


def test_wounds_carry_through_a_run():
    two = Opposition((MISHA, MASHA))
    one, run = (forecast(Question.about(RULES, [OLGA, IVAN], *[two] * count)) for count in (1, 3))
    assert run.gets_past(0) == pytest.approx(one.win, abs=one.margin + run.margin)
    assert run.gets_past(2) == run.win < one.win**3 - 0.1


def test_the_same_question_gets_the_same_figures():
    question = about([OLGA, IVAN], MISHA, BOSS)
    assert forecast(question, 200) == forecast(question, 200) != forecast(question, 200, seed=2)


@pytest.mark.parametrize("chance", [0.005, 0.1, 0.5, 0.97])
def test_the_margin_covers_the_truth_19_times_in_20(chance):
    plays = 400
    covered = sum(
        comb(plays, wins) * chance**wins * (1 - chance) ** (plays - wins)
        for wins in range(plays + 1)
        if abs(wins / plays - chance) <= margin_of(wins / plays, plays)
    )
    assert 0.945 < covered < 1


def test_a_full_forecast_is_within_two_points():
    assert 0.019 < max(margin_of(wins / PLAYS, PLAYS) for wins in range(PLAYS + 1)) < 0.02


def test_a_crowd_gets_fewer_plays_and_a_wider_margin():
    crowd = about([agent(f"Agent{n}") for n in range(100)], *(bear(f"Bear{n}") for n in range(100)))
    figures = forecast(crowd, most_work=300_000)
    assert 1 < figures.plays < 100
    assert figures.margin > 0.1
    with refused("too_big"):
        forecast(crowd, most_work=1000)


def test_an_encounter_that_could_not_start_is_refused():
    with refused("no_bears"):
        forecast(about([OLGA]))
    with refused("no_bears"):
        forecast(Question.about(RULES, [OLGA]))
    with refused("no_agents"):
        forecast(about([out(OLGA)], MISHA))
    with refused("table_full"):
        forecast(about([OLGA], *[MISHA] * 200))


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.slow
def test_a_proposal_is_as_hard_as_it_says(difficulty):
    party = [OLGA, IVAN, agent("Lev", "sabre")]
    proposal = propose(about(party, MISHA), difficulty)
    kinds = [KINDS[name] for name, count in proposal.counts.items() for _ in range(count)]
    added = [new_bear(str(n), "", kind, items=kind.kit) for n, kind in enumerate(kinds)]
    afresh = forecast(about(party, MISHA, *added), seed=5)
    aim, leeway = AIMS[difficulty]
    assert proposal.on_target
    assert afresh.win == pytest.approx(aim, abs=leeway + afresh.margin)
    assert difficulty_of(proposal.figures) is difficulty


def test_a_proposal_owns_up_when_the_named_bears_are_too_many_already():
    proposal = propose(about([OLGA], MISHA, MASHA, BOSS), Difficulty.EASY)
    assert (proposal.counts, proposal.on_target) == ({}, False)


def test_rounds_out_and_rounds_on_the_last_foe_are_counted_as_each_begins():
    figures = forecast(about([LAST_LEGS, out(IVAN)], CUB, out(MISHA)), plays=200)
    assert (figures.share_out, figures.share_on_one) == (1 / 2, 0)
    figures = forecast(about([OLGA, IVAN], hurt(CUB, power=1), bear("Wall", power=0, speed=0, charm=20)), 200)
    assert (figures.share_out, figures.drags_on_one) == (0, True)


def test_shortening_owns_up_when_it_finds_nothing():
    untouchable = about([OLGA], hurt(bear("Blur", power=1, speed=20), power=0))
    found = shorten(untouchable, most_work=50_000)
    assert (found.before.is_slog, found.changes, found.after) == (True, {}, found.before)
