"""Where faces come from. The rules are handed a source, and never pick one."""

import random
import secrets
from collections.abc import Iterable
from typing import Protocol

from rules.refusal import Refusal

FACES = range(1, 7)  # of the die that both games use


class Dice(Protocol):
    def roll(self, sides: int = 6) -> int: ...


class SecureDice:
    def roll(self, sides: int = 6) -> int:
        return secrets.randbelow(sides) + 1


class SeededDice:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def roll(self, sides: int = 6) -> int:
        return self._random.randint(1, sides)


class ListedDice:
    """Faces given beforehand, used in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = tuple(faces)
        self.used = 0

    def roll(self, sides: int = 6) -> int:
        if self.used == len(self._faces):
            raise Refusal("no_dice", "Too few dice: all %(count)s given are used up.", count=self.used)
        face = self._faces[self.used]
        if not 1 <= face <= sides:
            raise Refusal(
                "bad_face",
                "Die %(number)s is %(face)s, which a d%(sides)s can't show.",
                number=self.used + 1,
                face=face,
                sides=sides,
            )
        self.used += 1
        return face
