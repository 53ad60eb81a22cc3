"""The columns of a roster, and finding them in a header."""

import re
import unicodedata
from collections.abc import Iterable

from rules.bears.stats import Stat

NAME, KIND, NOTES = "Name", "Kind", "Notes"
STATS = {stat: str(stat.term) for stat in Stat}
SKILLS = {stat: f"{stat.term} skill" for stat in Stat}
# These three may come many times, numbered.
ITEM, FANCY, FOUND = "Item", "Fancy item", "Found item"
STORY, PORTRAIT, CLAIMABLE, KIT, NAMESAKE = "Story", "Portrait", "Claimable", "Usual kit", "Namesake"

USUAL = (NAME, KIND, *STATS.values(), *SKILLS.values(), f"{ITEM} 1", f"{ITEM} 2", FANCY, NOTES)
OPTIONAL = (STORY, PORTRAIT, CLAIMABLE, KIT, NAMESAKE)
LISTS = (ITEM, FANCY, FOUND)
AGENT = "agent"


def folded(text: str) -> str:
    """Without letter case, spacing or punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def name_key(name: str) -> str:
    """Names that differ only in letter case or spacing are one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def plain(label: str) -> str:
    """The form in which the name of a kind or a portrait is looked up."""
    return name_key(unicodedata.normalize("NFKC", label).replace("_", " "))


_SINGLES = {folded(name): name for name in (NAME, KIND, *STATS.values(), *SKILLS.values(), NOTES, *OPTIONAL)}
_LISTS = {folded(name): name for name in LISTS}


def recognise(heading: str) -> tuple[str, int] | None:
    """The column that a heading means, and its number."""
    plain = folded(heading[:200])
    if plain in _SINGLES:
        return _SINGLES[plain], 0
    numbered = re.fullmatch(r"([a-z]+)([0-9]{0,3})", plain)
    return (_LISTS[numbered[1]], int(numbered[2] or 0)) if numbered and numbered[1] in _LISTS else None


def header_strength(cells: Iterable[str]) -> int:
    """How many columns a row names; 0 unless it has Name and one more."""
    known = {column[0] for cell in cells if (column := recognise(cell))}
    return len(known) if NAME in known and len(known) > 1 else 0
