"""What a character may do now, and with what chance. Pages and bots take their options from here."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache

from rules.bears.actions import Aim
from rules.bears.belongings import has_room, lying_about
from rules.bears.game import Blow, Call, Game, HouseRules, Share
from rules.bears.gear import Item
from rules.bears.rolls import Odds
from rules.bears.sheet import Character, Side
from rules.bears.splits import suggested_split
from rules.bears.stats import Points, Stat
from rules.bears.stunts import STATS, may_heckle, targets_of
from rules.bears.triggers import open_objectives
from rules.bears.ways import all_ways, is_usual_test, is_wasteful, usual_attacks, worthwhile_attacks
from rules.bears.wounds import capacity, due


@dataclass(frozen=True, slots=True)
class Choice:
    """One kind of move. Any of its ways goes with any of its targets."""

    do: str
    usual: tuple[Odds, ...] = ()  # the ways that a sensible player would think of
    unusual: tuple[Odds, ...] = ()  # the rest that are worth something, if the table agrees
    targets: tuple[Character | None, ...] = ()  # for a watch, None is the shadows
    call: Call | None = None
    objective: bool = False  # the call is open to anybody, takes the turn, and can't be declined
    aim: Aim | None = None  # of a stunt
    fancy: bool = False  # of a search
    # Of a spread: how many points, the most for each stat, and a good way to do it.
    due: int = 0
    most: Points = field(default_factory=dict)
    suggested: Points = field(default_factory=dict)


def prompt_id(game: Game, id: str) -> str:
    """Names the moment for which a character's choices hold. Other people's moves don't change it."""
    return f"{game.encounters}.{game.encounter.round if game.encounter else 0}.{game[id].now.moves}"


def choices(game: Game, id: str) -> list[Choice]:
    character = game[id]
    if game.pending:
        return [_answer(game, character, game.pending)] if game.pending.who == id else []
    if not character.active:
        friends = tuple(game.standing(Side.AGENTS))
        return [Choice("heckle", targets=friends)] if may_heckle(game, character) else []
    called = [
        _called(game, character, _as_known(game, character, call))
        for call in game.calls
        if id in call.waiting
    ]
    if game.encounter is None:
        return [*called, *_at_leisure(game, character)]
    if any(one.id == id for one in game.yet_to_act()):
        return [*called, *_in_turn(game, character)]
    return called


def finds(game: Game, character: Character) -> list[Item]:
    """What the character could pick up now."""
    return lying_about(game) if character.active and has_room(character) and not game.pending else []


def receivers(game: Game, character: Character) -> list[Character]:
    """Those to whom the character could hand an item now."""
    if not character.active or game.pending:
        return []
    others = (one for one in _in_sight(game, character) if one.id != character.id and not one.now.fled)
    return [one for one in others if has_room(one)]


def chance_if_called(game: Game, character: Character, call: Call) -> Fraction:
    """The character's chance in the likeliest of the usual ways."""
    return max((way.chance for way in _called(game, character, call).usual), default=Fraction(0))


def _answer(game: Game, character: Character, pending: Blow | Share) -> Choice:
    if isinstance(pending, Blow):
        ways = _worthwhile(game.rules, character, Stat.SPEED)
        with_items = tuple(way for way in ways if way.claim.item)
        return Choice("dodge", tuple(way for way in ways if not way.claim.item), with_items)
    return Choice(
        "spread",
        due=due(character, pending),
        most=capacity(character, pending),
        suggested=suggested_split(game.rules, character, pending),
    )


def _as_known(game: Game, character: Character, call: Call) -> Call:
    if character.side is Side.BEARS:
        return call
    return replace(call, waiting=tuple(id for id in call.waiting if not game[id].hidden))


def _called(game: Game, character: Character, call: Call) -> Choice:
    if call.prize and not has_room(character):
        return Choice("test", call=call)
    usual, unusual = _ways(game.rules, character, (call.stat,), call, call.prize)
    if call.needs:
        # Only the player can say which item serves, so all are offered alike.
        usual, unusual = usual + unusual, ()
    return Choice("test", usual, unusual, call=call)


def _in_turn(game: Game, character: Character) -> Iterator[Choice]:
    foes = tuple(one for one in game.standing(character.side.other) if not one.hidden)
    if foes:
        yield Choice("attack", *attack_ways(game.rules, character), foes)
    if character.side is Side.AGENTS:
        yield Choice("watch", *_ways(game.rules, character, (Stat.DBK,)), targets=(*foes, None))
    lackeys = tuple(one for one in game.standing(Side.BEARS) if one.id != character.id)
    if character.kind and character.kind.boosts and character.side is Side.BEARS and lackeys:
        yield Choice("boost", *_ways(game.rules, character, (Stat.DBK,)), targets=lackeys)
    yield Choice("pass")
    if character.side is Side.AGENTS:
        yield from (
            replace(_called(game, character, one.test), objective=True) for one in open_objectives(game)
        )
        yield from _stunts(game, character)


def _stunts(game: Game, character: Character) -> Iterator[Choice]:
    """One for each aim that has somebody to aim at."""
    for aim in Aim:
        targets = targets_of(game, character, aim)
        if targets != []:
            yield Choice("stunt", *_ways(game.rules, character, STATS[aim]), tuple(targets or ()), aim=aim)


def _at_leisure(game: Game, character: Character) -> Iterator[Choice]:
    ways = _ways(game.rules, character, tuple(Stat))
    patients = sorted(
        (one for one in _in_sight(game, character) if one.hurt),
        key=lambda one: (one.side is not character.side, one.left),
    )
    if character.now.may_heal and patients:
        yield Choice("heal", *ways, targets=tuple(patients))
    yield Choice("test", *ways)
    if has_room(character):
        yield Choice("search", *ways)
        yield Choice(
            "search", *_ways(game.rules, character, tuple(Stat), prize=Item("", fancy=True)), fancy=True
        )


Ways = tuple[tuple[Odds, ...], tuple[Odds, ...]]  # the usual, and the rest


@lru_cache(maxsize=4096)  # after each move everybody's are asked for, and few have changed
def attack_ways(rules: HouseRules, character: Character) -> Ways:
    usual = tuple(usual_attacks(rules, character))
    return usual, tuple(way for way in worthwhile_attacks(rules, character) if way not in usual)


@lru_cache(maxsize=4096)
def _ways(
    rules: HouseRules,
    character: Character,
    stats: tuple[Stat, ...],
    call: Call | None = None,
    prize: Item | None = None,
) -> Ways:
    ways = _worthwhile(rules, character, *stats, call=call, prize=prize)
    usual = tuple(way for way in ways if is_usual_test(character, way.claim))
    return usual, tuple(way for way in ways if way not in usual)


def _worthwhile(
    rules: HouseRules, character: Character, *stats: Stat, call: Call | None = None, prize: Item | None = None
) -> list[Odds]:
    ways = all_ways(rules, character, *stats, call=call, prize=prize)
    return [way for way in ways if not is_wasteful(rules, character, way.claim)]


def _in_sight(game: Game, character: Character) -> list[Character]:
    """Without the masked, of whom it is a secret whether they are hurt or have thumbs."""
    return [one for one in game.cast if not one.masked and (character.side is Side.BEARS or not one.hidden)]
