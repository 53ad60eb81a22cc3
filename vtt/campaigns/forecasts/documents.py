"""The questions that a campaign's document asks of the forecast. Needs no database."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from rules.bears import kinds, sheet
from rules.bears.effects import Condition, Counter, Trigger, When
from rules.bears.forecast.paths import Path, Scene, path_through
from rules.bears.forecast.questions import Opposition, Question, arrivals, script_of, wings_of
from rules.bears.game import Call, Game, HouseRules, Objective, Script
from vtt.campaigns import models
from vtt.campaigns.archive import format
from vtt.campaigns.archive.importer import columns_of
from vtt.campaigns.forecasts.questions import lurking, made_up_to

Owner = format.Scene | format.Test | format.Encounter | format.Counter  # of effects


class Outline:
    """A document as the rules know it. Its ids stand in for the keys of rows."""

    def __init__(self, document: format.Document, size: int | None = None) -> None:
        self._document = document
        self._kinds = {name: models.Kind(name=name) for name in kinds.KINDS}
        for kind in document.kinds:
            self._kinds[kind.id] = models.Kind(campaign_id=0, **columns_of(kind, models.Kind))
        self._named = {one.id: _non_player(one, self._kinds[one.kind].as_rules()) for one in document.bears}
        self._named |= {one.id: _non_player(one, kinds.PERSON) for one in document.people}
        agents = [_character(one.id or f"/agent-{n}", one, None) for n, one in enumerate(document.agents)]
        self.party = made_up_to(size or document.party_size, agents)
        present = [self._named[one.id] for one in _non_players(document) if one.at_table]
        self.game = Game(
            (*self.party, *(one for one in present if one.side is not sheet.Side.BEARS)),
            HouseRules(document.equal_succeeds, document.bonuses_stack, document.heckling, document.ruthless),
        )
        self.script = _script(document)
        self.fights = [self._opposition(one) for one in document.all_encounters()]
        targets = arrivals(one.effect for one in self.script.triggers)
        self.wings = wings_of(targets, list(self._named.values()), self.fights)

    @property
    def homes(self) -> dict[str, str]:
        """The scene of each effect and encounter that is in one."""
        homes: dict[str, str] = {}
        for scene in self._document.scenes:
            owners: list[Owner] = [scene, *scene.tests, *scene.encounters, *scene.counters]
            for owner in owners:
                ids = [_id(owner), *(one.id for one in _triggers(owner.effects, _id(owner)))]
                homes |= dict.fromkeys(ids, _id(scene))
        return homes

    def question(self, fight: Opposition) -> Question:
        return Question(self.game, (fight,), self.wings)

    def path(self, named: Collection[str] = ()) -> Path:
        fights = {one.id: one for one in self.fights}
        everywhere = _triggers(self._document.effects, "")
        scenes = [
            Scene(
                _id(scene),
                scene.title,
                tuple(fights[_id(one)] for one in scene.encounters),
                (*_triggers(scene.effects, _id(scene)), *everywhere),
                scene.rest,
                _condition(scene),
            )
            for scene in self._document.scenes
            if not scene.archived
        ]
        return path_through(self.game, scenes, self.script, self.wings, named)

    def _opposition(self, encounter: format.Encounter) -> Opposition:
        id = _id(encounter)
        named = (one for one in self._named.values() if one.id in encounter.bears and one.full)
        bears, late = [_lined_up(one) for one in named], list[sheet.Character]()
        for place, foes in enumerate(encounter.foes):
            row = models.Foes(
                encounter=models.Encounter(key=id),
                key=foes.id or f"#{place}",
                kind=self._kinds[foes.kind],
                **columns_of(foes, models.Foes),
            )
            made = zip(row.bears(), row.parts, strict=True)
            (late if foes.late else bears).extend(replace(bear, id=part, part=part) for bear, part in made)
        return Opposition(
            tuple(bears),
            encounter.ambush,
            id=id,
            title=encounter.title,
            late=tuple(late),
            script=script_of(id, self.script),
            condition=_condition(encounter),
        )


def opposition_of(document: format.Document, encounter: format.Encounter) -> Opposition:
    return next(one for one in Outline(document).fights if one.id == _id(encounter))


def _script(document: format.Document) -> Script:
    tests = [test for scene in document.scenes for test in scene.tests]
    counters = [*(one for scene in document.scenes for one in scene.counters), *document.counters]
    owners: list[Owner] = [*document.scenes, *tests, *document.all_encounters(), *counters]
    owned = (trigger for owner in owners for trigger in _triggers(owner.effects, _id(owner)))
    return Script(
        (*owned, *_triggers(document.effects, "")),
        tuple(Counter(_id(one), one.title, one.size, one.secret) for one in counters),
        tuple(
            Objective(Call(_id(one), (), one.stat, one.reason, planned=_id(one)), one.during)
            for one in tests
            if one.during
        ),
    )


def _triggers(effects: Sequence[format.Effect], owner: str) -> tuple[Trigger, ...]:
    rows = (
        models.Effect(key=f"{owner}#{n}", **columns_of(one, models.Effect)) for n, one in enumerate(effects)
    )
    made = (row.as_rules() for row in rows)
    return tuple(one if one.when in (When.CUE, When.CHOICE) else replace(one, source=owner) for one in made)


def _id(part: Owner) -> str:
    """A part needs an id only if something names it, and two that have none may be alike."""
    return part.id or f"#{id(part)}"


def _condition(part: format.Conditional) -> Condition:
    return Condition(part.only_if, part.unless)


def _non_players(document: format.Document) -> Iterator[format.NonPlayer]:
    yield from document.bears
    yield from document.people


def _non_player(part: format.NonPlayer, kind: kinds.Kind) -> sheet.Character:
    character = _character(part.id, part, kind)
    side = part.side if any(character.full.values()) else sheet.Side.NEITHER
    disguised = bool(part.false_name) and not part.unmasked
    return lurking(replace(character, allegiance=side or None, disguised=disguised))


def _lined_up(one: sheet.Character) -> sheet.Character:
    """As in `Encounter.line_up`, there are no bystanders."""
    return one if one.side is sheet.Side.AGENTS else lurking(replace(one, allegiance=None))


def _character(id: str, part: format.Character, kind: kinds.Kind | None) -> sheet.Character:
    full = sheet.full_stats(kind, part.stats)
    items = tuple(models.Item(**item.model_dump()).as_rules() for item in part.items)
    return sheet.Character(id, part.name, full, full, kind, part.skills, items)
