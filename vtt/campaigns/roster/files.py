"""From a file's bytes to its tables, going by its content and not its name. Needs no Django."""

import re
from dataclasses import dataclass

from charset_normalizer import from_bytes

from rules.refusal import Refusal
from vtt.campaigns.roster import delimited, workbooks
from vtt.campaigns.roster.tables import MOST_BYTES, Table
from vtt.core.zips import MB, is_zip

# An old or locked workbook, a PDF, and pictures.
OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
# Where several give the same text, it is named after the first.
CODE_PAGES = ["windows-1252", "windows-1251", "windows-1250", "mac-roman", "koi8-r", "cp866"]
WIDE_FORMS = ["utf-16", "utf-16-le", "utf-16-be", "utf-32"]
SAMPLE_BYTES = 2**16
_NON_ASCII = re.compile(rb"[\x80-\xff]")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{1,80}")


@dataclass(frozen=True)
class Guess:
    encoding: str
    example: str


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


def decode(data: bytes, encoding: str) -> tuple[str, Guess | None]:
    """`encoding` is for a file that doesn't show its own."""
    guess = None
    encoding = _unicode_form(data) or encoding
    if not encoding and _is_mostly_utf8(data):
        encoding = "utf-8"
    if not encoding:
        guess = _guess(data)
        encoding = guess.encoding
    try:
        return data.decode(encoding).lstrip("\ufeff"), guess
    except UnicodeDecodeError as error:
        raise Refusal(
            "bad_encoding",
            "Line %(line)s isn't %(encoding)s text, or the file is cut off. Save it again as “CSV UTF-8”.",
            line=data.count(b"\n", 0, error.start) + 1,
            encoding=encoding,
        ) from error


def _unicode_form(data: bytes) -> str:
    """Never left to the guess, which takes a short UTF-8 file for Windows-1252."""
    if data[:4096].count(0) > len(data[:4096]) / 20:  # commas and line ends have a zero byte in these
        found = from_bytes(data[:SAMPLE_BYTES], cp_isolation=WIDE_FORMS, threshold=10).best()
        return found.encoding if found else "utf-16"
    try:
        data.decode()
    except UnicodeDecodeError:
        return ""
    return "utf-8"


def _is_mostly_utf8(data: bytes) -> bool:
    """A file that was cut off, or joined to another, should be refused rather than guessed at."""
    valid, plain = len(data.decode(errors="ignore").encode()), len(data.decode("ascii", "ignore"))
    return valid - plain > 2 * (len(data) - valid)


def _guess(data: bytes) -> Guess:
    """For a file that isn't Unicode, charset-normalizer guesses the code page."""
    # A long roster may have one accented name, so the sample starts near the first.
    start = max(0, next(_NON_ASCII.finditer(data)).start() - 200)
    sample = data[start : start + SAMPLE_BYTES]
    matches = list(from_bytes(sample, cp_isolation=CODE_PAGES, preemptive_behaviour=False))
    tied = [str(match) for match in matches if not matches[0] < match]
    names = [next(name for name in CODE_PAGES if sample.decode(name, "replace") == text) for text in tied]
    words = [word for word in _WORD.finditer(sample) if not word[0].isascii()]
    if len(names) == 1:
        return Guess(names[0], words[0][0].decode(names[0]))
    # Show a word that tells the candidates apart, as each code page would read it.
    word = max(words, key=lambda word: len({word[0].decode(name, "replace") for name in names}))
    raise Refusal(
        "unknown_encoding",
        "The file doesn't say what its encoding is: line %(line)s could have %(readings)s or something else. "
        "Save it as “CSV UTF-8”, or name the encoding.",
        line=len(data[: start + word.start() + 1].splitlines()),
        readings=", ".join(f"{word[0].decode(name, 'replace')} ({name})" for name in CODE_PAGES),
    )
