"""Reads numbers, dice and their modifiers. The differences between Roll20 and Foundry end here."""

import re
from fractions import Fraction
from itertools import pairwise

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
# Pairs that other rollers read as one modifier: k>3 keeps the dice over 3, r!=1 rerolls all but ones, and
# x2=10 explodes on 10 at most twice.
_ONE_MODIFIER_ELSEWHERE = re.compile(r"[kd] [<>=]|[a-z]+ !=|(?:xo?|rr)[0-9]+ [<>=]")


def read_number(digits: str, position: int) -> int:
    number = int(digits)
    check_size(number, position)
    return number


def check_size(number: int | Fraction, position: int) -> None:
    if not -LARGEST_NUMBER <= number <= LARGEST_NUMBER:
        raise BadNotation(
            "too_large",
            "The number at character %(place)s passes the limit of %(most)s.",
            position,
            most=Large(LARGEST_NUMBER),
        )


def position_of(token: Token) -> int:
    return token.start_pos or 0


def read_pool(dice: Token, modifiers: list[Token]) -> Pool:
    position = position_of(dice)
    count = re.split("[dдк]", _tidy(dice))[0]
    faces = faces_of(dice, position)
    for first, second in pairwise(modifiers):
        if _ONE_MODIFIER_ELSEWHERE.match(f"{_tidy(first)} {_tidy(second)}"):
            raise _ambiguous(_tidy(first) + _tidy(second), position_of(first))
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


def _ambiguous(found: str, position: int) -> BadNotation:
    return BadNotation(
        "ambiguous_modifier",
        "“%(found)s” at character %(place)s means different things to different dice rollers. Give each "
        "modifier its own number or comparison, as in 4d6k3>4 or 5d10x=10cs>7.",
        position,
        found=found[:20],
    )


def _tidy(token: str) -> str:
    return "".join(token.casefold().split()).replace("≥", ">=").replace("≤", "<=")


def faces_of(dice: str, position: int) -> range:
    sides = re.split("[dдк]", _tidy(dice))[1]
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
    if name == "x" and not relation and number not in faces:  # "times", were no modifier to follow it
        raise _ambiguous(_tidy(modifier), position_of(modifier))
    if relation in ("<", ">"):
        if name in _FOUNDRY:
            number += 1 if relation == ">" else -1
        relation += "="
    return Trigger(action, relation or "=", number)
