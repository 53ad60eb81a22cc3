"""What effects have left in play: counters, an objective, what has been earned, and what lies about."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import capfirst

from rules.bears.belongings import lying_about
from rules.bears.effects import When
from rules.bears.game import Game
from rules.bears.gear import Item
from rules.bears.sheet import Character, Side
from rules.bears.triggers import open_choices, open_cues, open_objectives
from rules.wording.effects import promise
from vtt.rooms.viewers import Audience
from vtt.table.panels.gm_script import untold_outcome
from vtt.table.plot import Script
from vtt.table.state import TableState, effect_id

FOES_OFFERED = 3  # the rest have the same effects in their drawers


class Gauge(NamedTuple):
    id: str
    name: str
    reached: int
    size: int
    secret: bool


class Earned(NamedTuple):
    promise: str
    words: str
    secret: bool
    id: str  # for the GM alone


@dataclass(frozen=True)
class Situation:
    counters: list[Gauge]
    objective: str
    kept_back: bool  # the objective, which then only the GM is told of
    earned: list[Earned]
    choices: list[str]
    lying: list[Item]


class Subject(NamedTuple):
    id: str
    name: str
    picture: str
    is_foe: bool


@dataclass(frozen=True)
class FollowUp:
    """What the GM can add, with one tap, to the stunt or test that has just been rolled."""

    moment: str
    subjects: list[Subject]
    counters: list[Gauge]
    outcome: tuple[str, str] | None  # a planned test's key, and "success" or "failure"


def situation_of(table: TableState, script: Script, audience: Audience) -> Situation:
    game, encounter = table.game_for(audience), table.game.encounter
    kept_back = bool(encounter and not encounter.objective_shown)
    written = [one.objective for one in script.fights if encounter and one.key == encounter.planned]
    objective = next(filter(None, [*written, *(one.test.reason for one in open_objectives(game))]), "")
    return Situation(
        counters=_counters(game),
        objective="" if kept_back and not audience.sees_secrets else objective,
        kept_back=kept_back and audience.sees_secrets,
        earned=[
            Earned(
                capfirst(promise(one.what, one.amount)),
                one.words,
                one.secret,
                effect_id(one) if audience.sees_secrets else "",
            )
            for one in game.story.waiting
        ],
        choices=[one.source for one in open_choices(game)],
        lying=lying_about(game),
    )


def cues_to_give(game: Game) -> list[str]:
    return [one.source for one in open_cues(game) if one.when is When.CUE]


def follow_up_of(table: TableState, script: Script) -> FollowUp | None:
    game = table.game
    roller = game.attempt and game.find(game.attempt.by)
    if not (game.attempt and roller):
        return None
    target = game.find(game.attempt.target)
    others: list[Character] = [target] if target else game.standing(Side.BEARS)[:FOES_OFFERED]
    untold = untold_outcome(game, script)
    if game.attempt.in_a_fight and not (game.encounter or untold):
        return None
    return FollowUp(
        f"{roller.id}-{roller.now.moves}",
        [
            Subject(one.id, one.name, table.picture_of(one), one.side is Side.BEARS)
            for one in dict.fromkeys([roller, *others])
            if one.active
        ],
        _counters(game),
        (untold[0].key, untold[1]) if untold else None,
    )


def _counters(game: Game) -> list[Gauge]:
    return [
        Gauge(one.id, one.name, min(one.size, game.story.counts.get(one.id, 0)), one.size, one.secret)
        for one in game.script.counters
        if one.at_hand
    ]
