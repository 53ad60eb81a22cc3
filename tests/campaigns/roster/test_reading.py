import json
import re
import zipfile
from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from rules.scripts.reading import read_script

ROWS = [
    ["Name", "Kind", "Power", "Speed", "Charm", "DBK", "Speed skill", "Item 1", "Fancy item", "Notes"],
    ["Vera", "", 2, 4, 3, 1, "Trapeze", "sabre", "", "Late, again\nand again"],
    ["Grisha", "advanced", 7, "", "", "", "", "", "piano", ""],
]
CSV = """Name,Kind,Power,Speed,Charm,DBK,Speed skill,Item 1,Fancy item,Notes
Vera,,2,4,3,1,Trapeze,sabre,,"Late, again
and again"
Grisha,advanced,7,,,,,,piano,
"""
VERA = {
    "name": "Vera",
    "stats": {"power": 2, "speed": 4, "charm": 3, "dbk": 1},
    "skills": {"speed": "Trapeze"},
    "items": [{"name": "sabre", "fancy": False}],
    "notes": "Late, again\nand again",
}
GRISHA = {"name": "Grisha", "kind": "advanced", "stats": {"power": 7}}
EXPECTED = {"agents": [VERA], "bears": [GRISHA | {"items": [{"name": "piano", "fancy": True}], "notes": ""}]}
SEMICOLONS = CSV.replace(",", ";").replace("Late;", "Late,")


@pytest.fixture
def check(tmp_path):
    """No test here may touch the database."""

    def check(data, *options):
        path = tmp_path / "roster"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        out, check.errors = StringIO(), StringIO()
        call_command("import_roster", path, "--check", "--json", *options, stdout=out, stderr=check.errors)
        return json.loads(out.getvalue())

    return check


@pytest.fixture
def refusal(check):
    def refusal(data):
        with pytest.raises(CommandError) as caught:
            check(data)
        assert caught.value.returncode == 2
        return str(caught.value)

    return refusal


def xlsx(*sheets):
    book, file = Workbook(), BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


SAVED_AS = {
    "plain": CSV,
    "semicolons": SEMICOLONS.replace(";4;3;", ";4,0;3.00;"),
    "sep line": "\ufeffsep=;\r\n" + SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "unmarked UTF-16": CSV.encode("utf-16-be"),
    "exponent": CSV.replace(",7,", ",7.00E+00,"),
    "CRLF": CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "title": "Our lot, by name\n\n,,\n" + CSV + ",,,\n\n",
    "headers": CSV.replace("Speed skill", " SPEED_SKILL ").replace("Item 1", "item1"),
    "padding": SEMICOLONS.replace(";", " ;\xa0")
    .replace('again"', 'again" ')
    .replace("advanced", "Advanced bear"),
    "short row": CSV.replace("piano,", "piano"),
    "fenced": f"Here is your roster:\n\n```csv\n{CSV}```\n\nEnjoy the game!",
    "xlsx": xlsx([["Our lot"], [], *ROWS]),
    "reordered": xlsx([[*row[::-1], "extra"] for row in ROWS]),
    "two sheets": xlsx(ROWS[:2], ROWS[::2]),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(check, how):
    assert check(SAVED_AS[how]) == EXPECTED


def test_the_result_is_a_scripts_cast(check, tmp_path):
    cast = check(
        "Name,Kind,Power,Speed,Charm,DBK,Item 1,Item 2,Item 3,Found item,Namesake\n"
        "Vera,,1,2,3,4,Pistol,sabre,car,tank [fancy]\nVera,ninja,,,,,,,,,yes"
    )
    (tmp_path / "script").write_text(json.dumps({"game": "bears", **cast}))
    assert list(read_script(tmp_path / "script").play().result["stats"]) == ["Vera", "Vera (2)"]


RUSSIAN = ["Иван Петров", "Ольга", "Борис Медведев", "Наташа", "Фёдор", "Анна Сергеевна"]
CZECH = ["Jiří Dvořák", "Věra", "Tomáš", "Růžena", "Šárka", "Zdeněk"]


def bears_called(names):
    return "Name,Kind\n" + "".join(f"{name},basic\n" for name in names)


def names_in(cast):
    return [bear["name"] for bear in cast["bears"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["Иван", "Я", "Zoë", "李明", "☠☠☠ ¯\\_(ツ)_/¯"])
def test_unicode_is_never_guessed_at(check, encoding, name):
    assert names_in(check(bears_called([name]).encode(encoding))) == [name]
    assert check.errors.getvalue() == ""


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("windows-1251", RUSSIAN),
        ("koi8-r", RUSSIAN),
        ("cp866", RUSSIAN),
        ("windows-1252", ["Zoë", "José", "O’Hara"]),
    ],
)
@pytest.mark.parametrize("above", [0, 7000])
def test_a_guessed_code_page_is_named_with_an_example(check, encoding, names, above):
    plain = [f"Bear {number}" for number in range(above)]
    assert names_in(check(bears_called(plain + names).encode(encoding))) == plain + names
    assert f"read as {encoding}, which gives “{names[0].split()[0]}”" in check.errors.getvalue()


@pytest.mark.parametrize(
    ("names", "encoding"), [(CZECH, "windows-1250"), (["Peña"], "windows-1252"), (["Иван"], "windows-1251")]
)
def test_a_doubtful_encoding_is_asked_for(check, refusal, names, encoding):
    data = bears_called(names).encode(encoding)
    message = refusal(data)
    assert "line 2 could have" in message
    assert f"{names[0].split()[0]} ({encoding})" in message
    assert names_in(check(data, "--encoding", encoding)) == names


@pytest.mark.parametrize("ending", [b"Zo\xeb,basic", "Věra".encode()[:2]], ids=["stray byte", "cut off"])
def test_damaged_utf8_is_not_taken_for_a_code_page(refusal, ending):
    assert "Line 8 isn't utf-8 text" in refusal(bears_called(CZECH).encode() + ending)


def test_quotes_in_a_pasted_name_are_kept(check):
    assert check('Name\tKind\n"Big" Boris\tbasic')["bears"][0]["name"] == '"Big" Boris'


def test_every_problem_is_listed_by_row_and_column(refusal):
    message = refusal(
        "Title\nName,Kind,Power,Speed,Charm,DBK,Charm skill,Item 1,Fancy item\n"
        "Vera,,4,4,2,1,,sabre,tank\n"
        ",polar,4.5\n"
        "\n"
        "Vera,basic,21,,,,Singing,axe\n"
        f"{'x' * 81},,4,3,2\n"
        "Ted,basic,,,,,,,,shifted"
    )
    assert [line.split(": ")[1] for line in message.splitlines()[:-1]] == [
        "Row 3, column Power, Speed, Charm, DBK",
        "Row 3, column Item 1, Fancy item",
        *(f"Row 4, column {column}" for column in ("Name", "Kind", "Power")),
        *(f"Row 6, column {column}" for column in ("Name", "Power", "Charm skill", "Item 1")),
        "Row 7, column Name",
        "Row 7, column DBK",
        "Row 8, column J",
    ]


def repacked(name, data):
    file = BytesIO()
    with zipfile.ZipFile(BytesIO(xlsx(ROWS))) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for member in old.namelist():
            new.writestr(member, data(old.read(member)) if member == name else old.read(member))
    return file.getvalue()


def test_a_strict_workbook_and_one_with_an_odd_style_are_read(check):
    strict = BytesIO()
    with zipfile.ZipFile(BytesIO(xlsx(ROWS))) as old, zipfile.ZipFile(strict, "w") as new:
        for member in old.namelist():
            usual = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/"
            new.writestr(member, re.sub(usual, rb"purl.oclc.org/ooxml/\1/", old.read(member)))
    odd = repacked("xl/styles.xml", lambda old: old.replace(b'<family val="2"', b'<family val="34"'))
    assert b"34" in zipfile.ZipFile(BytesIO(odd)).read("xl/styles.xml")
    assert check(strict.getvalue()) == check(odd) == EXPECTED


def test_a_misspelt_kind_hides_none_of_its_rows_problems(refusal):
    message = refusal("Name,Kind,Power,Item 1\nTed,basci,21,axe")
    assert re.findall(r"column ([\w ]+):", message) == ["Kind", "Power", "Item 1"]


SHEET = "xl/worksheets/sheet2.xml"
BAD = {
    "is empty": lambda: b"",
    "no header row": lambda: "Vera,,1,2,3,4",
    "nobody below": lambda: "Name,Kind\n",
    "two columns called Kind": lambda: "Name,Kind,kind\nTed,basic",
    "Row 2, column B: a quotation mark": lambda: 'Name,Notes,Kind\nTed,"oh,basic\nBo,"a, b",basic',
    "Row 4, column Name: This looks like a row of totals": lambda: CSV + "Total,,9,4,3,1",
    "Row 2, column Name: This looks like a row of units": lambda: CSV.replace(
        "Vera", ",,pts,pts,pts,pts\nVera"
    ),
    "null character": lambda: CSV.replace("Vera", "Ve\0ra"),
    "10,000 rows at most": lambda: "Name,Kind\n" + "".join(f"B{n},basic\n" for n in range(10_001)),
    "isn't a CSV, TSV or xlsx": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1",
    "cut off": lambda: xlsx(ROWS)[:-40],
    "column Power: “=2+3” is an error, or a formula": lambda: xlsx([ROWS[0], ["Ted", "basic", "=2+3"]]),
    "column Name: “#REF!”": lambda: xlsx([ROWS[0], ["#REF!", "basic"]]),
    "limit of 100 MB": lambda: repacked(SHEET, lambda old: old + b" " * 101 * 2**20),
    "far more cells": lambda: repacked("xl/styles.xml", lambda old: b"<xf/>" * 300_000),
    "workbook is damaged": lambda: repacked(SHEET, lambda old: b'<!DOCTYPE a [<!ENTITY a "b">]>' + old),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(refusal, cause):
    assert cause in refusal(BAD[cause]())


def test_a_misspelt_column_is_pointed_out(check):
    check("Name,Kind,Powr\nTed,basic,9")
    assert "left out: Powr" in check.errors.getvalue()
