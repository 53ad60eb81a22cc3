"""From one row to an agent or a bear. The rules check it, and this names the cell at fault."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from django.utils import translation
from django.utils.translation import gettext as _

from rules import limits
from rules.bears import sheet
from rules.bears.gear import Item
from rules.bears.kinds import KINDS
from rules.bears.stats import Points, Stat
from rules.names import without_overrides
from rules.refusal import Refusal
from rules.wording.lines import explain, grouped
from vtt.campaigns.models import Character, Kind
from vtt.campaigns.models.cast import AGENT_PORTRAITS, STANDARD_KINDS
from vtt.campaigns.roster import columns, exporter
from vtt.campaigns.roster.cast import Cast
from vtt.campaigns.roster.cells import guarded, item_in, unguarded
from vtt.campaigns.roster.columns import plain
from vtt.campaigns.roster.entries import Entry, Problem, usual_kit
from vtt.campaigns.roster.tables import Row, Unreadable

# For each column, where it is and what to call it. Only items have more than one place.
Layout = dict[str, list[tuple[int, str]]]
# “1,000” could be one or a thousand.
_NUMBER = re.compile(r"'?\+?(\d+(?!,000$)(?:[.,]\d*)?(?:[eE][+-]?\d+)?)")
MOST_KINDS_TRIED = 40
_TOTALS = {
    "total",
    "totals",
    "sum",
    "subtotal",
    "grandtotal",
    "average",
    "итог",
    "итого",
    "всего",
    "сумма",
    "среднее",
}
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)


class Vocabulary:
    """The words that cells may hold: the format's own, which are English, and those of the reader's pages."""

    def __init__(self, kinds: Mapping[str, Kind]) -> None:
        self.kinds = {label: kind.as_rules() for label, kind in kinds.items()}
        self.kind_listing = ", ".join([columns.AGENT, *kinds][:20])
        self.kind_labels = {
            plain(_("Agent")): columns.AGENT,
            **_meanings(STANDARD_KINDS),
            **{f"{name} bear": name for name in KINDS},
            **{plain(label): label for label in kinds},
            **dict.fromkeys(("", columns.AGENT), columns.AGENT),
        }
        self.portraits = _meanings(AGENT_PORTRAITS)
        self.answers = {plain(_("Yes")): True, plain(_("No")): False} | _ANSWERS


def _meanings(labels: Mapping[str, object]) -> dict[str, str]:
    translated = {plain(str(label)): name for name, label in labels.items()}
    with translation.override(None):
        english = {plain(str(label)): name for name, label in labels.items()}
    return translated | english | {name: name for name in labels}


class RowReader:
    def __init__(self, row: Row, place: str, layout: Layout, words: Vocabulary) -> None:
        self.row, self.place, self.layout, self.words = row, place, layout, words
        self.problems: list[Problem] = []

    def entry(self, first_seen: dict[str, str], cast: Cast, names: set[str]) -> Entry:
        """Only of use if there are no problems. `first_seen` has the row of each name so far."""
        name = self._name(first_seen)
        kind_name = self._kind_name()
        is_bear = kind_name != columns.AGENT if kind_name and columns.KIND in self.layout else None
        if known := cast.match(name, is_bear, names):
            kind_name = kind_name if columns.KIND in self.layout else cast.kind_name(known)
            self._fill_in(known)
        kind = self.words.kinds.get(kind_name)
        stats, are_numbers = self._stats()
        skills = {stat: text for stat, column in columns.SKILLS.items() if (text := self._text(column))}
        listed, found = self._items(columns.ITEM) + self._items(columns.FANCY), self._items(columns.FOUND)
        kit = list(usual_kit(kind)) if self._answer(columns.KIT, True) else []
        as_listed, picks = _sorted_out(listed, kit)
        entry = Entry(
            name,
            kind_name,
            kind,
            stats,
            skills,
            listed=as_listed,
            kit=kit,
            picks=picks,
            found=[item for _heading, _text, item in found],
            notes=self._text(columns.NOTES, limits.NOTES_LENGTH),
            story=self._text(columns.STORY, limits.NOTES_LENGTH),
            portrait=self._portrait(),
            claimable=self._answer(columns.CLAIMABLE, True),
            place=self.place,
            known=known,
        )
        if kind_name:
            if are_numbers:
                self._judge_stats(entry)
            self._judge_skills(entry)
            self._judge_items(entry, [cell[0] for cell in listed], [cell[0] for cell in found])
        return entry

    def explain_if_nobody(self, is_first: bool) -> None:
        """A row of totals or of units gets that one problem, in place of a character's many."""
        name, kind, *stats = (
            self._raw(column) for column in (columns.NAME, columns.KIND, *columns.STATS.values())
        )
        if not self.problems or (kind and plain(kind) in self.words.kind_labels):
            return
        numbers = [text for text in stats if _NUMBER.fullmatch(text)]
        if any(columns.folded(cell[:40]) in _TOTALS for cell in self.row.cells.values()) or (
            not (name or kind) and any(_points(text) is None for text in numbers)
        ):
            cause = _("This looks like a row of totals, not a character. Delete it.")
        elif (
            is_first and any(stats) and not numbers and (not name or name[0] in "([" or len(set(stats)) == 1)
        ):
            cause = _("This looks like a row of units or hints, not a character. Delete it.")
        else:
            return
        self.problems = [Problem(self.place, columns.NAME, cause)]

    def _raw(self, column: str) -> str:
        return unguarded(self.row.cells.get(self.layout[column][0][0], "")) if column in self.layout else ""

    def complain(self, column: str, cause: str) -> None:
        self.problems.append(Problem(self.place, column, cause))

    def _fill_in(self, known: Character) -> None:
        """Add the columns that the file lacks, as an export would have them. The rules judge the whole."""
        cells, layout = dict(self.row.cells), {name: list(places) for name, places in self.layout.items()}
        given = {
            (column, _numbered(heading)[1] or position): cells.get(at, "")
            for column, places in layout.items()
            for position, (at, heading) in enumerate(places, 1)
        }
        has = {}
        for heading, value in exporter.cells_of(known, "").items():
            column, number = _numbered(heading)
            has[column, number or 1] = guarded(str(value), typed=False)
        # An item that the file lists in another column has moved, and is not a second one.
        moved = Counter(_item_at(*one) for one in given.items())
        moved -= Counter(_item_at(*one) for one in has.items() if one[0] in given)
        for at, ((column, number), cell) in enumerate(has.items(), 1):
            if (column, number) in given or not cell:
                continue
            if (item := _item_at((column, number), cell)) and moved[item]:
                moved[item] -= 1
                continue
            cells[-at] = cell
            layout.setdefault(column, []).append((-at, f"{column} {number}"))
        self.row, self.layout = replace(self.row, cells=cells), layout

    def _judge_stats(self, entry: Entry) -> None:
        blank = [column for stat, column in columns.STATS.items() if stat not in entry.stats]
        given = [columns.STATS[stat] for stat in entry.stats]
        if entry.kind:
            with self._judging(given or [columns.KIND]):
                sheet.check_bear_stats(entry.full)
        else:
            with self._judging(blank or given):
                sheet.check_agent_stats(entry.stats)

    def _judge_skills(self, entry: Entry) -> None:
        if entry.kind:
            for stat, skill in entry.skills.items():
                with self._judging([columns.SKILLS[stat]]):
                    sheet.new_bear("", entry.name, entry.kind, dict.fromkeys(entry.full, 1), {stat: skill})

    def _judge_items(self, entry: Entry, listed: list[str], found: list[str]) -> None:
        if not entry.kind:
            with self._judging(listed):
                sheet.check_picks(entry.picks)
        with self._judging(listed + found):
            sheet.check_load(sheet.Character("", entry.name, {}, {}, entry.kind, items=tuple(entry.items)))

    @contextmanager
    def _judging(self, headings: list[str]) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.complain(", ".join(headings), explain(refusal))

    def _name(self, first_seen: dict[str, str]) -> str:
        name, is_namesake = self._text(columns.NAME), self._answer(columns.NAMESAKE, False)
        if not name:
            self.complain(columns.NAME, _("Give a name."))
        elif first_seen.setdefault(name, self.place) != self.place and not is_namesake:
            cause = _("Row %(row)s has the name “%(name)s” too. Change one of them.")
            self.complain(columns.NAME, cause % {"row": first_seen[name], "name": name})
        return name

    def _kind_name(self) -> str:
        """For one that is misspelt, the likeliest, so that the rest of the row is judged. Otherwise empty."""
        given = self._text(columns.KIND, limits.LINE_LENGTH)
        label = self.words.kind_labels.get(plain(given), "")
        if not label:
            cause = _("There is no kind “%(kind)s”. The kinds are: %(kinds)s.")
            self.complain(columns.KIND, cause % {"kind": given[:40], "kinds": self.words.kind_listing})
            near = get_close_matches(plain(given)[:40], list(self.words.kind_labels)[:MOST_KINDS_TRIED], 1)
            label = self.words.kind_labels[near[0]] if near else ""
        return label

    def _stats(self) -> tuple[Points, bool]:
        stats: dict[Stat, int] = {}
        before = len(self.problems)
        for stat, column in columns.STATS.items():
            text = self._text(column, limits.NOTES_LENGTH)
            if (points := _points(text)) is not None:
                stats[stat] = points
            elif text:
                cause = _("“%(text)s” isn't a whole number from 0 to %(most)s.")
                self.complain(column, cause % {"text": text[:40], "most": limits.STAT_POINTS})
        return stats, len(self.problems) == before

    def _items(self, column: str) -> list[tuple[str, str, Item]]:
        """Each with its heading and its cell's text."""
        items = []
        for at, heading in self.layout.get(column, ()):
            if text := self._cell(at, heading):
                item = item_in(text, in_fancy_column=column == columns.FANCY)
                self._check_length(item.name, heading, limits.NAME_LENGTH)
                items.append((heading, text, item))
        return items

    def _portrait(self) -> str:
        given = self._text(columns.PORTRAIT)
        picture = self.words.portraits.get(plain(given), "")
        if given and not picture:
            cause = _("Leave it empty, or choose one of: %(names)s.")
            self.complain(columns.PORTRAIT, cause % {"names": ", ".join(map(str, AGENT_PORTRAITS.values()))})
        return picture

    def _answer(self, column: str, default: bool) -> bool:
        given = self._text(column).casefold()
        if given and given not in self.words.answers:
            self.complain(column, _("Write yes or no, or leave it empty."))
        return self.words.answers.get(given, default)

    def _text(self, column: str, longest: int = limits.NAME_LENGTH) -> str:
        prose = longest > limits.NAME_LENGTH
        text = self._cell(*self.layout[column][0], prose) if column in self.layout else ""
        self._check_length(text, column, longest)
        return text

    def _cell(self, at: int, heading: str, prose: bool = False) -> str:
        cell = self.row.cells.get(at)
        if cell is None:
            return ""
        if isinstance(cell, Unreadable):
            cause = _("“%(text)s” is an error, or a formula with no result. Type the value.")
            self.complain(heading, cause % {"text": cell[:40]})
            return ""
        if "\0" in cell:
            self.complain(heading, _("There is a null character here. Type the cell again."))
        return unguarded(cell if prose else without_overrides(cell))

    def _check_length(self, text: str, heading: str, longest: int) -> None:
        if len(text) > longest:
            cause = _("That is %(length)s characters, and the limit is %(most)s.")
            self.complain(heading, cause % {"length": grouped(len(text)), "most": grouped(longest)})


@lru_cache(maxsize=1024)
def _numbered(heading: str) -> tuple[str, int]:
    return columns.recognise(heading) or (heading, 0)


def _item_at(place: tuple[str, int], cell: str) -> Item | None:
    column = place[0]
    is_item = column in columns.LISTS and cell
    return item_in(unguarded(cell), in_fancy_column=column == columns.FANCY) if is_item else None


def _sorted_out(cells: list[tuple[str, str, Item]], kit: list[Item]) -> tuple[list[Item], list[Item]]:
    """All that are listed, and the picks among them: “Pistol” means the one that every agent has."""
    unlisted = {item.name: item for item in kit}
    listed, picks = [], []
    for _heading, text, item in cells:
        issued = None if item.fancy else unlisted.pop(text.casefold(), None)
        listed.append(issued or item)
        if not issued:
            picks.append(item)
    return listed, picks


def _points(text: str) -> int | None:
    number = _NUMBER.fullmatch(text)
    value = float(number[1].replace(",", ".")) if number else -1.0
    return int(value) if value.is_integer() and 0 <= value <= limits.STAT_POINTS else None
