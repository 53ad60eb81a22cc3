"""Reads a fight's foes, as in “2 basic bears, a kingpin and 3x Ninja”."""

import re
from collections.abc import Iterator, Sequence

from rules import limits
from rules.refusal import Refusal
from vtt.campaigns.archive import format
from vtt.campaigns.notes import words

_BETWEEN = re.compile(rf"((?:\s*(?:[,;+&、]|\b(?:{'|'.join(words.AND)})\b))+\s*)")
_NUMBER_WORDS = "|".join(sorted(words.NUMBERS, key=len, reverse=True))
_COUNTED = [
    re.compile(r"(?P<count>\d{1,9})(?: ?[x×х*] | ?[×*]|[xх]| )(?P<kind>\D.*)"),
    re.compile(r"[x×х] ?(?P<count>\d{1,9}) (?P<kind>.+)"),
    re.compile(r"(?P<kind>.+?) ?(?:\(?\b[xх]|\(?×|\() ?(?P<count>\d{1,9})\)?"),
    re.compile(rf"(?P<count>{_NUMBER_WORDS}) (?P<kind>.+)"),
]
_ENDING = re.compile(r"(?<=\w\w)([aeiouy]*s{0,2}(es)?|[аеийоуыьэюя]*([вмх]|го)?)$")
_PLURAL = re.compile(r"([^s]s|[иы]е?)$")
MOST_PIECES_IN_A_NAME = 3  # a kind of the GM's own may have “and” in its name


class Kinds:
    """The game's kinds of foe and a campaign's own, by whatever form of their names."""

    def __init__(self, own: Sequence[format.Kind] = ()) -> None:
        self._names = words.KINDS | {words.folded(kind.name): kind.id for kind in own}
        self._stems = {_stems(name): id for name, id in self._names.items()}
        self._bears = {_stem(word) for word in words.BEAR}

    def foes_in(self, text: str) -> list[format.Foes]:
        """Raises a `Refusal` that says what is wrong."""
        rows = []
        for piece in self._pieces(text):
            count, name = self._counted(piece)
            kind = self._find(name)
            if not kind:
                raise Refusal("no_kind", "“%(given)s” is no kind of foe that Bearpit knows.", given=name)
            if count is None and name not in self._names and _PLURAL.search(name):
                raise Refusal("no_count", "“%(given)s” doesn't say how many.", given=name)
            rows.append((1 if count is None else count, kind))
        counts = [count for count, _kind in rows]
        if not counts or 0 in counts or sum(counts) > limits.CAST_SIZE:
            raise Refusal("crowded", "An encounter holds from 1 to %(most)s foes.", most=limits.CAST_SIZE)
        return [format.Foes(count=count, kind=kind) for count, kind in rows]

    def mended(self, text: str) -> str:
        """The nearest thing to the text that can be read, or nothing."""
        pieces = []
        known = [*self._names, *words.NUMBERS, *words.BEAR, "bears", "медведя"]
        for piece in self._pieces(text):
            if not self._find(self._counted(piece)[1]):
                piece = words.nearest(piece, self._names, 0.85) or " ".join(
                    word if self._find(word) else words.nearest(word, known, 0.65) or word
                    for word in piece.split()
                )
            count, name = self._counted(piece)
            if not self._find(name):  # leave out what describes them
                named = [word for word in name.split() if self._find(word)]
                if not named and not self._bears & set(_stems(name)):
                    return ""
                name = named[0] if named else "обычный" if words.is_russian(name) else "basic"
                piece = f"{count or 1} {name}"
            pieces.append(piece if count is not None or name in self._names else f"2 {name}")
        return ", ".join(pieces) if self.can_read(", ".join(pieces)) else ""

    def can_read(self, text: str) -> bool:
        try:
            return bool(self.foes_in(text))
        except Refusal:
            return False

    def _pieces(self, text: str) -> Iterator[str]:
        parts = _BETWEEN.split(words.folded(text).rstrip(".!。"))  # with what parts them at the odd places
        while parts:
            sizes = range(2 * MOST_PIECES_IN_A_NAME - 1, 1, -2)
            named = (size for size in sizes if self._is_own(self._counted("".join(parts[:size]))[1]))
            size = next(named, 1)
            if piece := "".join(parts[:size]).strip():
                yield piece
            del parts[: size + 1]

    def _counted(self, piece: str) -> tuple[int | None, str]:
        found = next(filter(None, (pattern.fullmatch(piece) for pattern in _COUNTED)), None)
        if not found or piece in self._names:
            return None, piece
        return words.NUMBERS.get(found["count"]) or int(found["count"]), found["kind"].strip()

    def _is_own(self, name: str) -> bool:
        return self._stems.get(_stems(name), "basic") not in words.KINDS.values()

    def _find(self, name: str) -> str:
        stems = _stems(name)
        bare = tuple(stem for stem in stems if stem not in self._bears)
        return self._names.get(name) or self._stems.get(stems) or self._stems.get(bare, "")


def _stems(name: str) -> tuple[str, ...]:
    return tuple(map(_stem, re.findall(r"\w+|[^\w\s\"“”«»‐‑–-]", name)))


def _stem(word: str) -> str:
    """Enough to tell that “mafiosi” are “mafioso”, and “обычных” are “обычный”."""
    return _ENDING.sub("", re.sub(r"ves$", "f", re.sub(r"men$", "man", word[: limits.NAME_LENGTH])), 1)
