"""Between a map's rows and its plan."""

from collections.abc import Callable, Mapping
from typing import Any

from vtt.campaigns.archive.format import Part
from vtt.campaigns.models import Character, Foes, Scene
from vtt.campaigns.models.cast import IS_PERSON
from vtt.campaigns.models.ordering import IN_ORDER
from vtt.maps.archive import format
from vtt.maps.models import Drawing, Map, Token

CONTENTS = {"tokens", "drawings"}
OWNERS = {"agent", "bear", "person", "foe"}


def describe(map: Map) -> format.Plan:
    """Leaves out the token of a foe who is no longer planned."""
    owners: dict[tuple[int | None, int | None, int], dict[str, Any]] = {(None, None, 0): {}}
    for side, cast in _cast(map.scene).items():
        owners |= {(pk, None, 0): {side: number} for number, pk in enumerate(cast, 1)}
    for (encounter, row), foes in _foes(map.scene).items():
        for number in range(foes.count):
            owners[None, foes.pk, number] = {
                "foe": {"encounter": encounter, "row": row, "number": number + 1}
            }
    tokens = [
        _columns(token, format.Token, OWNERS) | owner
        for token in map.tokens.all()
        if (owner := owners.get((token.character_id, token.foes_id, token.number))) is not None
    ]
    drawings = [_columns(drawing, format.Drawing, set()) for drawing in map.drawings.all()]
    contents = {"tokens": tokens, "drawings": drawings, "explored": bytes(map.explored)}
    return format.Plan.model_validate(_columns(map, format.Plan, CONTENTS) | contents)


def adopt(
    plan: format.Plan,
    scene: Scene,
    picture: str,
    token_pictures: Mapping[str, str],
    cast: Mapping[str, list[int]],
) -> None:
    """`plan` must be legal. `token_pictures` maps names in it to stored names, if they differ."""
    columns = plan.model_dump(mode="json", exclude=CONTENTS) | {"picture": picture, "explored": plan.explored}
    map = Map.objects.create(scene=scene, **columns)
    foes = _foes(scene)

    def row(part: format.Token) -> Token:
        token = Token(map=map, **part.model_dump(exclude=OWNERS))
        token.picture = token_pictures.get(part.picture, part.picture)
        if part.agent:
            token.character_id = cast["agent"][part.agent - 1]
        elif part.bear:
            token.character_id = cast["bear"][part.bear - 1]
        elif part.person:
            token.character_id = cast["person"][part.person - 1]
        elif part.foe:
            token.foes, token.number = foes[part.foe.encounter, part.foe.row], part.foe.number - 1
        if token.character_id and token.picture:  # as 1.0.0 exported a character's picture
            Character.objects.filter(pk=token.character_id, photo="").update(photo=token.picture)
            token.picture = ""
        return token

    Token.objects.bulk_create(row(part) for part in plan.tokens)
    Drawing.objects.bulk_create(Drawing(map=map, **part.model_dump()) for part in plan.drawings)


def copier(scene: Scene) -> Callable[[Scene], None]:
    """A copy shares the stored pictures. In the same campaign it starts afresh, unexplored and unentered."""
    map = Map.objects.filter(scene=scene).first()
    if map is None:
        return lambda copy: None
    plan = describe(map)
    waiting = [token for token in plan.tokens if not token.agent]
    fresh = plan.model_copy(update={"explored": b"", "tokens": waiting})
    return lambda copy: adopt(
        fresh if copy.campaign_id == scene.campaign_id else plan, copy, plan.picture, {}, _cast(copy)
    )


def _cast(scene: Scene) -> dict[str, list[int]]:
    """In the order of `campaign.json`."""
    pks = scene.campaign.cast.values_list("pk", flat=True)
    return {
        "agent": list(pks.filter(kind=None)),
        "bear": list(pks.exclude(kind=None).exclude(IS_PERSON)),
        "person": list(pks.filter(IS_PERSON).order_by(*IN_ORDER)),
    }


def _foes(scene: Scene) -> dict[tuple[int, int], Foes]:
    """Each row of planned foes, by its encounter's number and its own."""
    return {
        (encounter_number, row_number): row
        for encounter_number, encounter in enumerate(scene.encounters.prefetch_related("foes"), 1)
        for row_number, row in enumerate(encounter.foes.all(), 1)
    }


def _columns(row: object, shape: type[Part], but: set[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in shape.model_fields.keys() - but}
