"""Works out a parsed roll exactly, and rounds down once, at the end."""

import math
import operator
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from lark import Token, Transformer, Tree
from lark.exceptions import VisitError

from rules.dice.mistakes import BadNotation
from rules.dice.terms import check_size, position_of, read_number

_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def work_out(tree: Tree[Token], pools: Mapping[int, int]) -> int | None:
    """`pools` has the values of the dice rolled so far, by position. None: the rest decide the total."""
    try:
        total = _Arithmetic(pools).transform(tree)
    except VisitError as error:
        raise error.orig_exc from None
    return None if total is None else math.floor(total)


class _Arithmetic(Transformer[Token, Fraction | None]):
    def __init__(self, pools: Mapping[int, int]) -> None:
        super().__init__(visit_tokens=False)
        self._pools = pools

    def start(self, children: list[Any]) -> Any:
        return children[0]

    def group(self, children: list[Any]) -> Any:
        return children[1]

    def number(self, children: list[Token]) -> Fraction:
        return Fraction(read_number(children[0], position_of(children[0])))

    def pool(self, children: list[Token]) -> Fraction | None:
        value = self._pools.get(position_of(children[0]))
        return None if value is None else Fraction(value)

    def signed(self, children: list[Token | Fraction | None]) -> Fraction | None:
        [value] = [child for child in children if not isinstance(child, Token)]
        return -value if value and children.count(Token("MINUS", "-")) % 2 else value

    def sum(self, children: list[Any]) -> Fraction | None:
        value: Fraction | None = children[0]
        for sign, operand in zip(children[1::2], children[2::2], strict=True):
            if sign == "/" and operand == 0:
                raise BadNotation(
                    "division_by_zero", "The / at character %(place)s divides by zero.", position_of(sign)
                )
            if value is None or operand is None:
                value = None
            else:
                value = _OPERATIONS[sign](value, operand)
                check_size(value, position_of(sign))
        return value

    product = sum
