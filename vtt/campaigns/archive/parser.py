"""From the bytes of `campaign.json` to a well-formed document. A large one is read in the process pool."""

import re
from itertools import count
from typing import Any

from pydantic import ValidationError

from rules import json_reader
from rules.refusal import Large, Refusal
from rules.scripts.reading import describe
from vtt.campaigns.archive import format

MOST_VALUES = 2_000_000
MOST_PARTS = 100_000
OBJECTS_IN_A_PART = 4  # a character, with its stats, skills and wounds
MOST_KEYS = 100  # in one object
_AN_OBJECT = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*\{")  # after any byte-order mark
# Every export begins so. It gives the version even of a file that is too large to parse.
_OPENING = re.compile(rb'\s*\{\s*"format":\s*"%s",\s*"version":\s*(\d{1,9})\b' % format.FORMAT.encode())


def check_opening(start: bytes) -> None:
    if opening := _OPENING.match(start):
        _check_version(int(opening[1]))


def parse(data: bytes) -> format.Document:
    given, faults = _loaded(data)
    if not isinstance(given, dict) or given.get("format") != format.FORMAT:
        raise not_a_campaign()
    _check_version(given.get("version"))
    if faults:
        raise faults[0]
    try:
        document = format.Document.model_validate(given)
    except ValidationError as error:
        fault = json_reader.printable(describe(error))
        raise Refusal("bad_archive", "campaign.json, %(fault)s", fault=fault) from error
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
    """The JSON, and its first fault. That is reported only once the format and version are known."""
    faults: list[Refusal] = []
    objects = count(1)

    def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if next(objects) > OBJECTS_IN_A_PART * MOST_PARTS:
            raise _too_many_parts()
        if not faults and len(pairs) > MOST_KEYS:
            faults.append(Refusal("bad_archive", "campaign.json has an object with far too many keys."))
        elif not faults:
            try:
                return json_reader.unique_keys(pairs)
            except Refusal as refusal:
                faults.append(_unreadable(refusal))
        return dict(pairs)

    if not (_AN_OBJECT.match(data) or format.FORMAT.encode() in data[:4096]):
        raise not_a_campaign()
    try:
        return json_reader.parse(data, MOST_VALUES, object_pairs_hook=as_object), faults
    except Refusal as refusal:
        raise refusal if refusal.code == "too_many" else _unreadable(refusal) from None


def _unreadable(cause: Refusal) -> Refusal:
    return Refusal("bad_archive", "campaign.json can't be read: %(cause)s.", cause=cause)
