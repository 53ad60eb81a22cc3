"""The docs page, drawn from the schema."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from vtt.accounts.links import shareable
from vtt.api.actions import action_schemas
from vtt.api.errors import JSON
from vtt.api.routes import STATUSES, api

Schema = dict[str, Any]


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    schema = api.get_openapi_schema()
    groups: dict[str, list[Schema]] = {}
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            groups.setdefault(operation["tags"][0], []).append(_route(method, path, operation))
    rooms: dict[str, list[Schema]] = {}
    for action in action_schemas():
        rooms.setdefault(action["x-room"], []).append(_action(action))
    context = {
        "server": shareable("", request),
        "groups": groups,
        "rooms": rooms,
        "statuses": STATUSES,
        "shapes": {name: _fields(shape) for name, shape in sorted(schema["components"]["schemas"].items())},
    }
    return render(request, "api/reference.html", context)


def _route(method: str, path: str, operation: Schema) -> Schema:
    return operation | {
        "method": method.upper(),
        "path": path,
        "parameters": [
            _value(one["name"], one["schema"], not one["required"])
            for one in operation["parameters"]
            if one["in"] != "path" or "description" in one
        ],
        "answer": _value("", operation["responses"][200]["content"][JSON]["schema"]),
    }


def _action(action: Schema) -> Schema:
    return {
        "name": action["properties"]["action"]["const"],
        "description": action["description"],
        "for_gms": action["x-audiences"] == ["gm"],
        "fields": [field for field in _fields(action) if field["name"] != "action"],
    }


def _fields(shape: Schema) -> list[Schema]:
    return [_value(name, field, name not in shape["required"]) for name, field in shape["properties"].items()]


def _value(name: str, schema: Schema, optional: bool = False) -> Schema:
    """A parameter or a field."""
    return {
        "name": name,
        "type": _type(schema, optional),
        "shape": _shape(schema),
        "description": schema.get("description", ""),
        "optional": optional,
    }


def _type(schema: Schema, optional: bool = False) -> str:
    if "anyOf" in schema:
        return " | ".join(
            _type(one) for one in schema["anyOf"] if not (optional and one.get("type") == "null")
        )
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "items" in schema:
        return f"{_type(schema['items'])}[]"
    if "propertyNames" in schema:
        return f"{{stat: {_type(schema['additionalProperties'])}}}"
    if "maximum" in schema:
        return f"{schema['minimum']}…{schema['maximum']}"
    return _shape(schema) or schema.get("format") or str(schema["type"])


def _shape(schema: Schema) -> str:
    """The name of the object that the type refers to, if any."""
    inner = [*schema.get("anyOf", ()), *filter(None, [schema.get("items")])]
    return str(schema.get("$ref", "")).rpartition("/")[2] or next(filter(None, map(_shape, inner)), "")
