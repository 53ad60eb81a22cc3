"""From the bytes of `scene-N.json` to a legal plan."""

from codecs import BOM_UTF8
from collections.abc import Sequence
from io import BytesIO
from typing import TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from PIL import Image
from pydantic import ValidationError

from rules.json_reader import values_in
from rules.refusal import Large, Refusal
from rules.scripts.reading import describe
from vtt.campaigns.archive.format import Document, Scene
from vtt.campaigns.archive.validation import at, check_known
from vtt.maps import fog, limits
from vtt.maps.archive.format import Plan, Token
from vtt.maps.models import INKS, PROPS

One = TypeVar("One")
MOST_WEIGHT = 800_000  # more than the fullest map has


def weight(data: bytes) -> int:
    """A measure of the memory that a plan takes. Each key counts as five values more."""
    return values_in(data) + 5 * data.count(b":")


def parse(data: bytes, scene: Scene, document: Document) -> Plan:
    if weight(data) > MOST_WEIGHT:
        raise Refusal(
            "too_many",
            "A map holds %(walls)s wall segments, %(tokens)s tokens and %(strokes)s strokes at most.",
            walls=Large(limits.WALLS),
            tokens=limits.TOKENS,
            strokes=limits.DRAWINGS,
        )
    try:
        plan = Plan.model_validate_json(data.removeprefix(BOM_UTF8))  # as Notepad may save it
    except ValidationError as error:
        raise Refusal("bad_archive", "%(fault)s", fault=describe(error).removeprefix("script: ")) from error
    _check_amounts(plan)
    _check_mask(plan.explored)
    for number, drawing in enumerate(plan.drawings, 1):
        with at(_("Drawing %(number)s") % {"number": number}):
            check_known(drawing.ink, INKS, gettext_noop("There is no ink “%(given)s”. There are: %(known)s."))
    placed = set()
    for number, token in enumerate(plan.tokens, 1):
        with at(_("Token %(number)s") % {"number": number}):
            _check_token(token, scene, document)
            if not token.art and (token.agent, token.bear, token.person, token.foe) in placed:
                raise Refusal("twice", "An earlier token stands for the same character.")
            placed.add((token.agent, token.bear, token.person, token.foe))
    return plan


def numbered(among: Sequence[One], number: int, message: str) -> One:
    if number > len(among):
        raise Refusal("unknown", message, number=number)
    return among[number - 1]


def _check_amounts(plan: Plan) -> None:
    squares = max(plan.width, plan.height / plan.aspect) / plan.square
    if round(squares, 3) < 1:
        raise Refusal("big_square", "A square can't be larger than the map.")
    for amount, most, message in (
        (round(squares, 3), limits.SIDE, gettext_noop("A map holds %(most)s squares a side at most.")),
        (
            len(plan.walls) + len(plan.doors) + len(plan.windows),
            limits.WALLS,
            gettext_noop("A map holds %(most)s wall segments at most."),
        ),
        (len(plan.tokens), limits.TOKENS, gettext_noop("A map holds %(most)s tokens at most.")),
        (len(plan.drawings), limits.DRAWINGS, gettext_noop("A map holds %(most)s strokes at most.")),
    ):
        if amount > most:
            raise Refusal("too_many", message, most=Large(most))


def _check_mask(explored: bytes) -> None:
    if not explored:
        return
    try:
        mask = Image.open(BytesIO(explored), formats=["PNG"])
        if max(mask.size) > fog.LONGEST_SIDE + 1:  # its size is rounded up
            raise Refusal(
                "too_big", "explored: it can be %(most)s pixels a side at most.", most=fog.LONGEST_SIDE
            )
        mask.convert("L")
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal("cut_off", "explored: that isn't a whole PNG picture.") from error


def _check_token(token: Token, scene: Scene, document: Document) -> None:
    if sum(map(bool, (token.agent, token.bear, token.person, token.foe, token.art))) != 1:
        raise Refusal("whose_token", "It needs exactly one of “agent”, “bear”, “person”, “foe” and “art”.")
    if token.agent:
        numbered(document.agents, token.agent, gettext_noop("There is no agent number %(number)s."))
    elif token.bear:
        numbered(document.bears, token.bear, gettext_noop("There is no bear number %(number)s."))
    elif token.person:
        numbered(document.people, token.person, gettext_noop("There is no person number %(number)s."))
    elif token.foe:
        encounter = numbered(
            scene.encounters, token.foe.encounter, gettext_noop("There is no encounter number %(number)s.")
        )
        row = numbered(
            encounter.foes, token.foe.row, gettext_noop("There is no row of foes number %(number)s.")
        )
        numbered(range(row.count), token.foe.number, gettext_noop("There is no foe number %(number)s."))
    else:
        check_known(token.art, PROPS, gettext_noop("There is no prop “%(given)s”. There are: %(known)s."))
