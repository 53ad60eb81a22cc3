"""Rolls dice notation, giving a record of plain JSON that can be shown without the text or the grammar.

A record has `version`, `expression`, `comment`, `total`, `dice_used`, `counts_successes` and `parts`.
The parts run from left to right, and each has a `kind`: "sign", "number" or "label" with its `text`, or
"dice" with its `text`, `sides`, `rules`, `value` and `dice`, in the order thrown.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import partial
from typing import Any

from lark import Token, Tree

from rules.dice.arithmetic import work_out
from rules.dice.grammar import parse, plain
from rules.dice.limits import MOST_DICE
from rules.dice.mistakes import BadNotation
from rules.dice.pools import FATE_FACES, Die, Pool
from rules.dice.sources import Dice
from rules.dice.terms import position_of, read_pool
from rules.refusal import Large

__all__ = ["BadNotation", "Record", "check", "replay", "roll"]

Record = dict[str, Any]


def check(text: str) -> None:
    """Refuse whatever can be known to be wrong without rolling."""
    _read(text, MOST_DICE)


def roll(text: str, dice: Dice, budget: int = MOST_DICE) -> Record:
    """`budget` is how many dice may be thrown, for rolls that share the limit between them."""
    return _roll(text, lambda pool, _: pool.faces[dice.roll(len(pool.faces)) - 1], min(budget, MOST_DICE))


def replay(text: str, faces: Iterable[int]) -> Record:
    """Roll with faces given as they read on the dice, so -1, 0 or 1 for a Fate die."""
    given = tuple(faces)

    def next_face(pool: Pool, used: int) -> int:
        if used == len(given):
            raise BadNotation(
                "no_dice",
                "Too few faces: the dice at character %(place)s need more than the %(count)s given.",
                pool.position,
                count=used,
            )
        if given[used] not in pool.faces:
            raise BadNotation(
                "bad_face",
                "Face %(number)s is %(face)s, but the dice at character %(place)s show %(low)s to %(high)s.",
                pool.position,
                number=used + 1,
                face=given[used],
                low=pool.faces[0],
                high=pool.faces[-1],
            )
        return given[used]

    return _roll(text, next_face, MOST_DICE)


def _read(text: str, budget: int) -> tuple[Tree[Token], list[Pool]]:
    tree = parse(text)
    pools = []
    first_throws = 0
    terms = [_tokens(node) for node in tree.find_data("pool")]
    for dice, *modifiers in sorted(terms, key=lambda tokens: position_of(tokens[0])):
        pools.append(pool := read_pool(dice, modifiers))
        first_throws += pool.count
        if first_throws > budget:
            raise _too_many(pool)
    work_out(tree, {})
    return tree, pools


def _roll(text: str, next_face: Callable[[Pool, int], int], budget: int) -> Record:
    tree, pools = _read(text, budget)
    used = 0

    def throw(pool: Pool) -> int:
        nonlocal used
        if used == budget:
            raise _too_many(pool)
        used += 1
        return next_face(pool, used - 1)

    rolled = {pool.position: _pool_part(pool, pool.roll(partial(throw, pool))) for pool in pools}
    tokens = _tokens(tree)
    comment = tokens.pop() if tokens[-1].type == "COMMENT" else None
    end = position_of(comment) if comment else len(text)
    comment_start = end + 1 if comment and comment.startswith("#") else end
    parts = [_part(token, text, rolled) for token in tokens if token.type != "MODIFIER"]
    return {
        "version": 1,
        "expression": _expression(text[:end], tokens),
        "comment": " ".join(text[comment_start:].split()),
        "total": work_out(tree, {position: part["value"] for position, part in rolled.items()}),
        "dice_used": used,
        "counts_successes": bool(pools) and all(pool.counts_successes for pool in pools),
        "parts": parts,
    }


def _tokens(tree: Tree[Token]) -> list[Token]:
    return list(tree.scan_values(lambda value: isinstance(value, Token)))


def _expression(text: str, tokens: list[Token]) -> str:
    """Every label goes in square brackets, which is how typed words are found when they have to be erased."""
    for token in reversed(tokens):
        if token.type == "BARE_LABEL":
            start, end = position_of(token), position_of(token) + len(token)
            gap = " " if text[end - 1].isspace() else ""
            text = f"{text[:start]}[{_bare_label(token, text)}]{gap}{text[end:]}"
    return " ".join(plain(text).split())


def _bare_label(token: Token, text: str) -> str:
    start = position_of(token)
    return " ".join(re.sub(r"[\[\]［］]", " ", text[start : start + len(token)]).split())


def _too_many(pool: Pool) -> BadNotation:
    return BadNotation(
        "too_many_dice",
        "Too many dice at character %(place)s: the limit is %(most)s in all, with rerolls and explosions.",
        pool.position,
        most=Large(MOST_DICE),
    )


def _part(token: Token, text: str, rolled: dict[int, Record]) -> Record:
    start = position_of(token)
    if token.type == "DICE":
        return rolled[start]
    if token.type == "LABEL":
        return {"kind": "label", "text": " ".join(text[start + 1 : start + len(token) - 1].split())}
    if token.type == "BARE_LABEL":
        return {"kind": "label", "text": _bare_label(token, text)}
    if token.type == "NUMBER":
        return {"kind": "number", "text": str(int(token))}
    return {"kind": "sign", "text": str(token)}


def _pool_part(pool: Pool, dice: list[Die]) -> Record:
    rules = [asdict(rule) for rule in pool.triggers] + [asdict(rule) for rule in pool.selections]
    return {
        "kind": "dice",
        "text": pool.notation,
        "sides": "F" if pool.faces == FATE_FACES else len(pool.faces),
        "rules": sorted(rules, key=lambda rule: rule["action"] == "count"),
        "value": pool.value(dice),
        "dice": [die.record() for die in dice],
    }
