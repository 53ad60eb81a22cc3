"""From a file's bytes to its text.

Statistical detectors need more than a roster's one or two accented names, so the two Windows code pages are
told apart by spelling: read in the wrong one, “Zoë” is “Zoл”, and “Иван” is “Èâàí”.
"""

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from rules.refusal import Refusal

CYRILLIC, WESTERN = "windows-1251", "windows-1252"
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
SAMPLE_WORDS = 2000
ODD_SHARE = 0.2  # with more of its words misspelt, a file is in some third encoding
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_PUNCTUATION = re.compile(r"[’“”„«»–—…•·°©®™\xa0\xad]|^[‘¿¡]")
_CYRILLIC_LETTER = re.compile("[а-яёіїєґў]", re.IGNORECASE)


@dataclass(frozen=True)
class Guess:
    encoding: str
    example: str


def decode(data: bytes, encoding: str = "") -> tuple[str, Guess | None]:
    """`encoding` is for a file that doesn't show its own."""
    guess = None
    encoding = _unicode_form(data) or encoding
    if not encoding:
        guess = _guess(data)
        encoding = guess.encoding
    try:
        return data.decode(encoding).lstrip("\ufeff"), guess
    except UnicodeDecodeError as error:
        raise Refusal(
            "bad_encoding",
            "Line %(line)s isn't %(encoding)s text, or the file is cut off. Save it again as “CSV UTF-8”.",
            line=data.count(b"\n", 0, error.start) + 1,
            encoding=encoding,
        ) from error


def _unicode_form(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Commas and line ends have a zero byte in UTF-16, whatever the alphabet.
    even, odd = data[:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > len(data[:4096]) / 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return ""
    return "utf-8"


def _guess(data: bytes) -> Guess:
    found: dict[bytes, int] = {}
    for match in _WORD.finditer(data):
        if not match[0].isascii():
            found.setdefault(match[0][:80], match.start())
            if len(found) == SAMPLE_WORDS:
                break
    odd = {
        encoding: [word for word in found if not _is_spelt(word.decode(encoding, "replace"), could_be)]
        for encoding, could_be in ((WESTERN, _could_be_western), (CYRILLIC, _could_be_cyrillic))
    }
    best, other = sorted(odd, key=lambda encoding: len(odd[encoding]))
    differing = [word for word in found if word.decode(best, "replace") != word.decode(other, "replace")]
    word = (odd[best] or differing or list(found))[0]
    is_tie = differing and len(odd[best]) == len(odd[other])
    if is_tie or len(odd[best]) > ODD_SHARE * len(found):
        raise Refusal(
            "unknown_encoding",
            "The file doesn't say what its encoding is: line %(line)s could have “%(western)s”, "
            "“%(cyrillic)s” or something else. Save it as “CSV UTF-8”, or name the encoding.",
            line=len(data[: found[word] + 1].splitlines()),
            western=word.decode(WESTERN, "replace"),
            cyrillic=word.decode(CYRILLIC, "replace"),
        )
    return Guess(best, word.decode(best, "replace"))


def _is_spelt(text: str, could_be: Callable[[str], bool]) -> bool:
    return all(word.isascii() or could_be(word) for word in _PUNCTUATION.split(text))


def _could_be_western(word: str) -> bool:
    if len(word) == 1:
        return word not in "¹\ufffd"  # the first is Windows-1251's “№”
    late_capital = any(a.islower() and b.isupper() and not b.isascii() for a, b in pairwise(word))
    return word.isalpha() and not late_capital and not _is_mostly_foreign(word)


def _could_be_cyrillic(word: str) -> bool:
    """A Latin letter may stray in: several look just like Cyrillic ones."""
    word = word.strip("№")
    letters = all(letter.isascii() or _CYRILLIC_LETTER.match(letter) for letter in word)
    inverted = word[:1].islower() and word[1:2].isupper()  # as KOI8-R would look
    return word.isascii() or (letters and not inverted and _is_mostly_foreign(word))


def _is_mostly_foreign(word: str) -> bool:
    return 3 * sum(not letter.isascii() for letter in word) > 2 * len(word)
