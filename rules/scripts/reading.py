"""From a file to a script, or to one message about what is wrong with it."""

import json
import re
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rules import json_reader
from rules.refusal import Refusal
from rules.scripts import bears, dojo
from rules.scripts.script import BadScript

LARGEST_FILE_MB = 10
MOST_VALUES = 200_000
Script = bears.BearsScript | dojo.DojoScript
GAMES: dict[str, type[Script]] = {"bears": bears.BearsScript, "dojo": dojo.DojoScript}
_SWITCHES = {"bears": set(bears.Switches.model_fields), "dojo": set(dojo.Switches.model_fields)}
_WORDS = {"game", "do", "stat", "aim", "kind", "species", "weapon", "defences"}
_NUMBERS = {"dice", "sharpness_die", "stats", "points"}
_BY_STAT = {"stats", "points", "skills"}
_WHOLE = re.compile(r"\s*([+-]?[0-9]{1,15})(?:\.0*)?\s*")
_CAUSES = {
    "missing": "missing or empty",
    "extra_forbidden": "not a known key here",
    "union_tag_not_found": '"do" is missing or empty',
    "union_tag_invalid": '"do" must be one of %(expected_tags)s, not %(tag)r',
}


def read_json(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE_MB * 2**20 + 1)
        if len(content) > LARGEST_FILE_MB * 2**20:
            raise BadScript(f"larger than the limit of {LARGEST_FILE_MB} MB")
        return json_reader.parse(content, MOST_VALUES, object_pairs_hook=_filled_in)
    except OSError as error:
        raise BadScript(f"can't be read: {error.strerror}") from error
    except Refusal as refusal:
        raise BadScript(str(refusal)) from refusal


def read_script(path: Path) -> Script:
    data = _tidied(read_json(path))
    game = data.get("game") if isinstance(data, dict) else None
    if not isinstance(game, str) or game not in GAMES:
        raise BadScript('game: must be "bears" or "dojo"')
    if isinstance(rules := data.get("rules"), dict):
        # One set of house rules may be pasted into scripts of both games.
        foreign = set().union(*_SWITCHES.values()) - _SWITCHES[game]
        data["rules"] = {switch: value for switch, value in rules.items() if switch not in foreign}
    try:
        # Strict validation takes enums and tuples from JSON only.
        return GAMES[game].model_validate_json(json.dumps(data))
    except ValidationError as error:
        raise BadScript(describe(error)) from error


def _tidied(value: Any, key: str = "") -> Any:
    """The game's own words in any case, and whole numbers however written. Names stay as they are."""
    if isinstance(value, list):
        return [_tidied(one, key) for one in value]
    if isinstance(value, dict):
        if key not in _BY_STAT:
            return {name: _tidied(one, name) for name, one in value.items()}
        by_stat = {name.strip().lower(): _tidied(one, key) for name, one in value.items()}
        return by_stat if len(by_stat) == len(value) else value
    if key in _WORDS and isinstance(value, str):
        return value.strip().lower()
    if key in _NUMBERS and isinstance(value, str | float) and (whole := _WHOLE.fullmatch(str(value))):
        return int(whole[1])
    return value


def describe(error: ValidationError) -> str:
    """The first problem, with lists counted from 1 as people count them."""
    problem = error.errors(include_url=False)[0]
    parts = (str(part + 1) if isinstance(part, int) else part for part in problem["loc"])
    place = " ".join(part for part in parts if not part.startswith(("[key]", "str-enum[")))  # pydantic's own
    if cause := _CAUSES.get(problem["type"]):
        return f"{place}: {cause % problem.get('ctx', {})}"
    given = problem["input"]
    shown = (
        f" (got {json.dumps(given, ensure_ascii=False)[:40]})"
        if place and isinstance(given, str | int | float)
        else ""
    )
    return f"{place or 'script'}: {problem['msg']}{shown}"


def _filled_in(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object without its comment and its blanks: null and "" both mean that a key is left out."""
    return json_reader.unique_keys(
        (key, value) for key, value in pairs if key != "comment" and value not in (None, "")
    )
