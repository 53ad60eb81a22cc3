import json
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings, strategies
from pydantic import TypeAdapter

from rules.bears.choices import choices
from rules.bears.game import Game
from rules.bears.referee import act
from rules.bears.secrets import without_secrets
from rules.bears.sheet import Side
from rules.bears.ways import is_wasteful
from rules.dice.sources import ListedDice
from rules.refusal import Refusal
from rules.wording import lines
from tests.rules.bears.random_games import attempts, offers, random_game
from tests.rules.bears.random_scripts import SECRET_COUNTER, TRUE_NAME

STORED = TypeAdapter(Game)


def games(count):
    seeded = settings(max_examples=count, derandomize=True, database=None, deadline=None)
    return lambda test: seeded(given(rng=strategies.integers(0, 2**32).map(Random))(test))


def either_game(rng, length=60):
    return random_game(rng, length, scripted=rng.random() < 0.6)


@games(40)
def test_stats_stay_in_range_and_an_encounter_is_never_stuck(rng):
    for _, game, _ in either_game(rng):
        for one in game.cast:
            assert one.stats.keys() == one.full.keys()
            assert all(0 <= value <= one.full[stat] for stat, value in one.stats.items())
        if game.encounter or game.pending:
            offered = {choice.do for one in game.cast for choice in choices(game, one.id)}
            assert offered & {"pass", "dodge", "spread"}
        assert game.pending or not (game.story.due or game.queued)


@games(8)
def test_every_offered_choice_is_accepted_with_the_offered_chance(rng):
    for _, game, _ in either_game(rng, 40):
        for one in game.cast:
            offered = list(offers(game, one))
            for move, odds in rng.sample(offered, min(len(offered), 8)):
                if odds is None:
                    assert act(game, move, ListedDice([1]))[0] != game
                    continue
                events = [event for face in range(1, 7) for event in act(game, move, ListedDice([face]))[1]]
                assert Fraction(sum(event.args.get("success", 0) for event in events), 6) == odds.chance


@games(12)
@pytest.mark.slow
def test_any_other_move_is_refused_changes_nothing_and_names_no_hidden_bear(rng):
    for _, game, _ in either_game(rng, 40):
        stored = STORED.dump_json(game)
        for one in game.cast:
            offered = [move for move, _ in offers(game, one)]
            for move in attempts(game, one, rng):
                if move in offered or (hasattr(move, "claim") and is_wasteful(game.rules, one, move.claim)):
                    continue
                dice = ListedDice([1])
                with pytest.raises(Refusal) as refusal:
                    act(game, move, dice)
                assert dice.used == 0
                reason = lines.explain(refusal.value)
                if one.side is Side.AGENTS:
                    assert not any(bear.name in reason for bear in game.cast if bear.hidden)
        assert STORED.dump_json(game) == stored


@games(20)
def test_nothing_in_the_open_names_a_hidden_bear(rng):
    for before, game, events in either_game(rng):
        seen = {one.name for one in before.cast + game.cast if not one.hidden}
        hidden = {one.name for one in before.cast + game.cast} - seen
        told = repr([event for event in events if not event.secret])
        assert not any(name in told for name in hidden)
        agents = without_secrets(game).side(Side.AGENTS)
        shown = repr([without_secrets(game), [choices(game, one.id) for one in agents]])
        assert not any(one.name in shown for one in game.cast if one.hidden)


@games(30)
def test_nothing_in_the_open_tells_of_a_secret_counter_or_what_is_under_a_disguise(rng):
    for before, game, events in random_game(rng, scripted=True):
        agents = [one for one in game.cast if one.kind is None]
        known = without_secrets(game)
        shown = repr([known, [choices(known, one.id) for one in agents], [e for e in events if not e.secret]])
        assert SECRET_COUNTER not in shown
        assert "suspicion" not in shown
        waiters = [one for one in (before.find("Waiter"), game.find("Waiter")) if one]
        if waiters and all(one.disguised for one in waiters) and "bears.unmasked" not in shown:
            assert TRUE_NAME not in shown
            assert not game.find("Waiter") or "kingpin" not in repr(known.find("Waiter"))
            assert not any(e.args.keys() & {"base", "changes"} for e in events if e.about[:1] == ("Waiter",))


@games(15)
def test_a_game_survives_storage(rng):
    for _, game, _ in either_game(rng):
        stored = json.dumps(STORED.dump_python(game, mode="json", exclude_defaults=True))
        assert STORED.validate_python(json.loads(stored)) == game


def test_every_event_has_words_and_all_words_have_an_event():
    codes = set()
    for seed in range(80):
        for _, _, events in random_game(Random(seed), scripted=seed % 2):
            for event in events:
                line = str(lines.tell(event.code, json.loads(json.dumps(event.args))))
                assert line
                assert "%(" not in line
                codes.add(event.code)
    worded = {code for code in lines._tellers if code.startswith("bears.")}
    assert worded - codes == {"bears.overruled", "bears.voided", "bears.walkover"}
