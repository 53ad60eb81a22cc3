"""What could change a question's fights at the table, though nobody in a forecast does it."""

from collections.abc import Collection, Mapping
from enum import StrEnum

from rules.bears.effects import AGENTS, FOES, ROLLER, Trigger, What, When
from rules.bears.forecast.questions import Question, arrivals, that_matter
from rules.bears.game import Script
from rules.bears.sheet import Side
from rules.bears.triggers import is_named


class Omission(StrEnum):
    OBJECTIVES = "objectives"
    TESTS = "tests"
    CUES = "cues"
    STORY = "story"  # what scenes, choices and other fights do to a fight that is forecast alone
    LATE = "late"  # foes whom nothing in the forecast brings on
    BYSTANDERS = "bystanders"
    HECKLING = "heckling"
    STUNTS = "stunts"


Omissions = dict[Omission, list[str]]  # with the names of what is meant, if it has any

_STORY = (When.OPENS, When.CHOICE, When.WON, When.LOST, When.ROUND, When.HALF, When.OUT)


def left_out(question: Question, whole: Script, homes: Mapping[str, str], is_run: bool = False) -> Omissions:
    """`whole` is the campaign's script. `homes` gives the scene of each trigger and fight that is in one."""
    game = question.game
    fights = {one.id for one in question.ahead} | ({game.encounter.planned} if game.encounter else set())
    objectives = {one.test.planned: one.test.reason for one in whole.objectives if one.fight in fights}
    bearing = [
        one
        for one in _bearing_on(question, fights, whole, homes)
        if one.id not in game.story.fired and one.source not in (*fights, *objectives)
    ]
    played = [one for fight in question.ahead for one in (*fight.script.triggers, *fight.before)]
    called = arrivals([*(one.effect for one in played), *game.story.waiting])
    late = (one for fight in question.ahead for one in fight.late)
    named = {
        Omission.OBJECTIVES: list(objectives.values()),
        Omission.CUES: list(dict.fromkeys(one.source for one in bearing if one.when is When.CUE)),
        Omission.LATE: [one.name for one in late if not any(is_named(one, target) for target in called)],
        Omission.BYSTANDERS: [one.name for one in game.side(Side.NEITHER) if one.full],
    }
    applies = {
        Omission.TESTS: any(one.when in (When.SUCCESS, When.FAILURE) for one in bearing),
        Omission.STORY: not (is_run or game.encounter) and any(one.when in _STORY for one in bearing),
        Omission.HECKLING: game.rules.heckling and len(question.party) > 1,
        Omission.STUNTS: True,
    }
    return {one: named.get(one, []) for one in Omission if named.get(one) or applies.get(one)}


def _bearing_on(
    question: Question, fights: Collection[str], whole: Script, homes: Mapping[str, str]
) -> list[Trigger]:
    """Those that name the fights or who is in them, move what they depend on, or strike in their scenes."""
    triggers = that_matter(whole.triggers)
    foes = (one for fight in question.ahead for one in fight.bears)
    names = {*fights, *(one.id for one in (*foes, *question.game.cast) if one.kind)}
    anybody = {AGENTS, FOES, ROLLER, *(one.id for one in question.party)}
    scenes = {None, *(homes.get(one) for one in fights)}
    conditions = [one.condition for one in triggers if one.source in fights]
    conditions += [one.condition for one in question.ahead]
    facts = {fact.casefold() for one in conditions for fact in (one.only_if, one.unless) if fact}

    def bears_on_it(trigger: Trigger, scene: str | None) -> bool:
        effect = trigger.effect
        if effect.what is What.REMEMBER:
            return effect.words.casefold() in facts
        if effect.target in anybody or effect.what in (What.WIN, What.LOSE):
            # A rest changes nothing for those who are taken to be unhurt.
            return scene in scenes and effect.what not in (What.REST, What.GET_UP, What.MARK)
        return effect.target.partition("/")[0] in names

    def fills_a_counter(trigger: Trigger) -> bool:
        return trigger.effect.what is What.COUNT and any(
            bears_on_it(one, homes.get(trigger.id))
            for one in triggers
            if one.when is When.FULL and one.source == trigger.effect.target
        )

    return [one for one in triggers if bears_on_it(one, homes.get(one.id)) or fills_a_counter(one)]
