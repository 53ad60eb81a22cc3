"""How text and items are written in a cell, so that they come back unchanged and never run as formulas."""

import re

from rules.bears.gear import Item, Use, item_called

_RISKY = r"[=+\-@＝＋－＠\s\u200b\ufeff]"
_PADDING = r"[\s\u200b\ufeff]"
_NEEDS_GUARD_IN_CSV = re.compile(rf"'*{_RISKY}")
_NEEDS_GUARD = re.compile(rf"'+{_RISKY}|{_PADDING}")
_GUARDED = re.compile(rf"'+{_RISKY}")
# A spreadsheet that parts cells by semicolons or tabs ignores our quotes, and starts a cell or a row at each.
_SPLIT = r"(?<=[;\t\r\n])"
_FORMULA = r"[ \"]*+[=+\-@＝＋－＠]"
_NEEDS_INNER_GUARD_IN_CSV = re.compile(rf"{_SPLIT}(?='*+{_FORMULA})")
_HAS_INNER_GUARD = re.compile(rf"{_SPLIT}'(?='*+{_FORMULA})")
_IS_PADDING = re.compile(_PADDING)
_LEADING_PADDING = re.compile(f"{_PADDING}*")
_TAGGED = re.compile(rf"(.+) \[(fancy)?(?:, )?({'|'.join(Use)})?\]", re.DOTALL)


def guarded(text: str, *, typed: bool) -> str:
    """An apostrophe shields what a reader would run or trim. A `typed` cell is already marked as text."""
    front = (_NEEDS_GUARD if typed else _NEEDS_GUARD_IN_CSV).match(text)
    inside = _HAS_INNER_GUARD.sub("''", text) if typed else _NEEDS_INNER_GUARD_IN_CSV.sub("'", text)
    return "'" * bool(front) + inside + "'" * _ends_padded(text)


def unguarded(cell: str) -> str:
    text = trimmed(cell)
    if text.endswith("'") and _ends_padded(text):
        text = text[:-1]
    return _HAS_INNER_GUARD.sub("", text[1:] if _GUARDED.match(text) else text)


def trimmed(cell: str) -> str:
    text = cell.strip()
    if _IS_PADDING.search(text[:1] + text[-1:]):
        text = _LEADING_PADDING.sub("", _LEADING_PADDING.sub("", text, 1)[::-1], 1)[::-1]
    return text


def _ends_padded(text: str) -> bool:
    return bool(_IS_PADDING.match(text.rstrip("'")[-1:]))


def item_text(item: Item, *, in_fancy_column: bool = False, tagged: bool = False) -> str:
    """The name, with whatever else its column and its name don't tell: “samovar [fancy, charm]”."""
    tags = ["fancy"] if item.fancy and not in_fancy_column else []
    if tagged or item.use != item_called(item.name).use or _TAGGED.fullmatch(item.name):
        tags.append(item.use)
    return f"{item.name} [{', '.join(tags)}]" if tags else item.name


def item_in(text: str, *, in_fancy_column: bool = False) -> Item:
    tagged = _TAGGED.fullmatch(text)
    if not tagged:
        return item_called(text, in_fancy_column)
    name, fancy, use = tagged[1], in_fancy_column or bool(tagged[2]), tagged[3]
    return Item(name, fancy, Use(use)) if use else item_called(name, fancy)
