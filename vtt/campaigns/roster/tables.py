"""A sheet of cells under a header, whatever file it came from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from rules.refusal import Large, Refusal
from vtt.campaigns.roster.cells import trimmed
from vtt.campaigns.roster.columns import header_strength
from vtt.core.zips import MB

MOST_ROWS = 10_000
MOST_BYTES = 50 * MB
MOST_CELLS = 3_000_000  # empty ones too
MOST_FILLED_CELLS = 600_000  # each becomes an item or a problem, in the server's own process
LAST_ROW = 2**20  # as in Excel
ROWS_ABOVE_HEADER = 50


class Unreadable(str):
    """A cell that holds an error, or a formula with no result, in place of a value."""

    __slots__ = ()


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: dict[int, str]  # those that aren't empty, by column from 0
    width: int


@dataclass(frozen=True)
class Table:
    header: Row
    rows: list[Row]
    sheet: str = ""
    # A comma typed in an unquoted cell pushes the rest of its row along.
    may_shift: bool = False


@dataclass
class Budget:
    """What is left of the limits, across all sheets of a file."""

    rows: int = MOST_ROWS
    cells: int = MOST_CELLS
    filled_cells: int = MOST_FILLED_CELLS
    text: int = MOST_BYTES

    def spend(self, cells: int = 0, filled_cells: int = 0, text: int = 0) -> None:
        self.cells -= cells
        self.filled_cells -= filled_cells
        self.text -= text
        if self.cells < 0 or self.filled_cells < 0 or self.text < 0:
            raise too_many_cells()

    def filled(self, lines: Iterable[list[str]]) -> Iterator[Row]:
        for number, line in enumerate(lines, 1):
            self.spend(cells=len(line) + 1, text=sum(map(len, line)))
            if number > LAST_ROW:
                raise too_many_cells()
            if cells := {at: cell for at, cell in enumerate(line) if cell and trimmed(cell)}:
                self.spend(filled_cells=len(cells))
                yield Row(number, cells, len(line))

    def take(self, rows: Iterator[Row]) -> list[Row]:
        taken = list(islice(rows, self.rows + 1))
        self.rows -= len(taken)
        if self.rows < 0:
            raise Refusal("too_many_rows", "A roster can have %(most)s rows at most.", most=Large(MOST_ROWS))
        return taken


def find_header(rows: Iterator[Row]) -> Row | None:
    """Leaves `rows` at the row below it."""
    return next((row for row in islice(rows, ROWS_ABOVE_HEADER) if header_strength(row.cells.values())), None)


def too_many_cells() -> Refusal:
    return Refusal(
        "too_many_cells",
        "That is far more cells than a roster of %(most)s rows needs. Copy the roster alone to a new file.",
        most=Large(MOST_ROWS),
    )


def no_header() -> Refusal:
    return Refusal(
        "no_header",
        "There is no header row. It needs a column called Name, with others such as Kind, Power and Speed.",
    )


def letters(column: int) -> str:
    """As a spreadsheet heads it: 0 is A, and 26 is AA."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
