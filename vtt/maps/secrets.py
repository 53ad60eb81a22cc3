"""Bears that the party can't see are hidden, so that the rules keep them as secret as any hidden bear."""

from dataclasses import replace

from rules.bears.actions import Action, Enter, Hide, Start
from rules.bears.game import Game
from rules.bears.sheet import Character as Sheet
from rules.bears.sheet import Side
from vtt.campaigns.models import Character
from vtt.maps.board import Board
from vtt.maps.models import Map, Token
from vtt.maps.placement import StandIns, token_for
from vtt.rooms.models import Room

DECIDING = (Enter, Hide, Start)  # the actions that `hide_the_unseen` has to see


def hide_the_unseen(
    board: Board, room: Room, game: Game, played: list[Action], stand_ins: StandIns
) -> tuple[Game, list[Action]]:
    """The game and actions with unseen bears hidden directly: a `Hide` would be logged for the players."""

    def as_seen(bear: Sheet) -> Sheet:
        row = Character.objects.get(campaign__room=room, key=bear.id)
        token = token_for(board, row.pk, row.key, stand_ins)
        if token is None:
            return bear
        hides = bool(bear.kind and bear.kind.starts_hidden)
        # A row of foes was marked as hidden before anybody knew where the party would stand.
        left_to_the_fog = token.hidden or (bear.id in stand_ins and board.map.fog != Map.Fog.OFF)
        on_purpose = bear.hidden and (hides or not left_to_the_fog)
        token.hidden = not on_purpose and not board.in_view([token])[0]
        token.save(update_fields=["hidden"])
        return replace(bear, hidden=on_purpose or token.hidden)

    if hidden_by_the_gm := [action.who for action in played if isinstance(action, Hide)]:
        on_any_map = Token.objects.filter(character__campaign__room=room, character__key__in=hidden_by_the_gm)
        for token in on_any_map.filter(hidden=True):
            token.hidden = False
            token.save(update_fields=["hidden"])
    if any(isinstance(action, Start) for action in played):
        for bear in _yet_to_be_met(board, room):
            game = game.having(as_seen(bear))
    return game, [
        Enter(as_seen(action.character))
        if isinstance(action, Enter) and action.character.side is not Side.AGENTS
        else action
        for action in played
    ]


def _yet_to_be_met(board: Board, room: Room) -> list[Sheet]:
    """Standing bears out of sight, which have done nothing and have not been revealed."""
    tokens = [token for token in board.tokens if token.character_id in board.figures]
    bears = [
        bear
        for token, seen in zip(tokens, board.in_view(tokens), strict=True)
        if not seen and (bear := board.figures[token.character_id].sheet).kind and bear.side is Side.BEARS
        if not (bear.hidden or bear.out or bear.now.moves or bear.kind.starts_hidden)
    ]
    if not bears:
        return []
    revealed = set(room.entries.filter(code="bears.revealed").values_list("args__name", flat=True))
    return [bear for bear in bears if bear.name not in revealed]
