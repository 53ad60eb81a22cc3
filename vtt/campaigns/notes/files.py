"""From a file's bytes to the text of notes. Needs no Django."""

import re

from rules.refusal import Refusal
from vtt.campaigns.notes.rich_text import as_markdown
from vtt.campaigns.roster.files import OTHER_FORMATS, Guess, decode
from vtt.core.zips import MB, is_zip

MOST_BYTES = 8 * MB  # a word processor's HTML is many times the size of its text
_WEB_PAGE = re.compile(r"\s*<(!doctype html|html|meta)\b", re.IGNORECASE)


def text_in(data: bytes, encoding: str = "") -> tuple[str, Guess | None]:
    """`encoding` is for a file that doesn't show its own. A web page is turned into Markdown."""
    if len(data) > MOST_BYTES:
        raise Refusal("too_big", "That file is over the limit of %(most)s MB.", most=MOST_BYTES // MB)
    if is_zip(data) or data.startswith((*OTHER_FORMATS, b"{\\rtf")):
        raise _not_text()
    if data.decode("cp1252", "replace") == data.decode("cp1251", "replace"):
        encoding = (
            encoding or "cp1252"
        )  # at most punctuation, which Windows has in the same places everywhere
    try:
        text, guess = decode(data, encoding)
    except Refusal as refusal:  # the roster's advice is about spreadsheets
        if refusal.code == "unknown_encoding":
            raise Refusal(
                "unknown_encoding",
                "The file doesn't say what its encoding is: line %(line)s could have %(readings)s or "
                "something else. Save it as UTF-8, or name the encoding.",
                **refusal.details,
            ) from refusal
        raise Refusal(
            "bad_encoding",
            "Line %(line)s isn't %(encoding)s text, or the file is cut off. Save it again as UTF-8.",
            **refusal.details,
        ) from refusal
    if "\0" in text:
        raise _not_text()
    if _WEB_PAGE.match(text):
        text = as_markdown(text)
    if not text.strip():
        raise Refusal("empty", "That file is empty.")
    return text, guess


def _not_text() -> Refusal:
    return Refusal(
        "not_text",
        "That isn't Markdown or plain text. Save it as one of those, or copy its text and paste that.",
    )
