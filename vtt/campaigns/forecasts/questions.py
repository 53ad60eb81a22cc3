"""What a forecast is asked: which party, against which foes. `wait` is as in `ForecastQueue.answers`."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice

from django.db.models import QuerySet
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from rules.bears.effects import Counter, Story, When
from rules.bears.encounter import finish
from rules.bears.forecast.figures import Figures
from rules.bears.forecast.paths import Path, Scene, fresh, path_through
from rules.bears.forecast.playing import forecast
from rules.bears.forecast.proposals import Difficulty, Proposal, propose
from rules.bears.forecast.questions import Opposition, Question, Wings, arrivals, script_of, wings_of
from rules.bears.forecast.shortening import Shortening, shorten
from rules.bears.game import Game, Objective, Script
from rules.bears.gear import item_called
from rules.bears.sheet import Character, Readiness, Side, new_agent
from rules.bears.stats import Stat
from vtt.campaigns.forecasts import answers
from vtt.campaigns.models import Campaign, Encounter, Mission, PlannedTest
from vtt.campaigns.stored_game import StoredGame

LINE_UPS = ("bears__kind", "bears__items", "foes__kind")


class Preparation:
    """A campaign's rows as the rules know them. With `as_they_stand`, what has happened so far counts."""

    def __init__(self, campaign: Campaign, as_they_stand: bool = False) -> None:
        self.campaign, self.as_they_stand = campaign, as_they_stand
        self._effects = list(campaign.effects.select_related("scene", "test", "encounter", "counter"))
        tests = PlannedTest.objects.filter(during__campaign=campaign).select_related("during")
        self.script = Script(
            tuple(row.as_rules() for row in self._effects),
            tuple(Counter(row.key, row.title, row.size, row.secret) for row in campaign.counters.all()),
            tuple(Objective(row.as_call(row.key), row.during.key) for row in tests if row.during),
        )

    @property
    def homes(self) -> dict[str, str]:
        """The scene of each effect and encounter that is in one."""
        scenes: dict[str, int | None] = dict(self.campaign.encounters.values_list("key", "scene"))
        for row in self._effects:
            owner = row.test or row.encounter or row.counter or row
            scenes[row.key] = owner.scene_id
        return {key: str(scene) for key, scene in scenes.items() if scene}

    def under_way(self) -> Question:
        game = self._table
        script = script_of(game.encounter.planned if game.encounter else "", self.script)
        return Question(replace(game, script=script), wings=self._wings)

    def question(self, party: Sequence[Character], encounter: Encounter) -> Question:
        game = self._game(party)
        if self.as_they_stand:
            story = self._table.story
            game = replace(game, story=Story(story.fired, story.facts, story.counts, waiting=story.waiting))
        return Question(game, (self._opposition(encounter),), self._wings)

    def path(self, mission: Mission, party: Sequence[Character], named: Collection[str] = ()) -> Path:
        """From the first scene, whatever has happened."""
        rows = mission.scenes.filter(archived=False)
        scenes = [
            Scene(
                row.key,
                row.title,
                tuple(map(self._opposition, row.encounters.all())),
                tuple(
                    trigger
                    for effect, trigger in zip(self._effects, self.script.triggers, strict=True)
                    if trigger.when in (When.OPENS, When.CHOICE) and effect.scene_id in (None, row.pk)
                ),
                row.rest,
                row.condition,
            )
            for row in rows.prefetch_related(*(f"encounters__{one}" for one in LINE_UPS))
        ]
        return path_through(self._game(party), scenes, self.script, self._wings, named)

    @cached_property
    def _table(self) -> Game:
        return StoredGame.load(self.campaign).game

    def _game(self, party: Sequence[Character]) -> Game:
        """With the allies and bystanders who are at the table."""
        rows = self.campaign.cast.filter(at_table=True, kind__isnull=False).select_related("kind")
        others = [row.as_rules() for row in rows.exclude(side__in=("", Side.BEARS)).prefetch_related("items")]
        if not self.as_they_stand:
            return Game((*party, *map(fresh, others)), self.campaign.house_rules)
        table = self._table
        # What a fight under way has given them will have lapsed by the next.
        table = finish(table, None)[0] if table.encounter else table
        marks = {one.id: Readiness(modifiers=one.now.modifiers, skips=one.now.skips) for one in table.cast}
        cast = tuple(replace(one, now=marks.get(one.id, one.now)) for one in (*party, *others))
        return Game(cast, self.campaign.house_rules)

    def _opposition(self, encounter: Encounter) -> Opposition:
        fight = encounter.as_rules()
        return Opposition(
            fight.foes,
            fight.ambush,
            id=fight.id,
            title=encounter.title,
            late=fight.late,
            script=script_of(fight.id, self.script),
            condition=encounter.condition,
        )

    @cached_property
    def _wings(self) -> Wings:
        targets = arrivals(one.effect for one in self.script.triggers)
        rows = self.campaign.cast.filter(key__in=targets, kind__isnull=False).select_related("kind")
        named = [lurking(row.as_rules()) for row in rows.prefetch_related("items")]
        fights = self.campaign.encounters.filter(key__in={one.partition("/")[0] for one in targets})
        return wings_of(targets, named, [self._opposition(one) for one in fights.prefetch_related(*LINE_UPS)])


def lurking(one: Character) -> Character:
    """As they come on: unhurt, and hidden if their kind is."""
    return replace(fresh(one), hidden=bool(one.kind and one.kind.starts_hidden) and one.side is Side.BEARS)


def figures_for(campaign: Campaign, questions: Sequence[Question], wait: bool) -> list[Figures]:
    for question in questions:
        question.check()
    return answers.queue.answers(campaign.pk, [partial(forecast, one) for one in questions], wait)


def proposal_for(campaign: Campaign, question: Question, difficulty: Difficulty, wait: bool) -> Proposal:
    """Its rows of foes are to be replaced, the late ones too."""
    (fight,) = question.ahead
    named = replace(fight, bears=tuple(one for one in fight.bears if not one.part), late=())
    wings = {
        target: those for target, those in question.wings.items() if not target.startswith(f"{fight.id}/")
    }
    job = partial(propose, Question(question.game, (named,), wings), difficulty)
    return answers.queue.answers(campaign.pk, [job], wait)[0]


def shortening_for(campaign: Campaign, question: Question, wait: bool) -> Shortening:
    question.check()
    return answers.queue.answers(campaign.pk, [partial(shorten, question)], wait)[0]


def in_the_run(mission: Mission) -> QuerySet[Encounter]:
    return mission.encounters.filter(scene__archived=False).order_by(
        "scene__position", "scene__pk", "position", "pk"
    )


def made_up_to(size: int, agents: Sequence[Character]) -> list[Character]:
    """The first so many agents, and typical ones if there are too few."""
    party = list(agents[:size])
    sheets = _typical_sheets()
    for n, (name, stats, skilled, picks) in enumerate(islice(cycle(sheets), size - len(party))):
        lap = n // len(sheets) + 1
        party.append(
            new_agent(
                f"typical-{n}",
                name if lap == 1 else f"{name} {lap}",
                dict(zip(Stat, stats, strict=True)),
                {skilled: name},
                [item_called(pick) for pick in picks],
            )
        )
    return party


def _typical_sheets() -> list[tuple[str, tuple[int, ...], Stat, tuple[str, ...]]]:
    return [
        (_("Typical brawler"), (4, 3, 1, 2), Stat.POWER, ("sabre", "car")),
        (_("Typical talker"), (2, 3, 4, 1), Stat.CHARM, ("sunglasses", "car")),
        (_("Typical sharpshooter"), (3, 4, 2, 1), Stat.SPEED, ("sunglasses", "car")),
        (_("Typical scholar"), (3, 2, 1, 4), Stat.DBK, ("sabre", "computer")),
    ]
