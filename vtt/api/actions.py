"""The actions and fields that the API takes. These are public; the pages' others are free to change.

Their types and limits are read from the forms that the pages post to, which also do the checking.
"""

from functools import cache
from typing import Any, Literal

from django import forms
from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from rules.refusal import Refusal
from vtt.api.errors import bad_input
from vtt.api.rooms import ROOM_TYPES
from vtt.maps import limits
from vtt.rooms.actions import actions_of

# By kind of room, then by name: the fields, and what it does.
PROMISED = {
    "table": {
        "attack": ("by prompt claim target words", "Attack a foe, told in your own `words` if you like."),
        "stunt": ("by prompt claim aim target words", "Spend the turn on a test with an aim."),
        "heckle": ("by prompt target", "While out, shout advice at another agent."),
        "dodge": ("by prompt claim", "Dodge the pending blow."),
        "spread": ("by prompt power speed charm dbk", "Share out the pending damage or healing."),
        "watch": ("by prompt claim target", "Watch a bear, or with no target the shadows."),
        "boost": ("by prompt claim target", "Spur another bear on."),
        "pass": ("by prompt", "Do nothing this round."),
        "heal": ("by prompt claim target", "Make the one try at healing that follows a fight."),
        "test": ("by prompt claim call reason", "Make a test, of your own or in answer to a `call`."),
        "decline": ("by call", "Turn down a called test."),
        "search": ("by prompt claim item fancy", "Look for an item, or ask to where that waits for the GM."),
        "hand-over": ("by item target", "Give an item to somebody else."),
        "drop": ("by item", "Drop an item."),
        "pick-up": ("by item", "Pick up an item that is lying in the scene."),
        "say": ("text", "Send a chat line, or a command such as `/w` or `/roll`."),
        "roll-dice": ("text secret", "Roll dice notation, such as `2d6+1`."),
        "move-token": ("token x y", "Move a token to the nearest square. A player's needs a way there."),
        "start": ("prompt ambush", "Start an encounter."),
        "end": ("prompt result", "End the encounter."),
        "allow-search": ("who prompt", "Let a player's search be rolled."),
        "deny-search": ("who", "Turn down a player's search."),
        "call-test": ("who stat reason modifier target", "Ask the characters in `who` for a test."),
        "call-off": ("call", "Withdraw a called test."),
        "give": ("who item fancy", "Give a character an item."),
        "correct": ("who power speed charm dbk", "Set a character's present stats."),
        "restore": ("who", "Heal a character completely."),
        "hide": ("who", "Hide a bear from the players."),
        "reveal": ("who", "Bring a hidden bear into sight."),
        "size-token": ("token size", "Make a token so many squares across."),
    },
    "hall": {
        "roll-sharpness": ("", "Roll today's sharpness."),
        "take-weapon": ("weapon", "Take a weapon from the rack, or with none put yours back."),
        "challenge": (
            "opponent best_of plain_defences bruises",
            "Challenge a fighter, or with no opponent anybody.",
        ),
        "accept": ("challenge", "Accept a challenge, which begins the duel."),
        "decline": ("challenge", "Turn down a challenge that was made to you."),
        "withdraw": ("challenge", "Take back your own challenge."),
        "say": ("text", "Send a chat line."),
    },
    "duel": {
        "stir": ("commitment randomness", "Step on to the mat, adding 64 random hex digits to the dice."),
        "roll": ("prompt move", "Declare an attack or a defence."),
        "yield": ("", "Give the duel up."),
        "concede": ("", "Give up the whole series, during a duel or between two."),
        "rematch": ("", "Offer a rematch, or agree to one."),
        "say": ("text", "Send a chat line."),
    },
}


class MoveForm(forms.Form):
    """For `move-token`, the one action whose fields differ from a page's, which posts a path."""

    token = forms.CharField()
    x = forms.FloatField(min_value=0, max_value=limits.SIDE)
    y = forms.FloatField(min_value=0, max_value=limits.SIDE)


def read_action(kind: str, body: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """Its name, and its fields as the form takes them. A misspelt field is refused, never ignored."""
    name = body.get("action")
    if not isinstance(name, str) or name not in PROMISED[kind]:
        raise Refusal(
            "unknown_action", "“action” must be one of: %(known)s.", known=", ".join(PROMISED[kind])
        )
    try:
        checked = _model(kind, name).model_validate(body)
    except ValidationError as error:
        raise bad_input(error.errors()) from None
    fields = checked.model_dump(exclude={"action"}, exclude_none=True)
    if name == "move-token":
        return name, {"token": fields["token"], "points": f"{fields['x']} {fields['y']}"}
    return name, fields


def action_schemas() -> list[dict[str, Any]]:
    return [
        _model(kind, name).model_json_schema()
        | {
            "title": f"{kind} {name}",
            "description": purpose,
            "x-room": kind,
            "x-audiences": [one.value for one in actions_of(ROOM_TYPES[kind])[name].audiences],
        }
        for kind, actions in PROMISED.items()
        for name, (_, purpose) in actions.items()
    ]


@cache
def _model(kind: str, name: str) -> type[BaseModel]:
    form = MoveForm if name == "move-token" else actions_of(ROOM_TYPES[kind])[name].form
    fields: dict[str, Any] = {one: _typed(form.base_fields[one]) for one in PROMISED[kind][name][0].split()}
    fields = {"action": Literal[name], **fields}
    return create_model("Action", __config__=ConfigDict(extra="forbid", strict=True), **fields)


def _typed(field: forms.Field) -> tuple[Any, Any]:
    kind: Any = str
    bounds: dict[str, Any] = {
        "ge": getattr(field, "min_value", None),
        "le": getattr(field, "max_value", None),
        "max_length": getattr(field, "max_length", None),
    }
    if isinstance(field, forms.BooleanField):
        kind = bool
    elif isinstance(field, forms.FloatField):
        kind = float
    elif isinstance(field, forms.IntegerField):
        kind = int
    elif isinstance(field, forms.MultipleChoiceField):
        kind = list[str]
    elif isinstance(field, forms.ChoiceField) and not isinstance(field, forms.ModelChoiceField):
        kind = Literal[tuple(getattr(value, "value", value) for value, _ in field.choices)]  # type: ignore[misc, union-attr]
    return (kind, Field(**bounds)) if field.required else (kind | None, Field(None, **bounds))
