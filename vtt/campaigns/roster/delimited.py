"""CSV, TSV and pasted cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import StringIO

from rules.refusal import Refusal
from vtt.campaigns.roster import tables
from vtt.campaigns.roster.cells import guarded
from vtt.campaigns.roster.columns import header_strength
from vtt.campaigns.roster.tables import Budget, Table

DELIMITERS = ",;\t|"
HEAD_LETTERS = 100_000
MOST_COLUMNS = 16_384  # as in Excel
_FENCE = re.compile(r"^ {0,3}(?:```|~~~)[`~\w ]{0,40}(?:\r?\n|\Z)", re.MULTILINE)
_DECLARATION = re.compile(r'\s*"?sep=([^\w"\r\n])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)


def read(text: str) -> Table:
    text = text.rstrip("\x1a")  # DOS's end-of-file mark
    text = _unfenced(text)
    if declared := _DECLARATION.match(text):
        text = text[declared.end() :]
    candidates = (declared[1] if declared else "") + DELIMITERS
    delimiter = max(candidates, key=lambda one: _fit(text[:HEAD_LETTERS], one))
    budget = Budget()
    rows = budget.filled(_lines(text, delimiter))
    header = tables.find_header(rows)
    if not header:
        raise tables.no_header()
    return Table(header, budget.take(rows), may_shift=delimiter != "\t")


def write(lines: Iterable[list[str | int]]) -> bytes:
    text = StringIO()
    # Rows end in a bare line feed, so that a carriage return in a cell can only be the cell's own.
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(
        [guarded(one, typed=False) if isinstance(one, str) else one for one in line] for line in lines
    )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a code page


def _unfenced(text: str) -> str:
    """What is inside a Markdown fence, as a chat app gives it, on the lines where it was."""
    opening = _FENCE.search(text, 0, HEAD_LETTERS)
    if not opening or any(_fit(text[: opening.start()], one) for one in DELIMITERS):  # it is in a cell
        return text
    closing = max((fence.start() for fence in _FENCE.finditer(text, opening.end())), default=len(text))
    return "\n" * len(text[: opening.end()].splitlines()) + text[opening.end() : closing]


def _fit(text: str, delimiter: str) -> int:
    with suppress(Refusal):
        if header := tables.find_header(Budget().filled(_lines(text, delimiter))):
            return header_strength(header.cells.values())
    return 0


def _lines(text: str, delimiter: str) -> Iterator[list[str]]:
    """`csv.reader` either refuses `"a" ,` and `"Big" Boris`, or lets a stray quote swallow the rows below."""
    mark = re.escape(delimiter)
    padding = rf"[^\S\r\n{mark}]*+"
    cell = re.compile(rf'(?:{padding}"((?:[^"]++|"")*+)"{padding}|([^\r\n{mark}]*+))({mark}|\r*\n|\r|\Z)')
    number, line_end = 1, "\n"
    line: list[str] = []
    for match in cell.finditer(text):
        quoted, bare, end = match.groups()
        if bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
            raise Refusal(
                "open_quote",
                "Row %(row)s, column %(column)s: a quotation mark opens and never closes.",
                row=number,
                column=tables.letters(len(line)),
            )
        line.append(bare if quoted is None else quoted.replace('""', '"'))
        if len(line) > MOST_COLUMNS:
            raise tables.too_many_cells()
        if end != delimiter:
            line_end = end or line_end
            # Whatever changed the file's line ends changed those inside its cells too.
            yield line if line_end == "\n" else [one.replace(line_end, "\n") for one in line]
            number, line = number + 1, []
