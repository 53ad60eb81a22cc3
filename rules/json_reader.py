"""Parses a JSON file that a user gave. A refusal is half a sentence: the caller says which file it was."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from rules.refusal import Large, Refusal


def values_in(data: bytes) -> int:
    """An upper bound, found without parsing: two bytes of JSON can become a hundred in memory."""
    return sum(data.count(mark) for mark in (b",", b"[", b"{"))


def unicode_text(data: bytes) -> str:
    return data.decode(json.detect_encoding(data))


def parse(
    data: bytes, most_values: int, decode: Callable[[bytes], str] = unicode_text, **options: Any
) -> Any:
    """`options` are those of `json.loads`."""
    if values_in(data) > most_values:
        raise Refusal("too_many_values", "it is over the limit of %(most)s values", most=Large(most_values))
    try:
        text = decode(data).strip("\x1a\0")  # DOS's end-of-file mark, and padding
        return json.loads(text, **options)
    except UnicodeDecodeError as error:
        raise Refusal(
            "not_unicode", "byte %(byte)s: not Unicode text; save the file as UTF-8", byte=error.start
        ) from error
    except json.JSONDecodeError as error:
        raise _syntax_refusal(error) from error
    except RecursionError as error:
        raise Refusal("too_deep", "it is nested too deeply") from error
    except ValueError as error:
        raise Refusal("long_number", "a number is far too long") from error


def unique_keys(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """An `object_pairs_hook`. Without it, the last of a repeated key silently wins."""
    made = {}
    for key, value in pairs:
        if key in made:
            quoted = printable(json.dumps(key[:40], ensure_ascii=False))
            raise Refusal("repeated_key", "%(key)s: given twice in one object", key=quoted)
        made[key] = value
    return made


def printable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which can't be written as UTF-8."""
    return text.encode(errors="replace").decode()


def _syntax_refusal(error: json.JSONDecodeError) -> Refusal:
    length = len(error.doc.rstrip())
    if not length:
        return Refusal("empty", "it is empty")
    place = {"line": error.lineno, "column": error.colno}
    if error.pos >= length or error.msg.startswith("Unterminated"):
        return Refusal("cut_off", "line %(line)s, column %(column)s: the file is cut off", **place)
    return Refusal(
        "not_json", "line %(line)s, column %(column)s: not JSON: %(fault)s", fault=error.msg, **place
    )
