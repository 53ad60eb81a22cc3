from io import BytesIO

import pytest
from openpyxl import Workbook
from openpyxl.worksheet.cell_range import CellRange

from rules.refusal import Refusal
from vtt.campaigns.roster.files import tables_in
from vtt.campaigns.roster.reader import read_roster


def read(rows, *merged):
    book, file = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.active.merged_cells.ranges = {CellRange(cells) for cells in merged}
    book.save(file)
    roster = read_roster(*tables_in(file.getvalue()))
    assert roster.problems == []
    return roster


def test_a_merged_cell_belongs_to_all_that_it_covers():
    rows = [
        ["Name", "Kind", "Power", "Speed", "Notes"],
        ["Gleb", "basic", 6, None, "Guards"],
        ["Ted"],
        ["Ned"],
    ]
    roster = read([*rows, ["Fred", "ninja"]], "B2:B4", "C2:D3", "E2:E4")
    assert [(one.kind_name, list(one.stats.values()), one.notes) for one in roster.entries] == [
        ("basic", [6, 6], "Guards"),
        ("basic", [6, 6], "Guards"),
        ("basic", [], "Guards"),
        ("ninja", [], ""),
    ]


def test_titles_tall_rows_and_wide_cells_add_nobody_and_nothing():
    rows = [
        ["Name"],
        ["Name", "Kind", "Item 1", "Item 2", "Notes"],
        [],
        ["The cellar"],
        ["Gleb", "advanced", "pan", None, "Guards"],
    ]
    roster = read(rows, "A1:F1", "A2:A3", "B2:B3", "E2:F3", "A4:F4", "A5:A6", "B5:B6", "C5:D6", "E5:F6")
    [gleb] = roster.entries
    assert (gleb.name, [item.name for item in gleb.items], gleb.notes) == ("Gleb", ["pan"], "Guards")
    assert roster.warnings == ["Row 4 has nothing in the roster's columns."]


def test_a_vast_merge_costs_only_the_rows_that_there_are():
    roster = read([["Name", "Kind", "Notes"], ["Gleb", "basic", "Guards"], ["Ted", "basic"]], "C2:XFD1048576")
    assert [one.notes for one in roster.entries] == ["Guards", "Guards"]


def test_merges_count_towards_the_limits():
    rows = [["Name", "Kind", "Notes"], ["Gleb", "basic", "a" * 30_000], *([f"B{n}"] for n in range(2000))]
    with pytest.raises(Refusal, match="far more cells"):
        read(rows, "C2:C2002")
    with pytest.raises(Refusal, match="far more cells"):
        read(rows, *(f"B2:B{3000 + n}" for n in range(2000)))
