"""One way through a campaign's scenes, found by playing its story with every fight won and no test made."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from rules.bears import triggers
from rules.bears.actions import Cue, End, OpenScene
from rules.bears.effects import AGENTS, ALWAYS, Condition, Effect, Trigger, What, When
from rules.bears.forecast.playing import SEED, QuickDice
from rules.bears.forecast.questions import Opposition, Question, Wings, that_matter
from rules.bears.forecast.refereeing import begun, led_up_to, steps_from
from rules.bears.game import Game, Result, Script
from rules.bears.referee import act
from rules.bears.sheet import Character, Readiness
from rules.refusal import Refusal

REST = Trigger("", When.CUE, "", Effect(What.REST, AGENTS))


@dataclass(frozen=True, slots=True)
class Scene:
    id: str
    title: str
    fights: tuple[Opposition, ...] = ()
    triggers: tuple[Trigger, ...] = ()  # its openings and choices
    rest: bool = False
    condition: Condition = ALWAYS


@dataclass(frozen=True, slots=True)
class Path:
    run: Question
    alone: tuple[Question, ...]  # each fight, for a party that comes from the one before unhurt
    scenes: tuple[str, ...]  # titles
    choices: tuple[str, ...]
    forks: bool  # there are other ways


def fresh(character: Character) -> Character:
    return replace(character, stats=character.full, now=Readiness())


def path_through(
    game: Game, scenes: Sequence[Scene], script: Script, wings: Wings, named: Collection[str] = ()
) -> Path:
    """`named` are the words of choices to make in place of the first, and facts to take as remembered."""
    wanted = {one.casefold() for one in named}
    offered = {one.source.casefold() for at in scenes for one in at.triggers if one.when is When.CHOICE}
    fights = [fight for at in scenes for fight in at.fights]
    conditions = [one.condition for one in script.triggers] + [one.condition for one in scenes]
    conditions += [one.condition for one in fights]
    facts = {fact.casefold() for one in conditions for fact in (one.only_if, one.unless) if fact}
    if unknown := [one for one in named if one.casefold() not in offered | facts]:
        raise Refusal(
            "no_choice", "No choice or fact in this campaign is called “%(name)s”.", name=unknown[0]
        )
    game = game.in_story(facts=game.story.facts | (wanted - offered))
    walk = _Walk(game, script, wings, wanted)
    places, place = {one.id: place for place, one in enumerate(scenes)}, 0
    while place < len(scenes):
        scene, sent_here = scenes[place], walk.next_scene == scenes[place].id
        walk.next_scene = ""
        if scene.id not in walk.seen and (sent_here or scene.condition.holds(walk.game.story.facts)):
            walk.through(scene)
        # Never twice to one scene, so that a story that goes round in a circle ends.
        place = place + 1 if walk.next_scene in walk.seen else places.get(walk.next_scene, place + 1)
    run = Question(game, tuple(one.ahead[0] for one in walk.alone), wings)
    forks = (
        bool(walk.choices) or len(walk.seen) < len(scenes) or any(one.condition != ALWAYS for one in fights)
    )
    forks |= any(one.condition != ALWAYS for one in scenes)
    return Path(run, tuple(walk.alone), tuple(walk.seen.values()), tuple(walk.choices), forks)


class _Walk:
    def __init__(self, game: Game, script: Script, wings: Wings, wanted: Collection[str]) -> None:
        self.game = self.after_the_last_fight = game
        self.script, self.wings, self.wanted = script, wings, wanted
        self.dice = QuickDice(SEED)
        self.seen: dict[str, str] = {}
        self.choices: list[str] = []
        self.alone: list[Question] = []
        self.before: list[Trigger] = []
        self.rested = False
        self.next_scene = ""

    def through(self, scene: Scene) -> None:
        self.seen[scene.id] = scene.title
        self._set_off(triggers.open_scene(self._in(scene), OpenScene(scene.id))[0])
        if scene.rest:
            self.rested = True
            self.before += [REST] if self.before else []
        if _is_about_its_fights(scene):
            self._choose(scene)
        for fight in scene.fights:
            story = self.game.story
            if fight.foes and fight.condition.holds(story.facts) and fight.id not in story.skipped:
                self._win(fight)
        self._choose(scene)

    def _in(self, scene: Scene) -> Game:
        counted = (one for one in self.script.triggers if one.when is When.FULL)
        return replace(self.game, script=Script((*scene.triggers, *counted), self.script.counters))

    def _choose(self, scene: Scene) -> None:
        game = self._in(scene)
        if offered := [one.source for one in triggers.open_choices(game)]:
            words = next((one for one in offered if one.casefold() in self.wanted), offered[0])
            self.choices.append(words)
            self._set_off(triggers.cue(game, Cue(words))[0])

    def _set_off(self, game: Game) -> None:
        self.before += [one for one in that_matter(game.story.due) if one.effect.what is not What.SCENE]
        self._play(game)

    def _win(self, fight: Opposition) -> None:
        ahead = replace(fight, before=tuple(self.before), after_rest=self.rested)
        self.alone.append(Question(self.after_the_last_fight, (ahead,), self.wings))
        self.before, self.rested = [], False
        self.game = replace(self.game, cast=tuple(map(fresh, self.game.cast)))
        game = begun(led_up_to(self.game, fight), fight, self.dice)
        self._play(act(game, End(Result.WON), self.dice)[0] if game.encounter else game)
        game = led_up_to(self.game, fight)
        cast = tuple(replace(one, stats=one.full) for one in game.cast)
        self.game = self.after_the_last_fight = replace(game, cast=cast, script=Script())

    def _play(self, game: Game) -> None:
        for after in steps_from(game, self.wings, self.dice):
            self.game = after
            if (effect := triggers.due_effect(after)) and effect.what is What.SCENE:
                self.next_scene = effect.target


def _is_about_its_fights(scene: Scene) -> bool:
    """Then the scene's choice comes before them."""
    targets = {name for one in scene.fights for name in (one.id, *(bear.id for bear in one.bears))}
    conditions = [one.condition for one in scene.fights]
    conditions += [one.condition for fight in scene.fights for one in fight.script.triggers]
    facts = {fact.casefold() for one in conditions for fact in (one.only_if, one.unless) if fact}
    return any(
        one.effect.words.casefold() in facts
        if one.effect.what is What.REMEMBER
        else one.effect.target.partition("/")[0] in targets
        for one in scene.triggers
        if one.when is When.CHOICE
    )
