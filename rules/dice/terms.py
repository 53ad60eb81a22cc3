"""Reads numbers, dice and their modifiers. The differences between Roll20 and Foundry end here."""

import re

from lark import Token

from rules.dice.limits import LARGEST_NUMBER, MOST_SIDES
from rules.dice.mistakes import BadNotation
from rules.dice.pools import FATE_FACES, Pool, Selection, Trigger
from rules.refusal import Large

_SELECTIONS = {
    "k": ("keep", "highest"),
    "kh": ("keep", "highest"),
    "kl": ("keep", "lowest"),
    "d": ("drop", "lowest"),
    "dl": ("drop", "lowest"),
    "dh": ("drop", "highest"),
}
_ROLL20 = {"r": "reroll", "ro": "reroll_once", "!": "explode", "": "count"}
_FOUNDRY = {"rr": "reroll", "x": "explode", "xo": "explode_once", "cs": "count"}
_MODIFIER = re.compile(r"([a-z!]*)([<>=]*)(.*)")


def read_number(digits: str, position: int) -> int:
    return bounded(int(digits), position)


def bounded(number: int, position: int) -> int:
    if abs(number) > LARGEST_NUMBER:
        raise BadNotation(
            "too_large",
            "The number at character %(place)s passes the limit of %(most)s.",
            position,
            most=Large(LARGEST_NUMBER),
        )
    return number


def position_of(token: Token) -> int:
    return token.start_pos or 0


def read_pool(dice: Token, modifiers: list[Token]) -> Pool:
    position = position_of(dice)
    count, sides = re.split("[dдк]", _tidy(dice))
    faces = _faces(sides, position)
    triggers: list[Trigger] = []
    selections = []
    for modifier in modifiers:
        rule = _read_modifier(modifier, faces)
        if isinstance(rule, Selection):
            selections.append(rule)
        elif rule.action == "count" and any(earlier.action == "count" for earlier in triggers):
            raise BadNotation(
                "counted_twice",
                "Successes are counted a second time at character %(place)s. Give one comparison.",
                position_of(modifier),
            )
        else:
            triggers.append(rule)
    notation = "".join([_tidy(dice).replace("f", "F"), *map(_tidy, modifiers)])
    pool = Pool(position, notation, int(count or 1), faces, tuple(triggers), tuple(selections))
    if pool.endless:
        raise BadNotation(
            "endless",
            "The dice at character %(place)s would never stop: every face explodes or is rerolled.",
            position,
        )
    return pool


def _tidy(token: Token) -> str:
    return "".join(token.casefold().split()).replace("≥", ">=").replace("≤", "<=")


def _faces(sides: str, position: int) -> range:
    if sides == "f":
        return FATE_FACES
    highest = 100 if sides == "%" else int(sides)
    if not 1 <= highest <= MOST_SIDES:
        raise BadNotation(
            "bad_sides",
            "The die at character %(place)s must have from 1 to %(most)s sides.",
            position,
            most=Large(MOST_SIDES),
        )
    return range(1, highest + 1)


def _read_modifier(modifier: Token, faces: range) -> Selection | Trigger:
    name, relation, digits = _MODIFIER.findall(_tidy(modifier))[0]
    number = read_number(digits, position_of(modifier)) if digits else None
    if name in _SELECTIONS:
        return Selection(*_SELECTIONS[name], 1 if number is None else number)
    action = (_ROLL20 | _FOUNDRY)[name]
    if number is None:
        return Trigger(action, "=", faces[0] if action.startswith("reroll") else faces[-1])
    if relation in ("<", ">"):
        if name in _FOUNDRY:
            number += 1 if relation == ">" else -1
        relation += "="
    return Trigger(action, relation or "=", number)
