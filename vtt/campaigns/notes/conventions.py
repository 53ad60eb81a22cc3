"""What one line of notes means: a fight, a test, loot, an outcome, nearly one of those, or nothing."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules import limits
from rules.bears.stats import Stat
from rules.refusal import Refusal
from vtt.campaigns.archive import format
from vtt.campaigns.notes import words
from vtt.campaigns.notes.foes import Kinds
from vtt.campaigns.notes.labels import Label, label_of, plain, unbulleted

LONGEST_FIGHT = 400
_STAT = re.compile(r"(.*?)[ ,]*(?:([-+−–]) ?(\d))?")
_NO_COLON = re.compile(r"([^\W\d]+) ?(?:\(([^()]*)\))? ?([-–—;=] )?(.+)")
_FANCY_LAST = re.compile(rf"(.+) \(({'|'.join(words.FANCY)})\)", re.IGNORECASE)


@dataclass(frozen=True)
class Fight:
    foes: list[format.Foes]
    ambush: bool


@dataclass(frozen=True)
class Test:
    stat: Stat
    modifier: int
    reason: str


@dataclass(frozen=True)
class Loot:
    name: str
    fancy: bool


@dataclass(frozen=True)
class Outcome:
    field: str  # success or failure
    text: str


@dataclass(frozen=True)
class Slip:
    meant: Label  # the convention that it nearly is
    cause: Refusal


Convention = Fight | Test | Loot | Outcome | Slip


def convention_in(text: str, kinds: Kinds) -> Convention | None:
    label = label_of(text)
    if label and label.word:
        try:
            return _read(label, kinds)
        except Refusal as refusal:
            return Slip(label, refusal)
    if label and (meant := _meant(label, kinds)):
        cause = Refusal("no_label", "“%(given)s” is not a word that Bearpit looks for.", given=label.name)
        return Slip(meant, cause)
    if meant := _without_its_colon(text, kinds):
        return Slip(meant, Refusal("no_colon", "The colon is missing."))
    return None


def _read(label: Label, kinds: Kinds) -> Convention:
    if label.word == "handout":
        raise Refusal("no_heading", "A handout needs a heading of its own, with a title.")
    allowed = {"fight": words.AMBUSH, "loot": words.FANCY}.get(label.word, ())
    if label.word != "test" and label.detail and label.detail not in allowed:
        raise Refusal("no_detail", "“%(given)s” means nothing in those brackets.", given=label.detail)
    if label.word in ("success", "failure"):
        return Outcome(label.word, label.rest)
    text = plain(label.rest)
    if not text:
        raise Refusal("no_words", "Nothing follows the colon.")
    if label.word == "fight":
        if len(text) > LONGEST_FIGHT:
            raise Refusal("long_fight", "A fight's line may have %(most)s characters.", most=LONGEST_FIGHT)
        return Fight(kinds.foes_in(text), bool(label.detail))
    if label.word == "loot":
        if not label.detail and _FANCY_LAST.fullmatch(text):
            raise Refusal("fancy_last", "The brackets go before the colon.")
        return Loot(text, bool(label.detail))
    stat = _STAT.fullmatch(label.detail)
    if not stat or stat[1] not in words.STATS:
        raise Refusal("no_stat", "A test needs a stat in brackets: Power, Speed, Charm or DBK.")
    return Test(words.STATS[stat[1]], int(stat[3] or 0) * (1 if stat[2] == "+" else -1), text)


def _meant(label: Label, kinds: Kinds) -> Label | None:
    """The convention that an unknown label may be a slip for. “Night:” and “Rest:” are not slips."""
    russian = words.is_russian(label.name)
    names = label.name.split()
    known = [name for name in names if name in words.LABELS]
    if known and len(names) == 2:  # “Charm test:”, “Fancy loot:”
        other = names[1 - names.index(known[0])]
        if other in (*words.STATS, *words.FANCY, *words.AMBUSH):
            return Label(known[0], other, label.rest)
    if name := _misspelt(label.name):
        return Label(name, label.detail, label.rest)
    if len(names) == 1 and label.detail in words.STATS:
        return Label("проверка" if russian else "test", label.detail, label.rest)
    if len(names) == 1 and label.detail in words.FANCY:
        return Label("добыча" if russian else "loot", label.detail, label.rest)
    if len(label.rest) <= LONGEST_FIGHT and " " in label.rest and kinds.can_read(label.rest):
        return Label("драка" if russian else "fight", label.detail, label.rest)
    return None


@lru_cache(maxsize=1024)
def _misspelt(name: str) -> str:
    if name in words.NOT_SLIPS:
        return ""
    jumbled = (
        known for known in words.LABELS if set(known) == set(name) or (known, name) == ("failure", "fail")
    )
    alike = [known for known in words.LABELS if known[:2] == name[:2] or known[-2:] == name[-2:]]
    return next(jumbled, "") or words.nearest(name, alike, 0.82)


def _without_its_colon(text: str, kinds: Kinds) -> Label | None:
    """“Fight 2 ninjas” and “Loot - a hat” count, but a sentence such as “Fight or flee” doesn't."""
    found = _NO_COLON.fullmatch(re.sub(r"[*_\\]", "", unbulleted(text)[:LONGEST_FIGHT]))
    if not found:
        return None
    label = Label(words.folded(found[1]), words.folded(found[2] or ""), found[4].strip())
    is_marked = found[2] or found[3] or (label.word == "fight" and kinds.can_read(label.rest))
    return label if label.word and is_marked else None


def suggestion_for(label: Label, kinds: Kinds) -> str:
    """A line that would be read, in the language of the one that wasn't."""
    russian, rest, detail = words.is_russian(label.name), plain(label.rest), ""
    if label.word == "fight":
        detail = words.nearest(label.detail, words.AMBUSH)
        rest = kinds.mended(rest[:LONGEST_FIGHT]) or ("2 обычных медведя" if russian else "2 basic bears")
    elif label.word == "loot":
        last = _FANCY_LAST.fullmatch(rest)
        rest, detail = (last[1], last[2]) if last else (rest, words.nearest(label.detail, words.FANCY))
    elif label.word == "test":
        named = (
            word for word in re.findall(r"\w+", f"{label.detail} {words.folded(rest)}") if word in words.STATS
        )
        stat = words.nearest(label.detail, words.STATS) or next(named, "шарм" if russian else "charm")
        detail = stat.upper() if len(stat) == len("DBK") else stat.capitalize()
    head = label.name.capitalize() + (f" ({detail})" if detail else "")
    rest = rest if len(rest) <= limits.LINE_LENGTH else f"{rest[: limits.NAME_LENGTH]}…"
    return f"{'### ' * (label.word == 'handout')}{head}: {rest or '…'}"
