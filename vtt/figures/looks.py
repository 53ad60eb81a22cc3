"""A look says which parts and colours make a figure. Its code has one character for each."""

from dataclasses import astuple, dataclass, fields
from functools import cache
from string import ascii_letters, digits
from typing import Self

from vtt.figures.parts import BUILDS, COLOURS, SKINS, choices

ALPHABET = digits + ascii_letters


@dataclass(frozen=True)
class Look:
    build: str
    skin: str
    head: str
    eyes: str
    mouth: str
    hair: str = ""
    extra: str = ""
    hat: str = ""
    garment: str = ""
    prop: str = ""
    cloth: str = "blue"  # the garment's colour
    trim: str = "red"  # the hat's, and a tie's or a scarf's
    ground: str = "red"  # behind the face

    @property
    def code(self) -> str:
        options = options_for(self.build).values()
        return "".join(ALPHABET[known.index(one)] for known, one in zip(options, astuple(self), strict=True))

    @classmethod
    def from_code(cls, code: str) -> Self | None:
        try:
            options = options_for(list(BUILDS)[ALPHABET.index(code[0])]).values()
            return cls(*(known[ALPHABET.index(one)] for known, one in zip(options, code, strict=True)))
        except (IndexError, ValueError):
            return None


def files_for(build: str) -> dict[str, str]:
    """The file that holds each drawn part of a look."""
    puppet = BUILDS[build].puppet
    shared = {"eyes": "eyes", "mouth": "mouths", "hat": "hats", "prop": "props"}
    own = {"head": "heads", "hair": "hair", "extra": "extras", "garment": "garments"}
    return shared | {slot: f"{puppet}_{file}" for slot, file in own.items()}


@cache
def options_for(build: str) -> dict[str, tuple[str, ...]]:
    """What each field of a look can be, in the fields' order."""
    options = {slot: choices(file) for slot, file in files_for(build).items()}
    options |= {"build": tuple(BUILDS), "skin": tuple(SKINS)}
    return {field.name: options.get(field.name, tuple(COLOURS)) for field in fields(Look)}
