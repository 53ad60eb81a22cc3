"""The words that notes may use, in every language at once. All are written as `folded` leaves them."""

import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

from rules.bears.stats import Stat

Meaning = TypeVar("Meaning")


def _meanings(spellings: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split(", ")}


LABELS = _meanings(
    {
        "fight": "fight, драка, бой, стычка",
        "test": "test, проверка",
        "loot": "loot, добыча, трофей, трофеи",
        "success": "success, on success, успех, при успехе",
        "failure": "failure, on failure, провал, при провале, неудача",
        "handout": "handout, материал, раздатка, раздаточный материал",
    }
)
# Ordinary words that look like a slip for one of those.
NOT_SLIPS = {"flight", "fright", "set", "sets", "tool", "lot", "successor", "hideout", "hangout"}
STATS = _meanings(
    {
        Stat.POWER: "power, сила, силы",
        Stat.SPEED: "speed, прыть, прыти, скорость, скорости",
        Stat.CHARM: "charm, шарм, шарма, обаяние, обаяния",
        Stat.DBK: "dbk, drunken bear knowledge, зпм, знание пьяных медведей",
    }
)
FANCY = ("fancy", "шикарная", "шикарный", "шикарное", "шикарные")
AMBUSH = ("ambush", "засада")
KINDS = _meanings(
    {
        "basic": "basic, обычный, простой",
        "advanced": "advanced, продвинутый",
        "ninja": "ninja, ниндзя",
        "kingpin": "kingpin, авторитет",
    }
)
BEAR = ("bear", "медведь")
AND = ("and", "plus", "и", "плюс")
NUMBERS = _meanings(
    {
        1: "a, an, one, the, один, одна, одного",
        2: "two, a pair of, a couple of, два, две, двое, пара",
        3: "three, три, трое",
        4: "four, четыре, четверо",
        5: "five, пять, пятеро",
        6: "six, half a dozen, шесть, шестеро",
        7: "seven, семь, семеро",
        8: "eight, восемь",
        9: "nine, девять",
        10: "ten, десять",
        11: "eleven, одиннадцать",
        12: "twelve, a dozen, двенадцать, дюжина",
        13: "thirteen, тринадцать",
        14: "fourteen, четырнадцать",
        15: "fifteen, пятнадцать",
        16: "sixteen, шестнадцать",
        17: "seventeen, семнадцать",
        18: "eighteen, восемнадцать",
        19: "nineteen, девятнадцать",
        20: "twenty, двадцать",
    }
)


def folded(text: str) -> str:
    """Without letter case, full-width forms, curly apostrophes or extra spaces."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("ё", "е").replace("’", "'")
    return " ".join(plain.split())


def nearest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str:
    return next(iter(get_close_matches(word, known, 1, cutoff)), "")


def is_russian(text: str) -> bool:
    return any("а" <= letter <= "я" for letter in text.lower())
