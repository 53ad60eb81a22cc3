"""Each `every-field-N.bearpit.zip` is an export that a release made, with no field left at its default.

They are never made again. A release that adds a field adds a file.
"""

import json
import zipfile
from io import BytesIO
from pathlib import Path

import pytest

from tests.party import signed_in
from vtt.campaigns.archive import format
from vtt.campaigns.archive.exporter import pack
from vtt.campaigns.archive.files import import_campaign
from vtt.maps.archive.format import Plan

EXPORTS = sorted((Path(__file__).parents[2] / "fixtures").glob("every-field-*.bearpit.zip"))


def contents(file):
    with zipfile.ZipFile(file) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return {name: json.loads(data) if name.endswith(".json") else data for name, data in files.items()}


def as_far_as(old, new):
    """`new`, without the fields that have been added since `old`."""
    if isinstance(old, dict):
        return {key: as_far_as(value, new[key]) for key, value in old.items() if key != "version"}
    if isinstance(old, list):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


def upgraded(files):
    """1.0.0 kept an agent's picture on their token. It is the agent's own now."""
    for token in files["sections/maps/scene-1.json"]["tokens"]:
        if "agent" in token and (name := token.pop("picture", "")):
            files["campaign.json"]["agents"][token["agent"] - 1]["photo"] = name
            files[f"pictures/{name}"] = files.pop(f"sections/maps/tokens/{name}")
    return files


def fields_of(part):
    """Every field in it, and whether it says more than its default."""
    for name, field in type(part).model_fields.items():
        value = getattr(part, name)
        yield f"{type(part).__name__}.{name}", value != field.default
        for inner in value if isinstance(value, list) else [value]:
            if isinstance(inner, format.Part):
                yield from fields_of(inner)


@pytest.mark.parametrize("file", EXPORTS, ids=lambda file: file.name)
def test_it_is_imported_with_nothing_lost(file, db):
    campaign = import_campaign(file, signed_in("Yuri", is_gm=True).person)
    then, now = upgraded(contents(file)), contents(BytesIO(b"".join(pack(campaign))))
    assert as_far_as(then, now) == as_far_as(then, then)


def test_between_them_they_use_every_field():
    fields = []
    for files in map(contents, EXPORTS):
        fields += fields_of(format.Document.model_validate(files["campaign.json"]))
        fields += fields_of(Plan.model_validate_json(json.dumps(files["sections/maps/scene-1.json"])))
    assert {"Scene.rest", "Foe.row"} <= dict(fields).keys()
    assert {name for name, _ in fields} - {name for name, is_used in fields if is_used} == set()
