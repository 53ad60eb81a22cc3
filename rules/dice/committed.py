"""Dice that anybody can work out once a seed is revealed, and nobody before. See docs/fair-dice.md."""

import hashlib
import hmac
from collections.abc import Sequence
from itertools import count

SEED_BYTES = 32
HEX_256 = "[0-9a-f]{64}"  # how seeds, randomness and digests are written
_BYTE_VALUES = 256

Field = str | int | bool | None


def encode(*fields: Field) -> bytes:
    """One netstring for each field, so that no two lists of fields give the same bytes."""
    texts = (_text(field).encode() for field in fields)
    return b"".join(b"%d:%b," % (len(text), text) for text in texts)


def digest(*fields: Field) -> str:
    return hashlib.sha256(encode(*fields)).hexdigest()


class CommittedDice:
    """Each die depends on the seed, everybody's randomness and its own number, and on nothing else."""

    def __init__(self, seed: str, randomness: Sequence[str], rolled: int = 0) -> None:
        self._key = bytes.fromhex(seed)
        self._randomness = tuple(randomness)
        self.rolled = rolled

    def roll(self, sides: int = 6) -> int:
        if not 1 <= sides <= _BYTE_VALUES:
            raise ValueError(f"A committed die has from 1 to {_BYTE_VALUES} sides, not {sides}.")
        self.rolled += 1
        # The bytes past the last whole run of faces would favour the low ones.
        usable = _BYTE_VALUES - _BYTE_VALUES % sides
        return next(byte for byte in map(self._draw, count()) if byte < usable) % sides + 1

    def _draw(self, attempt: int) -> int:
        message = encode("bearpit-1 die", *self._randomness, self.rolled, attempt)
        return hmac.digest(self._key, message, "sha256")[0]


def _text(field: Field) -> str:
    if isinstance(field, bool):
        return "true" if field else "false"
    return "" if field is None else str(field)
