"""From a document to a new campaign of a GM's own."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Model

from rules.bears.effects import Effect, Story, When
from rules.bears.sheet import Modifier, Readiness
from vtt.accounts.models import Person
from vtt.campaigns import models
from vtt.campaigns.archive import format
from vtt.campaigns.archive.format import renamed
from vtt.campaigns.archive.sections import Writer
from vtt.campaigns.stored_game import StoredGame
from vtt.rooms.models import new_key

Row = TypeVar("Row", bound=Model)
AnyPart = TypeVar("AnyPart", bound=format.Part)
EncounterBear = models.Encounter.bears.through


@transaction.atomic
def adopt(
    document: format.Document,
    gm: Person,
    pictures: Mapping[str, str] | None = None,
    sections: Iterable[Writer] = (),
) -> models.Campaign:
    """`document` must be legal. `pictures` maps a picture's name in it to its stored name, if they differ."""
    campaign = models.Campaign.objects.create(**columns_of(document, models.Campaign))
    campaign.gms.add(gm)
    _Importer(campaign, pictures or {}).fill(document)
    for write in sections:
        write(campaign)
    return campaign


class _Importer:
    """Saves each model's rows together: the database is locked meanwhile, and a roster can be long."""

    def __init__(self, campaign: models.Campaign, pictures: Mapping[str, str]) -> None:
        self.campaign = campaign
        self.pictures = pictures
        self.kinds = {kind.name: kind for kind in models.Kind.objects.filter(campaign=None)}
        self.bears: dict[str, models.Character] = {}
        self.rows: dict[type[Model], list[Model]] = defaultdict(list)
        self.positions = count(1)
        self.keys: dict[str, str] = {}  # by id, and a row of foes by its path
        self.encounters: dict[str, models.Encounter] = {}
        self.objectives: list[tuple[models.PlannedTest, str]] = []
        self.effects: list[tuple[format.Effect, dict[str, Model]]] = []
        self.added: list[tuple[format.Part, Any]] = []

    def fill(self, document: format.Document) -> None:
        for kind in document.kinds:
            self.kinds[kind.id] = self._add(
                models.Kind, kind, campaign=self.campaign, photo=self._stored(kind.photo)
            )
        for agent in document.agents:
            self._character(agent, None)
        for bear in document.bears:
            self.bears[bear.id] = self._character(bear, self.kinds[bear.kind])
        of_people = models.Kind.of_people()
        for person in document.people:
            self.bears[person.id] = self._character(person, of_people)
        for scene in document.scenes:
            row = self._planned(models.Scene, scene, picture=self._stored(scene.picture))
            self._contents(row, scene, scene.loot)
            for test in scene.tests:
                added = self._add(models.PlannedTest, test, scene=row)
                self.objectives.append((added, test.during))
                self.effects += [(effect, {"test": added}) for effect in test.effects]
            if scene.current:
                self.campaign.play.scene = row
        self._contents(None, document, document.armoury)
        self._link()
        # In the order of each model's first row, so that whatever a foreign key points to is saved first.
        for model, rows in self.rows.items():
            model._default_manager.bulk_create(rows)
        self.campaign.play.save()
        self._resume(document)

    def _resume(self, document: format.Document) -> None:
        """Put the story where it was."""

        def keyed(shape: type[AnyPart]) -> list[tuple[str, AnyPart]]:
            return [(row.key, part) for part, row in self.added if isinstance(part, shape)]

        story = Story(
            fired=frozenset(key for key, effect in keyed(format.Effect) if effect.fired),
            facts=frozenset(fact.casefold() for fact in document.facts),
            counts={key: counter.count for key, counter in keyed(format.Counter) if counter.count},
            skipped=frozenset(key for key, encounter in keyed(format.Encounter) if encounter.skipped),
            waiting=tuple(map(self._waiting, document.waiting)),
        )
        now = {
            key: Readiness(
                modifiers=tuple(Modifier(one.amount, one.lasts, one.words) for one in part.modifiers),
                labels=tuple(part.marks),
            )
            for key, part in keyed(format.Character)
            if part.modifiers or part.marks
        }
        if now or story != Story():
            stored = StoredGame.load(self.campaign)
            cast = tuple(replace(one, now=now.get(one.id, one.now)) for one in stored.game.cast)
            stored.save(replace(stored.game, cast=cast, story=story))

    def _waiting(self, part: format.Consequence) -> Effect:
        columns = columns_of(part, models.Effect) | {"target": renamed(part.target, self.keys)}
        return models.Effect(when=When.CUE, **columns).as_rules().effect

    def _link(self) -> None:
        """What names other parts by id comes last, when every part has its key."""
        for test, during in self.objectives:
            test.during = self.encounters.get(during)
        self.rows[models.PlannedTest] = self.rows.pop(models.PlannedTest, [])
        for effect, owner in self.effects:
            named = {"target": renamed(effect.target, self.keys), "foe": renamed(effect.foe, self.keys)}
            self._planned(models.Effect, effect, **owner, **named)

    def _character(self, part: format.Character, kind: models.Kind | None) -> models.Character:
        row = self._add(
            models.Character, part, campaign=self.campaign, kind=kind, photo=self._stored(part.photo)
        )
        for item in part.items:
            self._add(models.Item, item, owner=row)
        return row

    def _contents(
        self, scene: models.Scene | None, part: format.Scene | format.Document, stock: list[format.Stock]
    ) -> None:
        for item in stock:
            self._add(models.Stock, item, campaign=self.campaign, scene=scene)
        for encounter in part.encounters:
            row = self._planned(models.Encounter, encounter, scene=scene)
            self.rows[EncounterBear] += [
                EncounterBear(encounter=row, character=self.bears[id]) for id in encounter.bears
            ]
            for foes in encounter.foes:
                key = foes.seed or new_key()
                added = self._add(models.Foes, foes, encounter=row, kind=self.kinds[foes.kind], key=key)
                self.keys[f"{encounter.id}/{foes.id}"] = added.path
            self.encounters |= {encounter.id: row} if encounter.id else {}
            self.effects += [(effect, {"encounter": row}) for effect in encounter.effects]
        for counter in part.counters:
            counted = self._planned(models.Counter, counter, scene=scene)
            self.effects += [(effect, {"counter": counted}) for effect in counter.effects]
        self.effects += [(effect, {"scene": scene} if scene else {}) for effect in part.effects]
        for handout in part.handouts:
            self._planned(models.Handout, handout, scene=scene, picture=self._stored(handout.picture))

    def _stored(self, picture: str) -> str:
        return self.pictures.get(picture, picture)

    def _planned(self, model: type[Row], part: format.Part, **given: Any) -> Row:
        return self._add(model, part, campaign=self.campaign, position=next(self.positions), **given)

    def _add(self, model: type[Row], part: format.Part, **given: Any) -> Row:
        row = model(**columns_of(part, model) | given)
        self.rows[model].append(row)
        self.added.append((part, row))
        if model not in (models.Kind, models.Foes) and (id := getattr(part, "id", "")):
            self.keys[id] = row.key  # type: ignore[attr-defined]
        return row


def columns_of(part: format.Part, model: type[Model]) -> dict[str, Any]:
    """The part's values for the model's plain columns. Each stat and each skill has a column of its own."""
    names = {one.name for one in model._meta.concrete_fields if not (one.is_relation or one.primary_key)}
    values = part.model_dump(mode="json", include={*names, "stats", "skills"})
    stats, skills = values.pop("stats", {}), values.pop("skills", {})
    return {**values, **stats, **{f"{stat}_skill": skill for stat, skill in skills.items()}}
