"""Reads a chat line in pieces, each knowing where it stood, so that a mistake can be pointed at."""

import re
from dataclasses import dataclass
from typing import Any

from rules.dice import notation
from rules.dice.limits import MOST_DICE
from rules.dice.mistakes import BadNotation
from rules.dice.sources import Dice
from rules.refusal import Refusal
from vtt.rooms.actions import Mistake
from vtt.rooms.chat import indent_of

# Single brackets inside are a roll's labels.
INLINE = re.compile(r"\[\[((?:\[[^\[\]]*\]|[^\[\]])*)\]\]")

Record = dict[str, Any]
Part = str | Record  # words, or a roll among them


@dataclass(frozen=True)
class Typed:
    text: str
    at: int = 0

    def after(self, length: int) -> "Typed":
        """What follows the first `length` characters and any spaces."""
        rest = self.text[length:].lstrip()
        return Typed(rest, self.at + len(self.text) - len(rest))

    def messages(self) -> list["Typed"]:
        """Each line that is a command, by itself, and each run of other lines between them."""
        found: list[Typed] = []
        at = 0
        for line in self.text.splitlines(keepends=True):
            start, end = at + indent_of(line), at + len(line.rstrip())
            at += len(line)
            if start >= end:
                continue
            if found and "/" not in (found[-1].text[0], self.text[start]):
                start = found.pop().at - self.at
            found.append(Typed(self.text[start:end], self.at + start))
        return found

    def mistake(self, refusal: Refusal, start: int = 0, length: int = 0) -> Mistake:
        start = min(start, len(self.text))
        return Mistake(refusal, self.at + start, self.at + min(start + length, len(self.text)))


def checked(typed: Typed) -> None:
    try:
        notation.check(typed.text)
    except BadNotation as bad:
        raise _pointed_at(bad, typed) from bad


def rolled(typed: Typed, dice: Dice, budget: int = MOST_DICE) -> Record:
    try:
        return notation.roll(typed.text, dice, budget=budget)
    except BadNotation as bad:
        raise _pointed_at(bad, typed) from bad


def with_inline_rolls(typed: Typed, dice: Dice) -> list[Part]:
    parts: list[Part] = []
    budget, done = MOST_DICE, 0
    while (start := typed.text.find("[[", done)) >= 0:
        inline = INLINE.match(typed.text, start)
        if inline is None:
            unclosed = Refusal("unclosed_roll", "This [[ starts a roll, but no ]] ends it.")
            raise typed.mistake(unclosed, start, 2)
        record = rolled(Typed(inline[1], typed.at + inline.start(1)), dice, budget)
        budget -= record["dice_used"]
        parts += [typed.text[done:start], record]
        done = inline.end()
    return [part for part in (*parts, typed.text[done:]) if part]


def _pointed_at(bad: BadNotation, typed: Typed) -> Mistake:
    mistake = typed.mistake(bad, bad.position, 1)
    mistake.details["place"] = mistake.start + 1  # counted in the whole line
    return mistake
