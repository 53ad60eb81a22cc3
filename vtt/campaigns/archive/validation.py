"""Checks a parsed document against the rules. Any campaign that a GM can make must pass."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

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
from vtt.campaigns.models.cast import AGENT_PORTRAITS, FOE_PORTRAITS

NO_PORTRAIT = gettext_noop("There is no portrait “%(given)s”. There are: %(known)s.")
NO_BACKDROP = gettext_noop("There is no backdrop “%(given)s”. There are: %(known)s.")
NO_KIND = gettext_noop("There is no kind “%(given)s”. There are: %(known)s.")
NO_BEAR = gettext_noop("There is no bear “%(given)s”. There are: %(known)s.")


def check(document: format.Document) -> None:
    kinds, bears = [*KINDS, *(kind.id for kind in document.kinds)], [bear.id for bear in document.bears]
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
            _check_bear(bear)
    for scene in document.scenes:
        if scene.backdrop:
            with at(_("Scene “%(name)s”") % {"name": scene.title}):
                check_known(scene.backdrop, [name for name in BACKDROPS if name], NO_BACKDROP)
    for encounter in document.all_encounters():
        with at(_("Encounter “%(name)s”") % {"name": encounter.title}):
            _check_encounter(encounter, known_kinds, known_bears)
    with at(_("The table")):
        _check_crowd(sum(one.at_table for one in (*document.agents, *document.bears)))
        if sum(scene.current for scene in document.scenes) > 1:
            raise Refusal("two_scenes", "Only one scene can be the current one.")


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


def _check_encounter(encounter: format.Encounter, kinds: Mapping[str, Kind], bears: Collection[str]) -> None:
    _check_unique(encounter.bears)
    _check_unique(foes.seed for foes in encounter.foes if foes.seed)
    for id in encounter.bears:
        check_known(id, bears, NO_BEAR)
    for foes in encounter.foes:
        check_known(foes.kind, kinds, NO_KIND)
        if foes.weapon:
            sheet.new_bear("", kinds[foes.kind].name, kinds[foes.kind], items=[gear.item_called(foes.weapon)])
    _check_crowd(len(encounter.bears) + sum(foes.count for foes in encounter.foes))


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
