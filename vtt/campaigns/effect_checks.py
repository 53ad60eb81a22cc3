"""Which effects make sense. The admin's form and the archive's reader both ask here. It needs no database."""

from enum import StrEnum

from django.utils.translation import gettext as _

from rules import limits
from rules.bears import effects
from rules.bears.effects import What, When

Faults = dict[str, str]  # by the name of the field


class Sort(StrEnum):
    """What an effect can name, or belong to."""

    ROLLER = effects.ROLLER
    AGENTS = effects.AGENTS
    FOES = effects.FOES
    AGENT = "agent"
    BEAR = "bear"
    PERSON = "person"
    ROW = "row"
    ONE_OF_A_ROW = "one_of_a_row"
    ENCOUNTER = "encounter"
    TEST = "test"
    HANDOUT = "handout"
    COUNTER = "counter"
    SCENE = "scene"
    CAMPAIGN = "campaign"


CUES = (When.CUE, When.CHOICE)
WOUNDS = (When.HALF, When.OUT)
OCCASIONS = {
    Sort.CAMPAIGN: CUES,
    Sort.SCENE: (When.OPENS, *CUES),
    Sort.TEST: (When.SUCCESS, When.FAILURE),
    Sort.COUNTER: (When.FULL,),
    Sort.ENCOUNTER: (When.ROUND, *WOUNDS, When.WON, When.LOST),
}

_PARTY = (Sort.ROLLER, Sort.AGENTS, Sort.AGENT)
_NAMED = (Sort.BEAR, Sort.PERSON)
WATCHED = (*_NAMED, Sort.ROW, Sort.ONE_OF_A_ROW)  # whose wounds can set an effect off
_FOES = (Sort.FOES, *WATCHED, Sort.ENCOUNTER)
# Those that aren't here are done to nothing in particular.
TARGETS: dict[What, tuple[Sort, ...]] = {
    **dict.fromkeys(effects.ON_CHARACTERS, (*_PARTY, *_FOES)),
    What.GET_UP: (*_PARTY, *_NAMED),
    What.ARRIVE: (*WATCHED, Sort.ENCOUNTER),
    What.UNMASK: (Sort.FOES, *_NAMED),
    What.JOIN_BEARS: WATCHED,
    **dict.fromkeys((What.REVEAL, What.JOIN_AGENTS, What.STAND_ASIDE), _FOES),
    **dict.fromkeys((What.AMBUSH, What.NO_AMBUSH, What.SKIP), (Sort.ENCOUNTER,)),
    What.TEST_MODIFIER: (Sort.TEST,),
    What.HANDOUT: (Sort.HANDOUT,),
    What.COUNT: (Sort.COUNTER,),
    What.SCENE: (Sort.SCENE,),
}
AMOUNTS = {
    What.MODIFIER: (-limits.MODIFIER, limits.MODIFIER),
    What.TEST_MODIFIER: (-limits.MODIFIER, limits.MODIFIER),
    What.COUNT: (-limits.COUNTER_SIZE, limits.COUNTER_SIZE),
    What.DAMAGE: (0, limits.STAT_POINTS),
}
NEEDS_WORDS = (What.TELL, What.REMEMBER, What.MARK, What.GAIN_ITEM)


def longest_words(what: What) -> int:
    return {What.TELL: limits.PASSAGE_LENGTH, What.MARK: limits.MARK_LENGTH}.get(what, limits.NAME_LENGTH)


def occasion_faults(when: When, owner: Sort, cue: str, foe: Sort | None, what: What) -> Faults:
    faults = {}
    if when not in OCCASIONS[owner]:
        faults["when"] = _("Here it can be only: %(known)s.") % {"known": ", ".join(OCCASIONS[owner])}
    if when in CUES and not cue.strip():
        faults["cue"] = _("Say what its button should read.")
    if foe and (when not in WOUNDS or foe not in WATCHED):
        faults["foe"] = _("Only a foe can be watched, and only for being at half or out.")
    if what in (What.WIN, What.LOSE) and when in (When.WON, When.LOST):
        faults["what"] = _("The fight is over by then. Choose an earlier moment, or another effect.")
    return faults


def effect_faults(what: What, target: Sort | None, amount: int, words: str) -> Faults:
    found = {
        "target": _target_fault(what, target),
        "amount": _amount_fault(what, amount),
        "words": _words_fault(what, words),
    }
    return {field: fault for field, fault in found.items() if fault}


def _target_fault(what: What, target: Sort | None) -> str:
    if target is None:
        return _("Say whom or what it is done to.") if what in TARGETS else ""
    if what not in TARGETS:
        return _("This effect is done to nothing in particular. Leave it empty.")
    return "" if target in TARGETS[what] else _("This effect can't be done to that. Choose another.")


def _amount_fault(what: What, amount: int) -> str:
    if what not in AMOUNTS:
        return _("This effect has no amount. Leave it empty.") if amount else ""
    least, most = AMOUNTS[what]
    if what is What.DAMAGE:
        fault = _("Give a number up to %(most)s, or 0 for a d6.")
        return "" if least <= amount <= most else fault % {"most": most}
    fault = _("Give a number from %(least)s to %(most)s, other than 0.")
    return "" if amount and least <= amount <= most else fault % {"least": least, "most": most}


def _words_fault(what: What, words: str) -> str:
    if what in NEEDS_WORDS and not words.strip():
        return _("This effect needs some words.")
    if what is not What.TELL and words.splitlines() not in ([], [words]):
        return _("Keep it to one line.")
    if len(words) > longest_words(what):
        fault = _("That is %(count)s characters, and the most is %(most)s.")
        return fault % {"count": len(words), "most": longest_words(what)}
    return ""
