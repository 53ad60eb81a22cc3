"""A campaign's effects as sentences for its GM. They have true names in them: never show one to a player."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.bears.effects import What, When
from rules.refusal import Refusal
from rules.wording.bears import signed
from rules.wording.effects import modifier_terms
from vtt.campaigns.effect_checks import WOUNDS, Sort
from vtt.campaigns.models import (
    Campaign,
    Character,
    Counter,
    Effect,
    Encounter,
    Handout,
    Mission,
    PlannedTest,
    Scene,
)
from vtt.campaigns.models.cast import IS_PERSON
from vtt.campaigns.models.plot import Conditional

WHENS = {
    When.OPENS: _("“%(owner)s” opens"),
    When.CUE: _("You press “%(cue)s”"),
    When.CHOICE: _("The party chooses “%(cue)s”"),
    When.SUCCESS: _("“%(owner)s” succeeds"),
    When.FAILURE: _("“%(owner)s” fails"),
    When.FULL: _("“%(owner)s” is full"),
    When.ROUND: _("Round %(round)s of “%(owner)s” begins"),
    When.HALF: _("%(foe)s is down to half in “%(owner)s”"),
    When.OUT: _("%(foe)s is out in “%(owner)s”"),
    When.WON: _("“%(owner)s” is won"),
    When.LOST: _("“%(owner)s” is lost"),
}
THENS = {
    What.MODIFIER: _("%(target)s gets %(terms)s"),
    What.DAMAGE: _("%(target)s takes %(damage)s"),
    What.GET_UP: _("%(target)s gets up, if down"),
    What.REST: _("%(target)s is fully restored"),
    What.GAIN_ITEM: _("%(target)s gains “%(words)s”"),
    What.LOSE_ITEM: _("%(target)s loses %(item)s"),
    What.MARK: _("%(target)s is marked “%(words)s”"),
    What.LOSE_TURN: _("%(target)s loses a turn"),
    What.ARRIVE: _("%(target)s arrives"),
    What.FLEE: _("%(target)s flees, or never comes"),
    What.REVEAL: _("%(target)s comes out of hiding"),
    What.UNMASK: _("%(target)s is unmasked"),
    What.JOIN_AGENTS: _("%(target)s joins the agents"),
    What.JOIN_BEARS: _("%(target)s turns on the agents"),
    What.STAND_ASIDE: _("%(target)s stands aside"),
    What.WIN: _("The fight is won"),
    What.LOSE: _("The fight is lost"),
    What.AMBUSH: _("“%(name)s” will be an ambush"),
    What.NO_AMBUSH: _("“%(name)s” won't be an ambush"),
    What.SKIP: _("“%(name)s” is skipped"),
    What.TEST_MODIFIER: _("“%(name)s” will be at %(amount)s"),
    What.TELL: _("Tell: “%(words)s”"),
    What.HANDOUT: _("Show the handout “%(name)s”"),
    What.COUNT: _("“%(name)s” moves by %(amount)s"),
    What.REMEMBER: _("Remember “%(words)s”"),
    What.SCENE: _("Go to the scene “%(name)s”"),
}
WHOEVER_FITS = {
    Sort.ROLLER: _("Whoever rolled, or else any one agent"),
    Sort.AGENTS: _("Every agent"),
    Sort.FOES: _("Every foe at the table"),
}
GONE = _("(deleted)")


@dataclass(frozen=True)
class Named:
    """Something that an effect can name or belong to."""

    key: str  # or path
    sort: Sort
    name: str
    pk: int | None = None
    scene_id: int | None = None
    offered: bool = True  # in a list to choose from


NO_OWNER = Named("", Sort.CAMPAIGN, "")


class Sentence(NamedTuple):
    when: str
    then: str  # after its condition, if it has one
    broken: bool  # it names something that has been deleted, and so does nothing

    @property
    def short(self) -> str:
        return Truncator(self.then).chars(limits.LINE_LENGTH)


class Names:
    """All that the effects of one campaign can name, read in a fixed number of queries.

    A `mission` leaves out the others' parts. `needed_by` leaves out the parts that those effects don't name.
    """

    def __init__(
        self, campaign_id: int, mission: Mission | None = None, needed_by: Collection[Effect] | None = None
    ) -> None:
        self.by_key = {one.key: one for one in _named_in(campaign_id, mission, needed_by)}
        self._by_pk = {(one.sort, one.pk): one for one in self.by_key.values()}

    def sort_of(self, key: str) -> Sort | None:
        return self.by_key[key].sort if key in self.by_key else None

    def owner_of(self, effect: Effect) -> Named:
        for sort in (Sort.TEST, Sort.ENCOUNTER, Sort.COUNTER, Sort.SCENE):
            if pk := getattr(effect, f"{sort}_id"):
                return self._by_pk.get((sort, pk)) or Named("", sort, str(GONE))
        return NO_OWNER

    def is_broken(self, effect: Effect) -> bool:
        return any(key and key not in self.by_key for key in (effect.target, effect.foe))

    def sentence(self, effect: Effect) -> Sentence:
        when, what = When(effect.when), What(effect.what)
        occasion = {"owner": self.owner_of(effect).name, "cue": effect.cue, "round": effect.round}
        if when in WOUNDS:
            occasion["foe"] = self._name(effect.foe) if effect.foe else gettext("Any foe")
        particulars = {
            "name": self._name(effect.target),
            "target": self._subject(effect),
            "words": effect.words,
            "amount": signed(effect.amount),
            "terms": modifier_terms(effect.amount, effect.lasts),
            "damage": gettext("%(points)s damage") % {"points": effect.amount}
            if effect.amount
            else gettext("a d6"),
            "item": gettext("“%(name)s”") % {"name": effect.words}
            if effect.words
            else gettext("their latest item"),
        }
        then = ": ".join(filter(None, [capfirst(condition_words(effect)), THENS[what] % particulars]))
        return Sentence(WHENS[when] % occasion, then, self.is_broken(effect))

    def _name(self, key: str) -> str:
        return self.by_key[key].name if key in self.by_key else str(GONE)

    def _subject(self, effect: Effect) -> str:
        sort = self.sort_of(effect.target)
        if sort is Sort.ROLLER:
            return gettext("Whoever rolled") if effect.test_id else gettext("One agent at random")
        if sort is Sort.ENCOUNTER:
            return gettext("Every foe in “%(name)s”") % {"name": self._name(effect.target)}
        return self._name(effect.target)


def target_names(campaign: Campaign) -> dict[str, str]:
    """By key, and rows of foes and their members by path."""
    return {key: one.name for key, one in Names(campaign.pk).by_key.items()}


def describe(effects: Iterable[Effect]) -> list[Sentence]:
    """For effects of one campaign, in their order."""
    if not (rows := list(effects)):
        return []
    return list(map(Names(rows[0].campaign_id).sentence, rows))


Listed = dict[str, list[tuple[Effect, Sentence]]]  # by the words of the occasion


def by_owner(campaign: Campaign, wanted: Q | None = None) -> dict[str, Listed]:
    """By the key of the scene, test, encounter or counter. Cues for any scene are under an empty key."""
    listed: dict[str, Listed] = defaultdict(dict)
    if rows := list(campaign.effects.filter(wanted or Q())):
        names, order = Names(campaign.pk, needed_by=rows if wanted else None), list(When)
        for row in sorted(
            rows, key=lambda row: (order.index(When(row.when)), row.round if row.when == When.ROUND else 0)
        ):
            sentence = names.sentence(row)
            listed[names.owner_of(row).key].setdefault(sentence.when, []).append((row, sentence))
    return dict(listed)


def condition_words(row: Conditional) -> str:
    parts = ((gettext("only if “%(fact)s”"), row.only_if), (gettext("unless “%(fact)s”"), row.unless))
    return ", ".join(words % {"fact": fact} for words, fact in parts if fact)


def _named_in(
    campaign_id: int, mission: Mission | None, needed_by: Collection[Effect] | None
) -> Iterator[Named]:
    def rows_of(model: Any, sort: Sort, via: str = "") -> Any:
        rows = model.objects.filter(**{f"{via}campaign": campaign_id})
        rows = rows.filter(**{f"{via}mission": mission}) if mission else rows
        if needed_by is None:
            return rows
        keys = {path.partition("/")[0] for one in needed_by for path in (one.target, one.foe)}
        owners = {getattr(one, f"{sort}_id", None) for one in needed_by}
        return rows.filter(Q(key__in=keys) | Q(pk__in=owners - {None}))

    yield from (Named(sort.value, sort, str(name)) for sort, name in WHOEVER_FITS.items())
    cast = Character.objects.filter(campaign=campaign_id)
    people = set(cast.filter(IS_PERSON).values_list("key", flat=True))
    for key, name, kind, extra in cast.values_list("key", "name", "kind", "extra"):
        sort = Sort.PERSON if key in people else Sort.BEAR if kind else Sort.AGENT
        yield Named(key, sort, name, offered=not extra)
    for pk, key, title in rows_of(Scene, Sort.SCENE).values_list("pk", "key", "title"):
        yield Named(key, Sort.SCENE, title, pk, pk)
    for sort, rows, label in (
        (Sort.TEST, rows_of(PlannedTest, Sort.TEST, "scene__"), "reason"),
        (Sort.COUNTER, rows_of(Counter, Sort.COUNTER), "title"),
        (Sort.HANDOUT, rows_of(Handout, Sort.HANDOUT), "title"),
    ):
        for key, *rest in rows.values_list("key", label, "pk", "scene"):
            yield Named(key, sort, *rest)
    encounters = rows_of(Encounter, Sort.ENCOUNTER)
    for encounter in encounters.prefetch_related("foes__kind", "bears__kind", "bears__items"):
        yield Named(encounter.key, Sort.ENCOUNTER, encounter.title, encounter.pk, encounter.scene_id)
        yield from _foes_of(encounter)


def _foes_of(encounter: Encounter) -> Iterator[Named]:
    try:
        names = {foe.part: foe.name for foe, _kind in encounter.line_up()}
    except Refusal:  # an illegal row, which the encounter's own page explains
        names = {}
    for row in encounter.foes.all():
        members = [
            Named(part, Sort.ONE_OF_A_ROW, names.get(part, part), offered=row.count > 1) for part in row.parts
        ]
        each = gettext("Each of %(foes)s") % {"foes": row}
        yield Named(row.path, Sort.ROW, each if row.count > 1 else members[0].name)
        yield from members
