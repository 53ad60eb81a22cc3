"""Between the referee's `Game` and a quick `Fight`, which knows only when the referee is needed again."""

from dataclasses import replace
from functools import partial
from math import inf

from rules.bears.effects import Story, When
from rules.bears.forecast.conditions import Condition, Conditions, Remembered
from rules.bears.forecast.fights import Fight, Team
from rules.bears.game import Encounter, Game, Share
from rules.bears.sheet import Character, Side
from rules.bears.triggers import brought_up_to_date


class Handover:
    def __init__(self, known: Conditions) -> None:
        self._known = known
        self._alarms: dict[object, Remembered[Condition, bool]] = {}
        self._characters: dict[object, Character] = {}
        # By `id()`, which is safe since `_characters` keeps each of them alive.
        self._conditions: dict[int, Condition] = {}

    def to_fight(self, game: Game) -> Fight:
        agents, bears = self._team(game, Side.AGENTS), self._team(game, Side.BEARS)
        if (encounter := game.encounter) is None:
            return Fight(agents, bears)
        rounds = (
            one.round
            for one in game.script.triggers
            if one.when is When.ROUND and one.source == encounter.planned and one.id not in game.story.fired
        )
        ambush, halfway = encounter.first is Side.BEARS, encounter.side is not encounter.first
        drunk = not game.rules.ruthless
        return Fight(agents, bears, drunk, ambush, encounter.round, halfway, min(rounds, default=inf))

    def to_game(self, game: Game, fight: Fight) -> Game:
        """`game` is the one that the fight was made from."""
        teams = fight.agents, fight.bears
        now = {
            id: (condition, grudge)
            for one in teams
            for id, condition, grudge in zip(one.ids, one.conditions, one.grudges, strict=True)
        }
        cast = tuple(self._character(one, *now[one.id]) if one.id in now else one for one in game.cast)
        if encounter := game.encounter:
            acted = frozenset(team.ids[place] for team in teams for place in team.acted)
            if fight.round == encounter.round:
                acted |= encounter.acted
            side = encounter.first.other if fight.halfway else encounter.first
            encounter = Encounter(encounter.first, side, fight.round, acted, planned=encounter.planned)
        return replace(game, cast=cast, encounter=encounter)

    def spread(self, game: Game) -> Game:
        cast = {one.id: one for one in game.cast}
        for share in (game.pending, *game.queued):
            if isinstance(share, Share) and (who := cast.get(share.who)):
                after = self._condition(who).shares[share.points, share.healing]
                cast[who.id] = self._character(who, after, who.now.grudge)
        return replace(game, cast=tuple(cast.values()), pending=None, queued=())

    def _condition(self, character: Character) -> Condition:
        return self._conditions.get(id(character)) or self._known.of(character)

    def _team(self, game: Game, side: Side) -> Team:
        members = game.side(side)
        conditions = [self._condition(one) for one in members]
        team = Team([one.id for one in members], conditions, [one.now.grudge for one in members])
        if encounter := game.encounter:
            team.acted = [place for place, id in enumerate(team.ids) if id in encounter.acted]
            team.dazed = any(one.now.skips and one.active for one in members)
            if game.script.triggers:
                team.alarms = [self._alarm(game, encounter.planned, one) for one in members]
        return team

    def _alarm(self, game: Game, fight: str, who: Character) -> Remembered[Condition, bool]:
        key = fight, game.story.fired, who.id, who.part
        if key not in self._alarms:
            self._alarms[key] = Remembered(partial(_sets_off, game, fight, who))
        return self._alarms[key]

    def _character(self, who: Character, condition: Condition, grudge: str) -> Character:
        """A condition leaves out who it is, a grudge, and turns to lose."""
        key = who.id, who.part, condition, grudge, who.now.skips
        if (found := self._characters.get(key)) is None:
            now = replace(condition.character.now, grudge=grudge, skips=who.now.skips)
            found = self._characters[key] = replace(condition.character, id=who.id, part=who.part, now=now)
            self._conditions[id(found)] = condition
        return found


def _sets_off(game: Game, fight: str, who: Character, condition: Condition) -> bool:
    """The referee is shown this character alone, before any round has begun."""
    alone = Game(
        (replace(condition.character, id=who.id, part=who.part),),
        encounter=Encounter(Side.AGENTS, Side.AGENTS, round=0, planned=fight),
        story=Story(fired=game.story.fired),
        script=game.script,
    )
    return brought_up_to_date(alone).story.fired != game.story.fired
