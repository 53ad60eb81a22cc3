"""Excel's xlsx. A merged cell has its value in its top left corner, and belongs to all that it covers."""

import re
import warnings
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, time
from io import BytesIO
from itertools import repeat
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils.cell import range_boundaries

from rules.refusal import Large, Refusal
from vtt.campaigns.roster import columns, tables
from vtt.campaigns.roster.cells import guarded
from vtt.campaigns.roster.tables import Budget, Row, Table, Unreadable
from vtt.core.zips import MB, Zip

UNPACKED_BYTES = 100 * MB
MOST_TAGS = 3_000_000
MOST_OTHER_TAGS = 200_000  # outside the cells and their text: each becomes a far heavier object
CELL_LENGTH = 32_767
COLUMN_WIDTH = 16
# XML can't hold these characters, so the format spells them `_x000D_`. openpyxl leaves that to us.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_SPELT = re.compile(r"_x((?![Dd][89A-Fa-f])[0-9A-Fa-f]{4})_")
STYLES = "xl/styles.xml"
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"
_FORMULA = re.compile(rb"<(?:\w{1,9}:)?f[ >/]")


def read(data: bytes) -> list[Table]:
    """Every visible sheet that has a header."""
    packed = Zip(BytesIO(data))
    has_formulas, is_strict = _inspect(packed)
    try:
        found = _read(_transitional(packed) if is_strict else data, has_formulas)
    except Refusal as refusal:
        if refusal.code != "damaged":
            raise
        # openpyxl refuses a whole book for one odd style. Without them, a date reads as its number.
        found = _read(_transitional(packed, without=STYLES), has_formulas)
    if not found:
        raise tables.no_header()
    return found


def _read(data: bytes, has_formulas: bool) -> list[Table]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we don't read
            return list(_tables(data, has_formulas))
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise Refusal("damaged", "That workbook is damaged. Save it again, or paste its cells.") from error


def _transitional(packed: Zip, without: str = "") -> bytes:
    """A copy with the usual namespaces in place of Strict Open XML's, which openpyxl doesn't know."""
    copy = BytesIO()
    with ZipFile(copy, "w") as book:
        for name in packed.sizes.keys() - {without}:
            book.writestr(name, _STRICT.sub(_TRANSITIONAL, b"".join(packed.pieces(name))))
    return copy.getvalue()


def write(lines: Iterable[list[str | int]]) -> bytes:
    spelt = [[_spelt(value, number) for value in line] for number, line in enumerate(lines, 1)]
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Roster")
    sheet.freeze_panes = "B2"
    for column, heading in enumerate(spelt[0]):
        width = COLUMN_WIDTH if len(str(heading)) > 5 or column == 0 else COLUMN_WIDTH * 2 // 3
        sheet.column_dimensions[tables.letters(column)].width = width
    for number, line in enumerate(spelt):
        sheet.append([_cell(sheet, value, is_heading=number == 0) for value in line])
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def other_format() -> Refusal:
    return Refusal(
        "other_format", "That isn't a CSV, TSV or xlsx file. Save it as one of those, or paste its cells."
    )


def _inspect(packed: Zip) -> tuple[bool, bool]:
    """Refuse a zip or XML bomb before openpyxl sees it. Say if it has formulas, and if it is Strict."""
    packed.check_size(UNPACKED_BYTES)
    if not any(name.startswith("xl/") for name in packed.sizes):
        raise other_format()
    tags, other_tags, has_formulas, is_strict = 0, 0, False, False
    for name in packed.sizes:
        content = b"".join(packed.pieces(name))
        count = 0 if name.startswith("xl/media/") and b"xmlns" not in content else content.count(b"<")
        tags += count
        other_tags += 0 if re.search("worksheets/|sharedStrings|calcChain|media/", name) else count
        if tags > MOST_TAGS or other_tags > MOST_OTHER_TAGS:
            raise tables.too_many_cells()
        has_formulas |= "worksheets/" in name and bool(_FORMULA.search(content))
        is_strict |= bool(_STRICT.search(content, 0, 2000))
    return has_formulas, is_strict


def _tables(data: bytes, has_formulas: bool) -> Iterator[Table]:
    budget = Budget()
    book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    formulas = load_workbook(BytesIO(data), read_only=True, keep_links=False) if has_formulas else None
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            rows = budget.filled(_lines(sheet, formulas[sheet.title] if formulas else None))
            if header := tables.find_header(rows):
                table = Table(header, budget.take(rows), sheet.title)
                with sheet._get_source() as xml:  # type: ignore[attr-defined]
                    yield _with_merges(table, xml.read(), budget)


def _lines(sheet: Any, with_formulas: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs declare them wrongly
    if with_formulas:
        with_formulas.reset_dimensions()
    for line, typed in zip(sheet.rows, with_formulas.rows if with_formulas else repeat(()), strict=False):
        texts = [_text(cell) for cell in line]
        for at, cell in enumerate(typed):
            if cell.data_type == "f" and line[at].value is None and line[at].data_type == "n":
                texts[at] = Unreadable(cell.value if isinstance(cell.value, str) else "=")
        yield texts


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return Unreadable(value)
    if isinstance(value, str):
        return _SPELT.sub(lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _spelt(value: str | int, row: int) -> str | int:
    if isinstance(value, int):
        return value
    text = _UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", guarded(value, typed=True))
    if len(text) > CELL_LENGTH:
        raise Refusal(
            "long_cell",
            "Row %(row)s has a text over the %(most)s characters that fit an xlsx cell. Export CSV instead.",
            row=row,
            most=Large(CELL_LENGTH),
        )
    return text


def _cell(sheet: Any, value: str | int, is_heading: bool) -> Any:
    if isinstance(value, int) or not value:
        return None if value == "" else value
    cell = WriteOnlyCell(sheet, value)
    cell.data_type = "s"
    if not value[0].isalpha():
        cell.quotePrefix = True  # so that it stays text when somebody edits it
    if is_heading:
        cell.font = Font(bold=True)
    return cell


# openpyxl lists merges only after making an object for every cell that they cover.
_MERGE = re.compile(
    rb"""<(?:\w{1,9}:)?mergeCell\s[^<>]{0,200}?\bref\s*=\s*["']([$\w]{2,13}:[$\w]{2,13})["']"""
)


def _with_merges(table: Table, sheet_xml: bytes, budget: Budget) -> Table:
    """Only below the header, into the roster's own columns, and into rows that have a cell of their own."""
    known = {at: column[0] for at, cell in table.header.cells.items() if (column := columns.recognise(cell))}
    places, numbers = sorted(known), [row.number for row in table.rows]
    by_number = dict(zip(numbers, table.rows, strict=True))
    shared: dict[int, dict[int, str]] = defaultdict(dict)
    titles = set()
    for merge in _MERGE.finditer(sheet_xml):
        left, top, right, bottom = range_boundaries(merge[1].decode())  # all counted from 1
        if not (left and top and right and bottom):
            continue
        if not (first := by_number.get(top)) or not (value := first.cells.get(left - 1)):
            continue
        covered = places[bisect_left(places, left - 1) : bisect_left(places, right)]
        below = numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
        budget.spend(cells=len(covered) + len(below))
        # An item that is merged across two item columns is still one item.
        targets = {known[at]: at for at in reversed(covered)}
        if columns.NAME in targets and len(targets) > 1:
            if len(first.cells) == 1:  # such as “The cellar”, above those who are there
                titles.add(top)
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
