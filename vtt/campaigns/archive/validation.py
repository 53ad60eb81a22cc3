"""Checks a parsed document against the rules. Any campaign that a GM can make must pass."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules import limits
from rules.bears import gear, sheet
from rules.bears.kinds import KINDS, PERSON, Kind
from rules.bears.stats import Points, Stat
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns.archive import format
from vtt.campaigns.backdrops import BACKDROPS
from vtt.campaigns.effect_checks import Sort, effect_faults, occasion_faults
from vtt.campaigns.models.cast import AGENT_PORTRAITS, FOE_PORTRAITS

NO_PORTRAIT = gettext_noop("There is no portrait “%(given)s”. There are: %(known)s.")
NO_BACKDROP = gettext_noop("There is no backdrop “%(given)s”. There are: %(known)s.")
NO_KIND = gettext_noop("There is no kind “%(given)s”. There are: %(known)s.")
NO_BEAR = gettext_noop("There is no bear “%(given)s”. There are: %(known)s.")
NO_ID = gettext_noop("Nothing has the id “%(given)s”. There are: %(known)s.")
NO_ENCOUNTER = gettext_noop("There is no encounter “%(given)s”. There are: %(known)s.")
WHOEVER_FITS = (Sort.ROLLER, Sort.AGENTS, Sort.FOES)
FACES = AGENT_PORTRAITS | FOE_PORTRAITS


def check(document: format.Document) -> None:
    kinds = [*KINDS, *(kind.id for kind in document.kinds)]
    non_players: list[format.NonPlayer] = [*document.bears, *document.people]
    bears = [one.id for one in non_players]
    with at(_("The kinds")):
        _check_unique(kinds)
    with at(_("The bears")):
        _check_unique(bears)
    own_kinds = {kind.id: Kind(kind.name, kind.stats, kind.holds_items) for kind in document.kinds}
    known_kinds, known_bears = {**KINDS, **own_kinds}, dict.fromkeys(bears)
    for kind in document.kinds:
        with at(_("Kind “%(name)s”") % {"name": kind.name}):
            check_known(kind.portrait, FOE_PORTRAITS, NO_PORTRAIT)
            sheet.check_bear_stats(kind.stats)
    for agent in document.agents:
        with at(_("Agent “%(name)s”") % {"name": agent.name}):
            _check_agent(agent)
    for bear in document.bears:
        with at(_("Bear “%(name)s”") % {"name": bear.name}):
            check_known(bear.kind, known_kinds, NO_KIND)
            check_known(bear.false_portrait, FACES, NO_PORTRAIT)
            _check_bear(bear)
    for person in document.people:
        with at(_("Person “%(name)s”") % {"name": person.name}):
            check_known(person.portrait, FACES, NO_PORTRAIT)
            check_known(person.false_portrait, FACES, NO_PORTRAIT)
            check_person(person.name, person.stats, person.skills, person.side)
            _check_load(person)
    for scene in document.scenes:
        if scene.backdrop:
            with at(_("Scene “%(name)s”") % {"name": scene.title}):
                check_known(scene.backdrop, [name for name in BACKDROPS if name], NO_BACKDROP)
    # As in the encounter's form, the party has to fit too. Version 1 didn't count it, and still opens.
    party = document.party_size if document.version > 1 else 0
    for encounter in document.all_encounters():
        with at(_("Encounter “%(name)s”") % {"name": encounter.title}):
            _check_encounter(encounter, known_kinds, known_bears, party)
    _check_story(document)
    with at(_("The missions")):
        _check_missions(document)
    with at(_("The table")):
        _check_crowd(sum(one.at_table for one in (*document.agents, *non_players)))
        if sum(scene.current for scene in document.scenes) > 1:
            raise Refusal("two_scenes", "Only one scene can be the current one.")


def _check_missions(document: format.Document) -> None:
    count = len(document.all_missions())
    parts: list[format.InAMission] = [
        *document.scenes,
        *document.encounters,
        *document.handouts,
        *document.counters,
    ]
    if (last := max((part.mission for part in parts), default=1)) > count:
        raise Refusal(
            "no_mission", "There is no mission %(given)s. The last is %(last)s.", given=last, last=count
        )
    if document.missions and document.briefing:
        raise Refusal(
            "two_briefings", "With a list of missions, each has its own briefing, and the campaign none."
        )
    if sum(one.current for one in document.missions) > 1:
        raise Refusal("two_missions", "Only one mission can be the current one.")


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put the place in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, "%(place)s: %(cause)s", place=place, cause=explain(refusal)) from refusal


def _check_agent(agent: format.Agent) -> None:
    check_known(agent.portrait, AGENT_PORTRAITS, NO_PORTRAIT)
    sheet.check_agent_stats(agent.stats)
    sheet.check_picks(_gear([item for item in agent.items if item.picked]))
    _check_load(agent)


def _check_bear(bear: format.Bear) -> None:
    # A GM can change a kind of their own after making bears of it, so those needn't fit it.
    if bear.kind in KINDS:
        sheet.new_bear("", bear.name, KINDS[bear.kind], bear.stats, bear.skills, _gear(bear.items))
    _check_load(bear)


def check_person(name: str, stats: Points, skills: Mapping[Stat, str], side: sheet.Side) -> None:
    if stats:
        sheet.new_bear("", name, PERSON, stats, skills)
    elif skills or side is not sheet.Side.NEITHER:
        raise Refusal(
            "no_stats",
            "Somebody with no stats is a bystander, with no skills. Give them a Power and a Speed.",
        )


def _check_load(one: format.Character) -> None:
    sheet.check_load(sheet.Character("", one.name, {}, {}, items=_gear(one.items)))


def _check_encounter(
    encounter: format.Encounter, kinds: Mapping[str, Kind], bears: Collection[str], party: int
) -> None:
    _check_unique(encounter.bears)
    _check_unique(foes.seed for foes in encounter.foes if foes.seed)
    for id in encounter.bears:
        check_known(id, bears, NO_BEAR)
    for foes in encounter.foes:
        check_known(foes.kind, kinds, NO_KIND)
        if foes.weapon:
            sheet.new_bear("", kinds[foes.kind].name, kinds[foes.kind], items=[gear.item_called(foes.weapon)])
    _check_crowd(party + len(encounter.bears) + sum(foes.count for foes in encounter.foes))


class _Ids:
    """All that an effect can name. Kinds aren't among them, and a row's id is only its encounter's."""

    def __init__(self, document: format.Document) -> None:
        groups: dict[Sort, Sequence[Any]] = {
            Sort.AGENT: document.agents,
            Sort.BEAR: document.bears,
            Sort.PERSON: document.people,
            Sort.SCENE: document.scenes,
            Sort.TEST: document.all_tests(),
            Sort.ENCOUNTER: document.all_encounters(),
            Sort.HANDOUT: document.all_handouts(),
            Sort.COUNTER: document.all_counters(),
        }
        named = [(part.id, sort) for sort, parts in groups.items() for part in parts if part.id]
        rows = [(one.id, row) for one in document.all_encounters() for row in one.foes if one.id and row.id]
        for id in (*(id for id, _sort in named), *(row.id for _id, row in rows)):
            if "/" in id or id in WHOEVER_FITS:
                raise Refusal(
                    "bad_id", "An id can't hold “/”, or be roller, agents or foes, as “%(id)s” does.", id=id
                )
        named += [(f"{id}/{row.id}", Sort.ROW) for id, row in rows]
        _check_unique(id for id, _sort in named)
        self.sorts = {sort.value: sort for sort in WHOEVER_FITS} | dict(named)
        self.counts = {f"{id}/{row.id}": row.count for id, row in rows}

    def sort_of(self, target: str) -> Sort | None:
        row, _slash, number = target.rpartition("/")
        if number in map(str, range(1, self.counts.get(row, 0) + 1)):
            return Sort.ONE_OF_A_ROW
        if target:
            check_known(target, self.sorts, NO_ID)
        return self.sorts.get(target)

    def check(self, effect: format.Consequence, owner: Sort) -> None:
        faults = effect_faults(effect.what, self.sort_of(effect.target), effect.amount, effect.words)
        if isinstance(effect, format.Effect):
            faults |= occasion_faults(effect.when, owner, effect.cue, self.sort_of(effect.foe), effect.what)
        for field, fault in faults.items():
            raise Refusal("bad_effect", "%(place)s: %(cause)s", place=field, cause=fault)


def _check_story(document: format.Document) -> None:
    fights = dict.fromkeys(one.id for one in document.all_encounters() if one.id)
    for test in document.all_tests():
        if test.during:
            with at(_("Test “%(name)s”") % {"name": test.reason}):
                check_known(test.during, fights, NO_ENCOUNTER)
    for counter in document.all_counters():
        with at(_("Counter “%(name)s”") % {"name": counter.title}):
            if counter.count > counter.size:
                raise Refusal("overfull", "Its count is more than its size.")
    listed = [one for one in _effects_by_place(document) if one[2]]
    if document.version == 1 and not listed:  # it had ids only for bears, and any would do
        return
    with at(_("The ids")):
        ids = _Ids(document)
    for place, owner, effects in listed:
        for number, effect in enumerate(effects, 1):
            with at(_("%(place)s, effect %(number)s") % {"place": place, "number": number}):
                ids.check(effect, owner)


def _effects_by_place(document: format.Document) -> Iterator[tuple[str, Sort, Sequence[format.Consequence]]]:
    yield _("For any scene"), Sort.CAMPAIGN, document.effects
    yield _("Waiting effects"), Sort.CAMPAIGN, document.waiting
    for scene in document.scenes:
        yield _("Scene “%(name)s”") % {"name": scene.title}, Sort.SCENE, scene.effects
    for test in document.all_tests():
        yield _("Test “%(name)s”") % {"name": test.reason}, Sort.TEST, test.effects
    for encounter in document.all_encounters():
        yield _("Encounter “%(name)s”") % {"name": encounter.title}, Sort.ENCOUNTER, encounter.effects
    for counter in document.all_counters():
        yield _("Counter “%(name)s”") % {"name": counter.title}, Sort.COUNTER, counter.effects


def _check_crowd(count: int) -> None:
    if count > limits.CAST_SIZE:
        raise Refusal(
            "crowded", "That is %(count)s characters, and %(most)s fit.", count=count, most=limits.CAST_SIZE
        )


def check_known(given: str, known: Collection[str], message: str) -> None:
    if given not in known:
        raise Refusal("unknown", message, given=given, known=", ".join(list(known)[:20]) or "–")


def _check_unique(ids: Iterable[str]) -> None:
    for id, count in Counter(ids).most_common(1):
        if count > 1:
            raise Refusal("twice", "The id “%(id)s” is used twice.", id=id)


def _gear(items: Sequence[format.Gear]) -> tuple[gear.Item, ...]:
    return tuple(gear.Item(item.name, item.fancy) for item in items)
