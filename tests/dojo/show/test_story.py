"""The commentary, the poses and the graph, over whole duels."""

from itertools import pairwise
from random import Random

import pytest

from rules.dojo.duel import Side, begin
from rules.dojo.fighters import RACK, SPECIES, Fighter
from rules.dojo.rolls import resolve
from rules.dojo.turns import moves
from rules.wording.commentary import Remark
from rules.wording.patter import PATTER
from vtt.dojo.show.ring import pose
from vtt.dojo.show.story import ROLLS, Story, biggest_swing, graph_points

NAMES = ["Ivory", "Markus"]


def opening(first="rabbit", second="equine", weapon=None, **terms):
    fighters = (
        Fighter("Ivory", SPECIES[first], weapon, 3),
        Fighter("Markus", SPECIES[second], "shortsword", 3),
    )
    return begin(*fighters, **terms)[0]


def fight(duel, faces, choose=lambda options: options[0]):
    rolls = []
    for face in faces:
        duel, events = resolve(duel, choose(moves(duel)), face)
        rolls += [event for event in events if event.code in ROLLS]
        if duel.over:
            break
    return duel, rolls


def story(*faces, start=None, seed="seed"):
    start = start or opening()
    return Story.begin(seed, start).after(fight(start, faces)[1]).moments


@pytest.mark.parametrize("seed", range(40))
def test_any_duel_is_retold_truly_and_never_changed_by_what_comes_later(seed):
    luck = Random(seed)
    species, weapon = luck.choices(list(SPECIES), k=2), luck.choice([None, *RACK])
    start = opening(*species, weapon, parry_or_dodge=bool(seed % 4))
    end, rolls = fight(start, iter(lambda: luck.randint(1, 6), None), luck.choice)
    whole = Story.begin(str(seed), start).after(rolls).moments
    assert whole[-1].duel == end
    half = Story.begin(str(seed), start).after(rolls[: len(rolls) // 2])
    assert half.moments == whole[: len(rolls) // 2 + 1]
    assert [half.after(rolls[len(rolls) // 2 :]).moments for _ in range(2)] == [whole, whole]
    assert (pose(whole[-1], end.winner), pose(whole[-1], end.winner.other)) == ("win", "fall")
    assert NAMES[end.winner] in whole[-1].remark.worded(NAMES)
    said = [moment.remark.message for moment in whole]
    assert all(line not in said[at + 1 : at + 15] for at, line in enumerate(said))


def test_every_line_can_be_worded():
    figures = {"count": 3, "before": 20, "after": 50, "low": 17}
    for line in (line for lines in PATTER.values() for line in lines):
        assert "%(" not in Remark(line, Side.CHALLENGER, figures, notable=False).worded(NAMES)


def test_a_run_of_misses_is_counted_and_so_is_its_end():
    *_, third, fourth, hit = (moment.remark for moment in story(1, 1, 1, 1, 6))
    assert [third.message in PATTER["misses"], hit.message in PATTER["at_last"]] == [True, True]
    assert [digit for one in (third, fourth, hit) for digit in one.worded(NAMES) if digit.isdigit()] == list(
        "344"
    )
    assert third.notable
    assert not story(1)[-1].remark.notable


def test_a_mouse_that_fells_a_dragon_is_remarked_on():
    told = story(6, 1, 1, start=opening("mouse", "dragon", "fan"))
    assert told[0].remark.message in PATTER["opening_mismatch"]
    assert told[-1].remark.message in PATTER["giant_killing"]


def test_a_comeback_quotes_the_lowest_chance():
    assert "22%" in story(4, 5, 4, 1, 3, 1, 4, 2, 1)[-1].remark.worded(NAMES)


def test_different_duels_get_different_words():
    assert len({story(1, seed=str(seed))[-1].remark.message for seed in range(30)}) > 8


def test_the_poses_of_an_exchange():
    poses = [tuple(pose(moment, side) for side in Side) for moment in story(4, 5, 4, 1, 3, 1)]
    assert poses == [
        ("bow", "bow"),
        ("strike", "brace"),
        ("ready", "parry"),
        ("brace", "strike"),
        ("stagger", "strike"),
        ("gasp", "ready"),
        ("ready", "miss"),
    ]


def test_the_biggest_swing_is_marked_and_is_not_the_finish():
    told = story(4, 5, 4, 1, 3, 1, 4, 2, 1)
    swing = biggest_swing(told)
    assert (swing.after.number, swing.side, swing.percents) == (5, Side.CHALLENGER, (22, 32))
    assert swing.after.swing == max(abs(b.chance - a.chance) for a, b in pairwise(told[:-1]))
    points, swing = graph_points(told), biggest_swing(told)
    assert points[swing.before.number : swing.after.number + 1] == ["44.4,78", "55.6,68"]
    assert points[-1] == "100,0"
    assert biggest_swing(told[:1]) is None
