"""A workbook's merged cells. Each has its value in its top left corner, and belongs to all that it covers."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from openpyxl.utils.cell import range_boundaries

from vtt.campaigns.roster import columns
from vtt.campaigns.roster.tables import Budget, Row, Table

# openpyxl lists merges only after making an object for every cell that they cover.
_MERGE = re.compile(
    rb"""<(?:\w{1,9}:)?mergeCell\s[^<>]{0,200}?\bref\s*=\s*["']([$\w]{2,13}:[$\w]{2,13})["']"""
)


@dataclass(frozen=True)
class Merge:
    top: int  # rows as a spreadsheet numbers them, and columns from 0
    bottom: int
    left: int
    right: int


def merges_in(sheet_xml: bytes) -> Iterator[Merge]:
    for found in _MERGE.finditer(sheet_xml):
        left, top, right, bottom = range_boundaries(found[1].decode())
        if left and top and right and bottom:
            yield Merge(top, bottom, left - 1, right - 1)


def spread(table: Table, merges: Iterator[Merge], budget: Budget) -> Table:
    """Only below the header, into the roster's own columns, and into rows that have a cell of their own."""
    known = {at: column[0] for at, cell in table.header.cells.items() if (column := columns.recognise(cell))}
    places, numbers = sorted(known), [row.number for row in table.rows]
    by_number = dict(zip(numbers, table.rows, strict=True))
    shared: dict[int, dict[int, str]] = defaultdict(dict)
    titles = set()
    for merge in merges:
        if not (top := by_number.get(merge.top)) or not (value := top.cells.get(merge.left)):
            continue
        covered = places[bisect_left(places, merge.left) : bisect_right(places, merge.right)]
        below = numbers[bisect_left(numbers, merge.top) : bisect_right(numbers, merge.bottom)]
        budget.spend(cells=len(covered) + len(below))
        # An item that is merged across two item columns is still one item.
        targets = {known[at]: at for at in reversed(covered)}
        if columns.NAME in targets and len(targets) > 1:
            if len(top.cells) == 1:  # such as “The cellar”, above those who are there
                titles.add(merge.top)
                continue
            targets = {columns.NAME: targets[columns.NAME]}
        copies = len(targets) * len(below)
        budget.spend(filled_cells=copies, text=copies * len(value))
        for number in below:
            shared[number] |= dict.fromkeys(targets.values(), value)
    rows = [
        Row(row.number, {} if row.number in titles else row.cells | shared[row.number], row.width)
        for row in table.rows
    ]
    return replace(table, rows=rows)
