"""The bear table as data. All of it comes from `TableState.game_for`, which leaves out the secrets."""

from collections.abc import Iterator

from rules.bears.belongings import lying_about
from rules.bears.choices import Choice, choices, prompt_id
from rules.bears.game import Blow, Game
from rules.bears.sheet import Character, Side
from rules.bears.stunts import HECKLE_CHANCE
from rules.bears.wounds import due
from vtt.api import schemas
from vtt.rooms.actions import Forbidden
from vtt.rooms.viewers import Audience, Viewer
from vtt.table.fields import claim_value
from vtt.table.panels.turn import turn_of
from vtt.table.room_type import TableRoom
from vtt.table.state import TableState


def campaign_of(room_type: TableRoom, audience: Audience) -> schemas.Campaign:
    game = room_type.state.game_for(audience)
    encounter = game.encounter and schemas.Encounter(
        round=game.encounter.round,
        side=game.encounter.side.value,
        yet_to_act=[one.id for one in game.yet_to_act()],
    )
    return schemas.Campaign(
        key=room_type.room.key,
        name=room_type.title,
        rules=schemas.HouseRules.model_validate(game.rules, from_attributes=True),
        encounter=encounter,
        pending=_pending(game),
        calls=[schemas.CalledTest.model_validate(call, from_attributes=True) for call in game.calls],
        lying=[schemas.Item(name=item.name, fancy=item.fancy) for item in lying_about(game)],
        counters=[
            schemas.Counter(name=one.name, count=game.story.counts.get(one.id, 0), size=one.size)
            for one in game.script.counters
            if one.at_hand
        ],
    )


def sheets_of(table: TableState, audience: Audience) -> list[schemas.Sheet]:
    """Bystanders are on neither side, and have no sheet."""
    fighters = (one for one in table.game_for(audience).cast if one.side is not Side.NEITHER)
    return [_sheet(table, one, one.masked and not audience.sees_secrets) for one in fighters]


def table_choices(table: TableState, viewer: Viewer, by: str | None) -> schemas.Choices:
    """Those of one character: the one named, or else the one whose buttons the viewer's page shows."""
    game, turn = table.game_for(viewer.audience), turn_of(table, viewer)
    character = turn.controls and game[turn.controls.who]
    if by is not None:
        agent = table.agent_of(viewer)
        if not turn.is_gm and (agent is None or agent.id != by):
            raise Forbidden("not_your_agent", "You can only act for your own agent.")
        character = game[by]
    offered: list[schemas.Choice] = []
    if character:
        prompt = table.prompt(prompt_id(game, character.id), viewer.audience)
        for choice in choices(game, character.id):
            offered += _spelt_out(choice, character, prompt)
    if turn.can_start:
        offered.append(schemas.Choice(body={"action": "start", "prompt": turn.prompt}))
    if turn.is_gm and game.encounter:
        offered.append(schemas.Choice(body={"action": "end", "prompt": turn.prompt}))
    return schemas.Choices(choices=offered)


def _spelt_out(choice: Choice, character: Character, prompt: str) -> Iterator[schemas.Choice]:
    """One for each way and each target."""
    body: dict[str, object] = {"action": choice.do, "by": character.id, "prompt": prompt}
    if choice.do in ("pass", "spread"):
        yield schemas.Choice(body=body | {stat.value: points for stat, points in choice.suggested.items()})
    if choice.do == "heckle":
        for friend in filter(None, choice.targets):
            yield schemas.Choice(body=body | {"target": friend.id}, chance=str(HECKLE_CHANCE), usual=False)
    if choice.aim:
        body["aim"] = choice.aim.value
    if choice.do == "search":
        body["fancy"] = choice.fancy
    if choice.call:
        body["call"] = choice.call.id
    for odds in (*choice.usual, *choice.unusual):
        for target in choice.targets or (None,):
            yield schemas.Choice(
                body=body | {"claim": claim_value(odds.claim)} | ({"target": target.id} if target else {}),
                fill_in=["item"] if choice.do == "search" else [],
                chance=str(odds.chance),
                usual=odds in choice.usual and not (choice.aim or choice.objective),
            )
    if choice.call and not choice.objective:
        yield schemas.Choice(body={"action": "decline", "by": character.id, "call": choice.call.id})


def _pending(game: Game) -> schemas.Pending | None:
    pending = game.pending
    if pending is None:
        return None
    if isinstance(pending, Blow):
        return schemas.Pending(kind="dodge", who=pending.who, points=pending.damage)
    points = due(game[pending.who], pending)
    return schemas.Pending(kind="healing" if pending.healing else "damage", who=pending.who, points=points)


def _sheet(table: TableState, character: Character, masked: bool) -> schemas.Sheet:
    player = table.player_of(character)
    return schemas.Sheet(
        id=character.id,
        name=character.name,
        side=character.side.value,
        kind=table.roles[character.id].kind,
        player=player.name if player else None,
        stats={stat.value: points for stat, points in character.stats.items() if not masked},
        full_stats={stat.value: points for stat, points in character.full.items() if not masked},
        skills={stat.value: skill for stat, skill in character.skills.items()},
        items=[schemas.Item(name=item.name, fancy=item.fancy) for item in character.items],
        out=character.out,
        fled=character.now.fled,
        distracted=bool(character.now.skips),
        marks=list(character.now.labels),
        hidden=character.hidden,
    )
