"""From a file to a dice record, or to one message about what is wrong with it."""

import json
from pathlib import Path

from pydantic import ValidationError

from rules.dojo.record import FORMAT, VERSION, DiceRecord
from rules.scripts.reading import describe, read_json
from rules.scripts.script import BadScript


def read_record(path: Path) -> DiceRecord:
    data = read_json(path)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadScript(f'format: must be "{FORMAT}"; download the record from a finished duel\'s page')
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise BadScript(f"version: {version} is newer than this Bearpit, which reads {VERSION}; upgrade it")
    try:
        return DiceRecord.model_validate_json(json.dumps(data))
    except ValidationError as error:
        raise BadScript(describe(error)) from error
