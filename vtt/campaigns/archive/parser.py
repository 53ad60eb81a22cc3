"""From the bytes of `campaign.json` to a well-formed document. A large one is read in the workshop."""

import json
import re
from itertools import count
from typing import Any

from pydantic import ValidationError

from rules.json_size import values_in
from rules.refusal import Large, Refusal
from rules.scripts.reading import describe
from vtt.campaigns.archive import format

MOST_VALUES = 2_000_000
MOST_PARTS = 100_000
OBJECTS_IN_A_PART = 4  # a character, with its stats, skills and wounds
MOST_KEYS = 100  # in one object
# How every export begins, which gives the version of one that is too large to read.
_OPENING = re.compile(rb'\s*\{\s*"format":\s*"%s",\s*"version":\s*(\d{1,9})\b' % format.FORMAT.encode())


def check_opening(start: bytes) -> None:
    if opening := _OPENING.match(start):
        _check_version(int(opening[1]))


def parse(data: bytes) -> format.Document:
    if values_in(data) > MOST_VALUES:
        raise Refusal("too_many", "A campaign holds %(most)s values at most.", most=Large(MOST_VALUES))
    given, faults = _loaded(data)
    if not isinstance(given, dict) or given.get("format") != format.FORMAT:
        raise not_a_campaign()
    _check_version(given.get("version"))
    if faults:
        raise faults[0]
    try:
        document = format.Document.model_validate(given)
    except ValidationError as error:
        raise Refusal("bad_archive", "campaign.json, %(fault)s", fault=_printable(describe(error))) from error
    if _parts(document) > MOST_PARTS:
        raise _too_many_parts()
    return document


def not_a_campaign() -> Refusal:
    return Refusal("not_a_campaign", "That isn't a Bearpit campaign. Choose the zip that Export gave you.")


def _too_many_parts() -> Refusal:
    return Refusal(
        "too_many",
        "A campaign holds %(most)s characters, items, scenes and other parts at most.",
        most=Large(MOST_PARTS),
    )


def _parts(part: format.Part) -> int:
    lists = (value for value in vars(part).values() if isinstance(value, list))
    return 1 + sum(_parts(one) if isinstance(one, format.Part) else 1 for value in lists for one in value)


def _check_version(version: object) -> None:
    if isinstance(version, int | float) and version > format.VERSION:
        raise Refusal(
            "newer_version",
            "That campaign is in version %(theirs)s of the format, and this Bearpit reads up to "
            "version %(ours)s. Ask the host to upgrade it.",
            theirs=version,
            ours=format.VERSION,
        )


def _loaded(data: bytes) -> tuple[Any, list[Refusal]]:
    """The JSON, and its first fault that can wait until the version is known."""
    faults: list[Refusal] = []
    objects = count(1)

    def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if next(objects) > OBJECTS_IN_A_PART * MOST_PARTS:
            raise _too_many_parts()
        made = dict(pairs)
        if not faults and len(pairs) > MOST_KEYS:
            faults.append(Refusal("bad_archive", "campaign.json has an object with far too many keys."))
        elif not faults and len(made) < len(pairs):
            keys = [key for key, _ in pairs]
            twice = _printable(max(keys, key=keys.count)[:40])
            faults.append(
                Refusal("bad_archive", "campaign.json has “%(key)s” twice in one object.", key=twice)
            )
        return made

    try:
        return json.loads(data, object_pairs_hook=as_object), faults
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise not_a_campaign() from error
        raise Refusal(
            "bad_archive",
            "campaign.json, line %(line)s, column %(column)s: not JSON: %(fault)s",
            line=error.lineno,
            column=error.colno,
            fault=error.msg,
        ) from error
    except RecursionError as error:
        raise Refusal("too_deep", "That isn't a Bearpit campaign: it is nested too deeply.") from error
    except ValueError as error:
        raise not_a_campaign() from error


def _printable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no page can."""
    return text.encode(errors="replace").decode()
