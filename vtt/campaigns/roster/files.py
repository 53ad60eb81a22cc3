"""From a file's bytes to its tables, going by its content and not its name. Needs no Django."""

from rules.refusal import Refusal
from vtt.campaigns.roster import delimited, workbooks
from vtt.campaigns.roster.charset import Guess, decode
from vtt.campaigns.roster.tables import MOST_BYTES, Table
from vtt.core.zips import MB, is_zip

# An old or locked workbook, a PDF, and pictures.
OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")


def tables_in(data: bytes, encoding: str = "") -> tuple[list[Table], Guess | None]:
    if len(data) > MOST_BYTES:
        raise Refusal("too_big", "That file is over the limit of %(most)s MB.", most=MOST_BYTES // MB)
    if is_zip(data):
        return workbooks.read(data), None
    if data.startswith(OTHER_FORMATS):
        raise workbooks.other_format()
    text, guess = decode(data, encoding)
    if not text.strip():
        raise Refusal("empty", "That file is empty.")
    return [delimited.read(text)], guess
