"""From tables to a roster: its entries, and every problem by row and column."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from rules.refusal import Refusal
from rules.wording.lines import grouped
from vtt.campaigns.roster import columns
from vtt.campaigns.roster.cast import Cast
from vtt.campaigns.roster.cells import trimmed, unguarded
from vtt.campaigns.roster.entries import Entry, Problem, Roster
from vtt.campaigns.roster.files import Guess
from vtt.campaigns.roster.rows import Layout, RowReader, Vocabulary
from vtt.campaigns.roster.tables import Row, Table, letters

MOST_PROBLEMS = 30_000
_RULE = re.compile(r" *:?-{3,}:? *")


def read_roster(tables: list[Table], guess: Guess | None, cast: Cast | None = None) -> Roster:
    """A row that names one of `cast` takes whatever the file has no column for from that character."""
    roster, cast = Roster(), cast or Cast()
    if guess:
        roster.warnings.append(
            _("The file was read as %(encoding)s, which gives “%(example)s”.") % vars(guess)
        )
    words = Vocabulary(cast.kinds)
    first_seen: dict[str, str] = {}
    names = {name for table in tables for name in _names_in(table)}
    for table in tables:
        sheet = f" ({table.sheet})" if len(tables) > 1 else ""
        layout = _layout(table, roster, f"{table.header.number}{sheet}")
        for row in table.rows:
            # Two files that were joined, or the rule under a Markdown table's header.
            if row.cells == table.header.cells or (
                all(map(_RULE.fullmatch, row.cells.values())) and row.cells
            ):
                continue
            reader = RowReader(row, f"{row.number}{sheet}", layout, words)
            if table.may_shift and max(row.cells) >= table.header.width:
                reader.complain(
                    letters(max(row.cells)),
                    _("This row has more cells than the header. Put quotes around a cell with a comma."),
                )
            elif _is_used(row, layout):
                roster.entries.append(reader.entry(first_seen, cast, names))
                reader.explain_if_nobody(is_first=row is table.rows[0])
            else:
                roster.warnings.append(
                    _("Row %(row)s has nothing in the roster's columns.") % {"row": reader.place}
                )
            roster.problems += reader.problems
            if len(roster.problems) > MOST_PROBLEMS:
                cause = _("The limit is %(most)s problems, so checking stopped at row %(row)s.")
                roster.warnings.append(cause % {"most": grouped(MOST_PROBLEMS), "row": reader.place})
                return roster
    if not (roster.entries or roster.problems):
        raise Refusal("nobody", "There is nobody below the header row.")
    roster.problems += _doubtful_matches(roster, cast)
    roster.warnings += _near_namesakes(roster)
    return roster


def _names_in(table: Table) -> list[str]:
    at = next(at for at, cell in table.header.cells.items() if columns.recognise(cell) == (columns.NAME, 0))
    return [unguarded(row.cells.get(at, "")) for row in table.rows]


def _near_namesakes(roster: Roster) -> Iterator[str]:
    first: dict[str, Entry] = {}
    for entry in roster.entries:
        other = first.setdefault(columns.name_key(entry.name), entry)
        if other.name != entry.name and not (entry.known and other.known):
            warning = _("“%(first)s” and “%(second)s” have a row each, so they are two characters.")
            yield warning % {"first": other.name, "second": entry.name}


def _doubtful_matches(roster: Roster, cast: Cast) -> Iterator[Problem]:
    """Rows that may have meant a character whom no row has matched."""
    for entry in roster.entries:
        name = {"name": entry.name}
        if entry.known:
            if cast.has_unmatched(
                entry.name, bool(entry.known.kind), spelt_so=entry.name == entry.known.name
            ):
                cause = _(
                    "The campaign has more characters called “%(name)s” than this roster has. "
                    "List them all, as an export does, or rename one in the campaign."
                )
                yield Problem(entry.place, columns.NAME, cause % name)
        elif entry.kind_name and cast.has_unmatched(entry.name, not entry.kind):
            if entry.kind:
                cause = _("The campaign’s “%(name)s” is an agent, and can’t become a bear. Change the name.")
            else:
                cause = _("The campaign’s “%(name)s” is a bear. Give its kind, or change the name.")
            yield Problem(entry.place, columns.KIND, cause % name)


def _is_used(row: Row, layout: Layout) -> bool:
    return any(at in row.cells for places in layout.values() for at, _heading in places)


def _layout(table: Table, roster: Roster, place: str) -> Layout:
    headings = {at: trimmed(cell)[:40] for at, cell in table.header.cells.items()}
    known = {at: column for at, cell in table.header.cells.items() if (column := columns.recognise(cell))}
    layout: Layout = {}
    for at, (name, number) in sorted(known.items(), key=lambda pair: pair[1][1]):
        if name in layout and name not in columns.LISTS:
            cause = _("There are two columns called %(name)s. Remove or rename one.") % {"name": name}
            roster.problems.append(Problem(place, letters(at), cause))
        else:
            layout.setdefault(name, []).append((at, f"{name} {number}" if number else name))
    if unused := sorted({at for row in table.rows for at in row.cells} - known.keys()):
        names = ", ".join(headings.get(at) or letters(at) for at in unused)
        warning = _("These columns aren't part of a roster, and are left out: %(names)s.")
        roster.warnings.append(warning % {"names": names})
    return layout
