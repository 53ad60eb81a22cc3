"""From a document to a new campaign, or to more of one that exists."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Model

from rules.bears.effects import Effect, Story, What, When
from rules.bears.sheet import Modifier, Readiness
from vtt.accounts.models import Person
from vtt.campaigns import models
from vtt.campaigns.archive import format
from vtt.campaigns.archive.format import renamed
from vtt.campaigns.archive.sections import Imported, Writer
from vtt.campaigns.models.ordering import next_position
from vtt.campaigns.stored_game import StoredGame
from vtt.rooms.models import new_key

Row = TypeVar("Row", bound=Model)
AnyPart = TypeVar("AnyPart", bound=format.Part)
EncounterBear = models.Encounter.bears.through


@transaction.atomic
def adopt(
    document: format.Document,
    gm: Person | None,
    pictures: Mapping[str, str] | None = None,
    sections: Iterable[Writer] = (),
) -> models.Campaign:
    """`document` must be legal. `pictures` maps a picture's name in it to its stored name, if they differ."""
    campaign = models.Campaign.objects.create(**columns_of(document, models.Campaign))
    campaign.gms.add(*filter(None, [gm]))
    importer = Importer(campaign, pictures or {})
    missions = importer.add_missions(document.all_missions(), first=campaign.play.mission)
    importer.fill(document, missions, sections)
    importer.resume(document, missions)
    return campaign


class Importer:
    """Saves each model's rows together: the database is locked meanwhile, and a roster can be long."""

    def __init__(self, campaign: models.Campaign, pictures: Mapping[str, str]) -> None:
        self.campaign = campaign
        self.pictures = pictures
        self.kinds = {kind.name: kind for kind in models.Kind.objects.filter(campaign=None)}
        self.bears: dict[str, models.Character] = {}
        self.rows: dict[type[Model], list[Model]] = defaultdict(list)
        self.missions: list[models.Mission] = []
        planned = (
            campaign.scenes,
            campaign.encounters,
            campaign.handouts,
            campaign.counters,
            campaign.effects,
        )
        self.positions = count(max(next_position(rows.all()) for rows in planned))
        self.keys: dict[str, str] = {}  # by id, and a row of foes by its path
        self.encounters: dict[str, models.Encounter] = {}
        self.objectives: list[tuple[models.PlannedTest, str]] = []
        self.effects: list[tuple[format.Effect, dict[str, Model]]] = []
        self.added: list[tuple[format.Part, Any]] = []

    def add_missions(
        self, parts: Iterable[format.Mission], first: models.Mission | None = None
    ) -> list[models.Mission]:
        """`first` is a row to use for the first of them."""
        missions = [
            models.Mission(campaign=self.campaign, **columns_of(part, models.Mission)) for part in parts
        ]
        if first:
            missions[0].pk = first.pk
        for mission in missions:
            mission.save()
        return missions

    def fill(
        self, document: format.Document, missions: list[models.Mission], sections: Iterable[Writer]
    ) -> None:
        """Nobody is put on the table here. Kinds, agents and armoury that the campaign has aren't doubled."""
        self.missions = missions
        own = {(row.name, repr(row.as_rules()), row.portrait): row for row in self.campaign.kinds.all()}
        for kind in document.kinds:
            new = models.Kind(campaign=self.campaign, **columns_of(kind, models.Kind))
            self.kinds[kind.id] = own.get((new.name, repr(new.as_rules()), new.portrait)) or self._add(
                models.Kind, kind, campaign=self.campaign, photo=self._stored(kind.photo)
            )
        known = {row.name: row for row in self.campaign.cast.filter(kind=None)}
        agents = [known.get(agent.name) or self._character(agent, None) for agent in document.agents]
        self.keys |= {part.id: row.key for part, row in zip(document.agents, agents, strict=True) if part.id}
        for bear in document.bears:
            self.bears[bear.id] = self._character(bear, self.kinds[bear.kind])
        of_people = models.Kind.of_people()
        for person in document.people:
            self.bears[person.id] = self._character(person, of_people)
        scenes = []
        for scene in document.scenes:
            row = self._planned(models.Scene, scene, picture=self._stored(scene.picture))
            scenes.append(row)
            self._contents(row, scene, scene.loot)
            for test in scene.tests:
                added = self._add(models.PlannedTest, test, scene=row)
                self.objectives.append((added, test.during))
                self.effects += [(effect, {"test": added}) for effect in test.effects]
        stocked = set(self.campaign.stock.filter(scene=None).values_list("name", "fancy"))
        self._contents(
            None, document, [one for one in document.armoury if (one.name, one.fancy) not in stocked]
        )
        self._link()
        # In the order of each model's first row, so that whatever a foreign key points to is saved first.
        for model, rows in self.rows.items():
            model._default_manager.bulk_create(rows)
        cast = {
            "agent": [row.pk for row in agents],
            "bear": [self.bears[one.id].pk for one in document.bears],
            "person": [self.bears[one.id].pk for one in document.people],
        }
        for write in sections:
            write(Imported(scenes, cast))

    def have_the_cast_arrive(self, document: format.Document) -> None:
        """For a mission yet to begin: whoever the document has on the table comes on with its scene."""
        scenes = [
            (part, row) for part, row in self.added if isinstance(part, format.Scene) and not part.archived
        ]
        opening = next((row for part, row in scenes if part.current), scenes[0][1] if scenes else None)
        models.Effect.objects.bulk_create(
            models.Effect(
                campaign=self.campaign, scene=opening, when=When.OPENS, what=What.ARRIVE, target=row.key
            )
            for part, row in self.added
            if opening
            and isinstance(part, format.NonPlayer)
            and part.at_table
            and not getattr(part, "extra", False)
        )

    def resume(self, document: format.Document, missions: list[models.Mission]) -> None:
        """Put the table and the story where they were."""
        play = self.campaign.play
        current = (row for part, row in zip(document.all_missions(), missions, strict=True) if part.current)
        play.scene = next(
            (row for part, row in self.added if isinstance(part, format.Scene) and part.current), None
        )
        play.mission = play.scene.mission if play.scene else next(current, missions[0])
        play.save()
        present = [row.pk for part, row in self.added if isinstance(part, format.Character) and part.at_table]
        models.Character.objects.filter(pk__in=present).update(at_table=True)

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
            models.Character,
            part,
            campaign=self.campaign,
            kind=kind,
            photo=self._stored(part.photo),
            at_table=False,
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
        if isinstance(part, format.InAMission):
            scene = given.get("scene")
            given["mission"] = scene.mission if scene else self.missions[part.mission - 1]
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
